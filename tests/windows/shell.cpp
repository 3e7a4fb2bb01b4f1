// Starts a program as Explorer or a terminal would, and exits with its status.
//   shell.exe [NAME=VALUE...] PROGRAM [ARGUMENT...]
//   user=ordinary    it does not count as elevated
//   from=explorer    it gets no console and no streams
//   from=terminal    it runs on a console of its own with no streams handed over; we print what that console shows
//   close=FILE       once the file exists, its console is closed; interrupt=FILE presses Ctrl+C; kill=FILE kills it
//   crash=FILE       once the file exists, one of its threads crashes
// No argument may hold a quote or end in a backslash.

#include "core/base/windows_handle.hpp"

#include <cstdio>
#include <filesystem>
#include <map>
#include <span>
#include <string>

namespace {

using handscope::own_handle;

FARPROC system_function(const char* name) {
    return GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), name);
}

template <class Function>
Function as(FARPROC function) {
    // Any function may be cast from this type without a warning.
    return reinterpret_cast<Function>(reinterpret_cast<void (*)()>(function));
}

/// It loads the library before its own code runs.
void load_into(const PROCESS_INFORMATION& program, const std::wstring& library) {
    const std::size_t size = (library.size() + 1) * sizeof(wchar_t);
    void* name = VirtualAllocEx(program.hProcess, nullptr, size, MEM_COMMIT, PAGE_READWRITE);
    WriteProcessMemory(program.hProcess, name, library.c_str(), size, nullptr);
    QueueUserAPC(as<PAPCFUNC>(system_function("LoadLibraryW")), program.hThread, reinterpret_cast<ULONG_PTR>(name));
}

/// As Windows does: the handlers run on a new thread, and have five seconds.
void send_console_event(HANDLE process, std::uintptr_t event) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the routine takes the event in place of a pointer
    void* argument = reinterpret_cast<void*>(event);
    const auto thread = own_handle(CreateRemoteThread(
        process, nullptr, 0, as<LPTHREAD_START_ROUTINE>(system_function("CtrlRoutine")), argument, 0, nullptr));
    WaitForSingleObject(thread.get(), 5000);
}

void print_console(HANDLE output) {
    const auto screen = own_handle(
        CreateFileW(L"CONOUT$", GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr));
    std::wstring shown(4000, L'\0');
    DWORD count = 0;
    ReadConsoleOutputCharacterW(screen.get(), shown.data(), shown.size(), {}, &count);
    const std::u8string text = std::filesystem::path{shown.substr(0, count)}.u8string();
    WriteFile(output, text.data(), text.size(), &count, nullptr);
}

} // namespace

int wmain(int count, wchar_t** words) { // NOLINT(bugprone-exception-escape)
    std::map<std::wstring, std::wstring> options;
    std::wstring line;
    for (const std::wstring word : std::span{words + 1, words + count}) {
        if (const std::size_t sign = word.find(L'='); line.empty() && sign != std::wstring::npos) {
            options[word.substr(0, sign)] = word.substr(sign + 1);
        } else {
            line += L'"' + word + L"\" ";
        }
    }
    const std::wstring from = options[L"from"];
    HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW), .dwFlags = STARTF_USESTDHANDLES};
    if (from.empty()) {
        startup.hStdOutput = output;
        startup.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    } else {
        FreeConsole();
    }
    if (from == L"terminal") {
        AllocConsole();
        startup.dwFlags = 0;
    }
    PROCESS_INFORMATION program{};
    if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, from.empty() ? TRUE : FALSE, CREATE_SUSPENDED, nullptr,
                       nullptr, &startup, &program) == FALSE) {
        std::fprintf(stderr, "shell: cannot start the program (error %lu)\n", GetLastError());
        return 127;
    }
    const auto process = own_handle(program.hProcess);
    if (options[L"user"] == L"ordinary") {
        load_into(program, std::filesystem::path{words[0]}.replace_filename("libordinary_user.dll"));
    }
    ResumeThread(own_handle(program.hThread).get());
    const auto is_due = [&](const wchar_t* deed) {
        return options.contains(deed) && std::filesystem::exists(options[deed]) && options.erase(deed) > 0;
    };
    while (WaitForSingleObject(process.get(), 20) == WAIT_TIMEOUT) {
        if (is_due(L"interrupt")) {
            send_console_event(process.get(), CTRL_C_EVENT);
        } else if (is_due(L"close")) {
            send_console_event(process.get(), CTRL_CLOSE_EVENT);
            TerminateProcess(process.get(), 99);
        } else if (is_due(L"crash")) {
            void* no_code = VirtualAllocEx(process.get(), nullptr, 1, MEM_RESERVE, PAGE_NOACCESS);
            own_handle(CreateRemoteThread(process.get(), nullptr, 0, reinterpret_cast<LPTHREAD_START_ROUTINE>(no_code),
                                          nullptr, 0, nullptr));
        } else if (is_due(L"kill")) {
            TerminateProcess(process.get(), 99);
        }
    }
    if (from == L"terminal") {
        print_console(output);
    }
    DWORD status = 0;
    GetExitCodeProcess(process.get(), &status);
    return static_cast<int>(status);
}
