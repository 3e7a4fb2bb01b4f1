#include "app/attach/program.hpp"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace handscope::attach {

namespace {

std::set<int> open_files() {
    std::set<int> files;
    for (const auto& entry : std::filesystem::directory_iterator{"/proc/self/fd"}) {
        files.insert(std::stoi(entry.path().filename()));
    }
    // The list includes the descriptor that was used to read it, which is closed by now.
    std::erase_if(files, [](int file) { return fcntl(file, F_GETFD) < 0; });
    return files;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

struct SpawnSettings {
    SpawnSettings() {
        posix_spawnattr_init(&attributes);
        posix_spawn_file_actions_init(&actions);
    }
    SpawnSettings(const SpawnSettings&) = delete;
    SpawnSettings& operator=(const SpawnSettings&) = delete;
    ~SpawnSettings() {
        posix_spawn_file_actions_destroy(&actions);
        posix_spawnattr_destroy(&attributes);
    }

    posix_spawnattr_t attributes{};
    posix_spawn_file_actions_t actions{};
};

} // namespace

Program::Program() : callers_files_{open_files()} {}

void Program::start(const std::vector<std::string>& command, const Environment& environment, Output output) {
    SpawnSettings settings;
    // Handscope ignores this signal, and a program would inherit that.
    sigset_t ignored;
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    posix_spawnattr_setsigdefault(&settings.attributes, &ignored);
    posix_spawnattr_setflags(&settings.attributes, POSIX_SPAWN_SETSIGDEF);
    // If our own parent left this ignored, the program's status would be lost.
    std::signal(SIGCHLD, SIG_DFL);
    for (const int file : open_files()) {
        if (!callers_files_.contains(file)) {
            posix_spawn_file_actions_addclose(&settings.actions, file);
        }
    }
    if (output == Output::to_stderr) {
        posix_spawn_file_actions_adddup2(&settings.actions, STDERR_FILENO, STDOUT_FILENO);
    }
    std::vector<std::string> arguments = command;
    std::vector<std::string> variables;
    for (const auto& [name, value] : environment) {
        variables.push_back(name + "=" + value);
    }
    if (const int error = posix_spawnp(&process_, command.front().c_str(), &settings.actions, &settings.attributes,
                                       pointers_to(arguments).data(), pointers_to(variables).data())) {
        process_ = 0;
        cannot_start(command.front(), error);
    }
}

const std::optional<Ending>& Program::ending() {
    if (int status = 0; !ending_ && process_ != 0 && waitpid(process_, &status, WNOHANG) == process_) {
        ending_ = WIFEXITED(status)
                      ? exited(WEXITSTATUS(status))
                      : Ending{128 + WTERMSIG(status),
                               fmt::format("ended by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)))};
    }
    return ending_;
}

} // namespace handscope::attach
