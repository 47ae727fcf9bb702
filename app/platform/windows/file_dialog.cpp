// The shell's dialog blocks until it closes, so it gets a thread of its own.
#include "app/platform/file_dialog.hpp"

#include "app/platform/windows/win32.hpp"

#include <shobjidl.h>
#include <wrl/client.h>

#include <future>
#include <thread>

namespace hibana {
namespace {

using Microsoft::WRL::ComPtr;

struct Answer {
    SystemFileDialog::State state = SystemFileDialog::State::unavailable;
    std::filesystem::path file;
};

void prepare_dialog(IFileDialog& dialog, const SystemFileDialog::Request& request) {
    std::wstring patterns;
    for (const std::string& extension : request.extensions)
        patterns += (patterns.empty() ? L"*" : L";*") + widen(extension);
    const COMDLG_FILTERSPEC types[] = {{patterns.c_str(), patterns.c_str()}, {L"All files", L"*.*"}};
    if (!patterns.empty()) dialog.SetFileTypes(2, types);
    if (request.saving && !patterns.empty())
        dialog.SetDefaultExtension(widen(request.extensions.front().substr(1)).c_str());
    dialog.SetTitle(widen(request.title).c_str());

    FILEOPENDIALOGOPTIONS options = 0;
    dialog.GetOptions(&options);
    dialog.SetOptions(options | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR |
                      (request.saving ? FOS_OVERWRITEPROMPT : FOS_FILEMUSTEXIST));

    std::error_code ignored;
    const std::filesystem::path start = std::filesystem::absolute(request.start, ignored);
    ComPtr<IShellItem> folder;
    if (SUCCEEDED(SHCreateItemFromParsingName((request.saving ? start.parent_path() : start).c_str(), nullptr,
                                              IID_PPV_ARGS(&folder))))
        dialog.SetFolder(folder.Get());
    if (request.saving) dialog.SetFileName(start.filename().c_str());
}

Answer show_dialog(const SystemFileDialog::Request& request, HWND owner) {
    ComPtr<IFileDialog> dialog;
    if (FAILED(CoCreateInstance(request.saving ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                                CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog))))
        return {};
    prepare_dialog(*dialog.Get(), request);
    const HRESULT shown = dialog->Show(owner);
    if (shown == HRESULT_FROM_WIN32(ERROR_CANCELLED)) return {SystemFileDialog::State::cancelled};

    ComPtr<IShellItem> item;
    wchar_t* name = nullptr;
    if (FAILED(shown) || FAILED(dialog->GetResult(&item)) || FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &name)))
        return {};
    Answer answer{SystemFileDialog::State::chosen, name};
    CoTaskMemFree(name);
    return answer;
}

} // namespace

struct SystemFileDialog::Running {
    std::future<Answer> answer;
    std::shared_ptr<std::atomic<DWORD>> thread_id = std::make_shared<std::atomic<DWORD>>(0);
};

SystemFileDialog::SystemFileDialog(const Request& request)
    : running_(std::make_unique<Running>()), state_(State::showing) {
    std::packaged_task<Answer()> task([request, owner = GetActiveWindow(), id = running_->thread_id] {
        *id = GetCurrentThreadId();
        if (FAILED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE))) return Answer{};
        Answer answer = show_dialog(request, owner);
        CoUninitialize();
        return answer;
    });
    running_->answer = task.get_future();
    // Never joined: while it closes, the dialog sends messages to the editor's window, and waits for them.
    std::thread(std::move(task)).detach();
}

SystemFileDialog::~SystemFileDialog() {
    if (poll() != State::showing || *running_->thread_id == 0) return;
    const WNDENUMPROC close = [](HWND window, LPARAM) -> BOOL {
        if (IsWindowVisible(window)) PostMessageW(window, WM_CLOSE, 0, 0);
        return TRUE;
    };
    EnumThreadWindows(*running_->thread_id, close, 0);
}

SystemFileDialog::State SystemFileDialog::poll() {
    if (state_ == State::showing && running_->answer.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        Answer answer = running_->answer.get();
        state_ = answer.state;
        chosen_ = std::move(answer.file);
    }
    return state_;
}

} // namespace hibana
