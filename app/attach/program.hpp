#pragma once

#include "app/attach/environment.hpp"
#include "app/attach/status.hpp"

#include <memory>
#include <set>

namespace handscope::attach {

/// Where the program's standard output goes.
enum class Output : std::uint8_t { inherited, to_stderr };

/// The user's program. It starts as a shell would start it, and outlives this object. (reproc, which
/// runs our own child, would hide a game's window and wait for every process that the game leaves.)
class Program {
public:
    /// Notes which files are open now: those are the caller's, and the program inherits no others.
    Program();

    /// Throws an Error that names the cause.
    void start(const std::vector<std::string>& command, const Environment& environment, Output output);
    /// Empty while it runs. Never waits.
    const std::optional<Ending>& ending();

private:
#ifdef _WIN32
    std::shared_ptr<void> process_;
#else
    std::set<int> callers_files_;
    int process_ = 0;
#endif
    std::optional<Ending> ending_;
};

Ending exited(int status);
/// Names the crash that an exit code stands for.
Ending windows_ending(std::uint32_t code);
[[noreturn]] void cannot_start(const std::string& program, int error);

/// Windows passes arguments as one line. This is the quoting that its programs undo.
std::string windows_command_line(const std::vector<std::string>& command);

} // namespace handscope::attach
