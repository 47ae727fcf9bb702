/* hibana.com, which terminals prefer to hibana.exe. They do not wait for a windowed program, so this console program
   runs that one, waits, and passes on its status. */
#include <windows.h>

#include <wchar.h>

static BOOL WINAPI leave_to_child(DWORD event) { return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT; }

int main(void) {
    static wchar_t program[32768];
    const DWORD length = GetModuleFileNameW(NULL, program, ARRAYSIZE(program));
    if (length < 3) return 1;
    wmemcpy(program + length - 3, L"exe", 3);

    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    SetConsoleCtrlHandler(leave_to_child, TRUE);
    if (!CreateProcessW(program, GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) {
        static const char message[] = "hibana.exe cannot be started; it must be in the same folder as hibana.com\n";
        DWORD written = 0;
        WriteFile(startup.hStdError, message, sizeof message - 1, &written, NULL);
        return 1;
    }
    DWORD status = 1;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    return (int)status;
}
