// Windows has no context without a window, so this makes one that is never shown.
#include "app/platform/offscreen_context.hpp"

#include "app/platform/windows/win32.hpp"

#include <stdexcept>

namespace hibana {
namespace {

using AnyFunction = void (*)();

// wglGetProcAddress leaves out what OpenGL 1.1 had, and some drivers then return a small number instead of null.
AnyFunction find_gl_function(const char* name) {
    PROC function = wglGetProcAddress(name);
    if (const auto number = reinterpret_cast<intptr_t>(function); number >= -1 && number <= 3)
        function = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<AnyFunction>(function);
}

// The function that makes a core context can be asked for only through an old-style one.
HGLRC create_core_context(HDC device) {
    const PIXELFORMATDESCRIPTOR format{.nSize = sizeof format,
                                       .nVersion = 1,
                                       .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                       .iPixelType = PFD_TYPE_RGBA,
                                       .cColorBits = 24};
    if (!SetPixelFormat(device, ChoosePixelFormat(device, &format), &format)) return nullptr;
    const HGLRC old_style = wglCreateContext(device);
    if (!old_style) return nullptr;

    constexpr int major_version = 0x2091, minor_version = 0x2092, profile = 0x9126, core_profile = 1;
    const int attributes[] = {major_version, 3, minor_version, 3, profile, core_profile, 0};
    using Create = HGLRC(WINAPI*)(HDC, HGLRC, const int*);
    const auto create = wglMakeCurrent(device, old_style)
                            ? reinterpret_cast<Create>(find_gl_function("wglCreateContextAttribsARB"))
                            : nullptr;
    const HGLRC context = create ? create(device, nullptr, attributes) : nullptr;
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(old_style);
    return context;
}

HWND create_hidden_window() {
    static const WNDCLASSW type{.style = CS_OWNDC,
                                .lpfnWndProc = DefWindowProcW,
                                .hInstance = GetModuleHandleW(nullptr),
                                .lpszClassName = L"HibanaOffscreen"};
    [[maybe_unused]] static const ATOM registered = RegisterClassW(&type);
    return CreateWindowExW(0, type.lpszClassName, L"", WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, 0, 0, 1, 1,
                           nullptr, nullptr, type.hInstance, nullptr);
}

} // namespace

OffscreenContext::OffscreenContext() {
    const HWND window = create_hidden_window();
    const HDC device = window ? GetDC(window) : nullptr;
    const HGLRC context = device ? create_core_context(device) : nullptr;
    if (!context || !wglMakeCurrent(device, context)) {
        if (context) wglDeleteContext(context);
        if (window) DestroyWindow(window);
        throw std::runtime_error("cannot start OpenGL 3.3; install the graphics card's own driver");
    }
    surface_ = window;
    context_ = context;
}

OffscreenContext::~OffscreenContext() {
    wglMakeCurrent(nullptr, nullptr);
    wglDeleteContext(static_cast<HGLRC>(context_));
    DestroyWindow(static_cast<HWND>(surface_));
}

hibana_gl_loader OffscreenContext::loader() { return find_gl_function; }

} // namespace hibana
