#include "app/platform/system.hpp"

#include "app/platform/shell_windows.hpp"
#include "core/base/files.hpp"
#include "core/base/windows_handle.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <io.h>

namespace handscope::platform {

namespace {

HANDLE handle_of(std::FILE* stream) {
    return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE : std::bit_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

bool leads_nowhere(std::FILE* stream) {
    return GetFileType(handle_of(stream)) == FILE_TYPE_UNKNOWN;
}

std::wstring job_of(int process) {
    return L"Local\\Handscope-children-" + std::to_wstring(process);
}

BOOL WINAPI stop_on_console_event(DWORD event) {
    request_stop();
    // Windows ends the process as soon as this returns, and otherwise after five seconds.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
        Sleep(INFINITE);
    }
    return TRUE;
}

/// Without these the window would vanish with no word. They allocate little, since the heap may be what broke.
LONG WINAPI report_crash(EXCEPTION_POINTERS* crash) {
    std::array<char, 200> text{};
    std::snprintf(text.data(), text.size(),
                  "handscope: crashed with status 0x%08lX. Unsaved work is offered at the next start.\n",
                  crash->ExceptionRecord->ExceptionCode);
    alert(text.data());
    return EXCEPTION_EXECUTE_HANDLER;
}

void report_abort(int /*signal*/) {
    // NOLINTNEXTLINE(bugprone-signal-handler): on Windows abort() calls it as an ordinary function
    alert("handscope: stopped by an internal error. Unsaved work is offered at the next start.\n");
}

} // namespace

void prepare_process() {
    SetUnhandledExceptionFilter(report_crash);
    std::signal(SIGABRT, report_abort);
    // A program with windows gets no console, so it takes that of the terminal that started it.
    const bool has_console = AttachConsole(ATTACH_PARENT_PROCESS) != FALSE;
    std::FILE* same = nullptr;
    if (leads_nowhere(stdout)) {
        freopen_s(&same, has_console ? "CONOUT$" : "NUL", "w+", stdout);
    }
    if (leads_nowhere(stderr) && has_console) {
        freopen_s(&same, "CONOUT$", "w+", stderr);
    }
}

void set_variable(const char* name, const char* value) {
    _putenv_s(name, value);
}

std::filesystem::path executable_path() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

std::filesystem::path settings_folder() {
    return known_folder(FOLDERID_RoamingAppData) / "Handscope";
}

std::filesystem::path recordings_folder() {
    return known_folder(FOLDERID_Documents) / "Handscope";
}

bool stderr_is_terminal() {
    DWORD mode = 0;
    return GetConsoleMode(handle_of(stderr), &mode) != FALSE;
}

std::shared_ptr<void> expect_child() {
    WindowsHandle job = own_handle(CreateJobObjectW(nullptr, job_of(process_id()).c_str()));
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{
        .BasicLimitInformation = {.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE}};
    SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    return job;
}

int process_id() {
    return static_cast<int>(GetCurrentProcessId());
}

void act_as_child_of(int parent) {
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    // The child joins the job itself, since the parent may be killed before it could add the child.
    const WindowsHandle job = own_handle(OpenJobObjectW(JOB_OBJECT_ASSIGN_PROCESS, FALSE, job_of(parent).c_str()));
    if (!job) {
        std::_Exit(1);
    }
    AssignProcessToJobObject(job.get(), GetCurrentProcess());
}

bool send_to_parent(std::string_view bytes) {
    // reproc's pipes are sockets here, which may take only a part. The C library would call that a failure.
    for (DWORD written = 0; !bytes.empty(); bytes.remove_prefix(written)) {
        const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1U << 20U));
        if (WriteFile(handle_of(stdout), std::to_address(bytes.begin()), size, &written, nullptr) == FALSE) {
            return false;
        }
    }
    return true;
}

void trim_memory() {}

void catch_stop_signals() {
    SetConsoleCtrlHandler(stop_on_console_event, TRUE);
}

void print_to_stderr(std::string_view text) {
    if (stderr_is_terminal()) {
        // A console would read bytes in its own code page.
        const std::wstring wide = to_wide(text);
        WriteConsoleW(handle_of(stderr), wide.data(), static_cast<DWORD>(wide.size()), nullptr, nullptr);
    } else {
        std::fwrite(std::to_address(text.begin()), 1, text.size(), stderr);
        std::fflush(stderr);
    }
}

void alert(std::string_view text) {
    if (leads_nowhere(stderr)) {
        MessageBoxW(nullptr, to_wide(text).c_str(), L"Handscope has stopped", MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
    } else {
        print_to_stderr(text);
    }
}

} // namespace handscope::platform
