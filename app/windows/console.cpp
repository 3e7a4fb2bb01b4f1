// handscope.com. A shell does not wait for a program with windows, such as handscope.exe, but it prefers a .com file of
// the same name. This one runs handscope.exe on the shell's console, waits, and passes its status on.

#include "core/base/windows_handle.hpp"

#include <cstdio>
#include <string>

namespace {

constexpr int exit_unusable = 2;

/// handscope.exe gets the event too, and decides what it means. Our end would be its end.
BOOL WINAPI leave_it_to_the_program(DWORD event) {
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE);
    }
    return TRUE;
}

std::wstring program_beside_us() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path.substr(0, path.rfind(L'.')) + L".exe";
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape): only running out of memory can
    using handscope::own_handle;
    SetConsoleCtrlHandler(leave_it_to_the_program, TRUE);
    // If we are killed it ends too, but a game that it has started plays on.
    const auto job = own_handle(CreateJobObjectW(nullptr, nullptr));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{
        .BasicLimitInformation = {.LimitFlags =
                                      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_SILENT_BREAKAWAY_OK}};
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);

    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                         .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                         .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started{};
    std::wstring line = GetCommandLineW();
    if (CreateProcessW(program_beside_us().c_str(), line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr,
                       nullptr, &startup, &started) == FALSE) {
        std::fprintf(stderr, "handscope: cannot start handscope.exe, which belongs beside this file (error %lu)\n",
                     GetLastError());
        return exit_unusable;
    }
    const auto process = own_handle(started.hProcess);
    AssignProcessToJobObject(job.get(), process.get());
    ResumeThread(own_handle(started.hThread).get());
    WaitForSingleObject(process.get(), INFINITE);
    DWORD status = exit_unusable;
    GetExitCodeProcess(process.get(), &status);
    return static_cast<int>(status);
}
