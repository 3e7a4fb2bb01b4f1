#include "app/platform/system.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <malloc.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace handscope::platform {

void prepare_process() {
    // A runtime's closed socket and a limit on file size must be errors and not the end of us.
    // Unlike an ignored signal, a handled one is back to its default in a program that we start.
    struct sigaction nothing{};
    nothing.sa_handler = [](int) {};
    nothing.sa_flags = SA_RESTART;
    for (const int signal : {SIGPIPE, SIGXFSZ}) {
        sigaction(signal, &nothing, nullptr);
    }
}

void set_variable(const char* name, const char* value) {
    if (*value == '\0') {
        unsetenv(name);
    } else {
        setenv(name, value, 1);
    }
}

std::filesystem::path executable_path() {
    // Not resolved, so that it still starts this very build after the file has been replaced.
    return "/proc/self/exe";
}

namespace {

/// The XDG specification has an empty or relative value ignored.
std::filesystem::path xdg_folder(const char* variable, const char* under_home) {
    const auto value = [](const char* name) {
        const char* text = std::getenv(name);
        return std::filesystem::path{text != nullptr ? text : ""};
    };
    return (value(variable).is_absolute() ? value(variable) : value("HOME") / under_home) / "handscope";
}

} // namespace

std::filesystem::path settings_folder() {
    return xdg_folder("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path recordings_folder() {
    return xdg_folder("XDG_DATA_HOME", ".local/share") / "recordings";
}

bool stderr_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

std::shared_ptr<void> expect_child() {
    return nullptr;
}

int process_id() {
    return getpid();
}

void act_as_child_of(int parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) {
        std::_Exit(1);
    }
}

bool send_to_parent(std::string_view bytes) {
    return std::fwrite(std::to_address(bytes.begin()), 1, bytes.size(), stdout) == bytes.size();
}

void trim_memory() {
    malloc_trim(0);
}

void catch_stop_signals() {
    const auto stop = [](int) { request_stop(); };
    std::signal(SIGINT, stop);
    std::signal(SIGTERM, stop);
    // Under nohup it stays ignored.
    if (std::signal(SIGHUP, stop) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN);
    }
}

void print_to_stderr(std::string_view text) {
    std::fwrite(std::to_address(text.begin()), 1, text.size(), stderr);
}

void alert(std::string_view text) {
    print_to_stderr(text);
}

} // namespace handscope::platform
