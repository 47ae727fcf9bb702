/* hold_file FILE MILLISECONDS COMMAND keeps FILE open as a game that reads it would, while COMMAND runs or until the
   time is up. Its status is the command's. */
#include <windows.h>

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
    FILE* held = argc == 4 ? fopen(argv[1], "rbN") : NULL; /* N: the command must not inherit it */
    STARTUPINFOA startup = {.cb = sizeof startup};
    PROCESS_INFORMATION command;
    if (!held || !CreateProcessA(NULL, argv[3], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &command)) return 99;
    WaitForSingleObject(command.hProcess, (DWORD)atoi(argv[2]));
    fclose(held);

    DWORD status = 99;
    WaitForSingleObject(command.hProcess, INFINITE);
    GetExitCodeProcess(command.hProcess, &status);
    return (int)status;
}
