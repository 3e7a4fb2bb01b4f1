#include "app/attach/program.hpp"
#include "core/base/files.hpp"

#include <windows.h>

namespace handscope::attach {

Program::Program() = default;

void Program::start(const std::vector<std::string>& command, const Environment& environment, Output output) {
    std::wstring line = path_from_utf8(windows_command_line(command)).native();
    std::wstring block;
    for (const auto& [name, value] : environment) {
        block += path_from_utf8(name + "=" + value).native() + L'\0';
    }
    STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW),
                         .dwFlags = STARTF_USESTDHANDLES,
                         .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                         .hStdOutput = GetStdHandle(output == Output::inherited ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE),
                         .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION started{};
    if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_UNICODE_ENVIRONMENT, block.data(), nullptr,
                       &startup, &started) == FALSE) {
        cannot_start(command.front(), static_cast<int>(GetLastError()));
    }
    CloseHandle(started.hThread);
    process_.reset(started.hProcess, CloseHandle);
}

const std::optional<Ending>& Program::ending() {
    if (DWORD status = 0; !ending_ && process_ && WaitForSingleObject(process_.get(), 0) == WAIT_OBJECT_0 &&
                          GetExitCodeProcess(process_.get(), &status) != FALSE) {
        ending_ = windows_ending(status);
    }
    return ending_;
}

} // namespace handscope::attach
