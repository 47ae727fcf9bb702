#include "app/platform/keyboard.hpp"

#include "app/platform/windows/win32.hpp"

#include <imm.h>

#include <utility>

namespace hibana {

void place_input_method(std::optional<TextCaret> caret) {
    static std::optional<TextCaret> placed = TextCaret{}; // a window starts with the input method on
    // A file dialog's thread shares the input state, and its window may be the active one.
    const HWND window = GetActiveWindow();
    if (!window || GetWindowThreadProcessId(window, nullptr) != GetCurrentThreadId() || caret == placed) return;
    if (std::exchange(placed, caret).has_value() != caret.has_value())
        ImmAssociateContextEx(window, nullptr, caret ? IACE_DEFAULT : 0);

    const HIMC context = caret ? ImmGetContext(window) : nullptr;
    if (!context) return;
    COMPOSITIONFORM composition{CFS_POINT, {caret->x, caret->y}};
    CANDIDATEFORM candidates{
        0, CFS_EXCLUDE, {caret->x, caret->y}, {caret->x, caret->y, caret->x + 1, caret->y + caret->height}};
    LOGFONTW font{.lfHeight = caret->height, .lfCharSet = DEFAULT_CHARSET, .lfFaceName = L"Yu Gothic UI"};
    ImmSetCompositionWindow(context, &composition);
    ImmSetCandidateWindow(context, &candidates);
    ImmSetCompositionFontW(context, &font);
    ImmReleaseContext(window, context);
}

} // namespace hibana
