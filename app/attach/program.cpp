#include "app/attach/program.hpp"

#include "core/base/error.hpp"

namespace handscope::attach {

namespace {

/// From Windows' ntstatus.h.
constexpr auto windows_crashes = std::to_array<std::pair<std::uint32_t, const char*>>({
    {0x80000003, "a breakpoint"},
    {0xC0000005, "an access violation"},
    {0xC000001D, "an illegal instruction"},
    {0xC000007B, "a DLL for another processor"},
    {0xC0000094, "a division by zero"},
    {0xC00000FD, "a stack overflow"},
    {0xC0000135, "a missing DLL"},
    {0xC0000139, "a DLL that lacks a function"},
    {0xC000013A, "Ctrl+C or a closed console"},
    {0xC0000142, "a DLL that failed to start"},
    {0xC0000374, "a corrupt heap"},
    {0xC0000409, "an abort or a failed security check"},
    {0xE06D7363, "an uncaught C++ exception"},
});

} // namespace

Ending exited(int status) {
    return {status, fmt::format("exited with status {}", status)};
}

Ending windows_ending(std::uint32_t code) {
    const auto status = static_cast<int>(code);
    for (const auto& [crash, name] : windows_crashes) {
        if (crash == code) {
            return {status, fmt::format("was ended by {} (0x{:08X})", name, code)};
        }
    }
    constexpr std::uint32_t system_error = 0xC;
    return code >> 28U == system_error ? Ending{status, fmt::format("crashed with status 0x{:08X}", code)}
                                       : exited(status);
}

void cannot_start(const std::string& program, int error) {
    fail("{}: cannot start the program: {}", program, std::system_category().message(error));
}

std::string windows_command_line(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        line += line.empty() ? "" : " ";
        if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string::npos) {
            line += word;
            continue;
        }
        line += '"';
        // Backslashes are special only before a quote.
        std::size_t backslashes = 0;
        for (const char letter : word) {
            line.append(letter == '"' ? backslashes + 1 : 0, '\\') += letter;
            backslashes = letter == '\\' ? backslashes + 1 : 0;
        }
        line.append(backslashes, '\\') += '"';
    }
    return line;
}

} // namespace handscope::attach
