#include "app/platform/system.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <shlobj.h>
#else
#include <malloc.h>
#include <sys/prctl.h>
#include <unistd.h>
#endif

namespace handscope::platform {

namespace {

std::atomic<bool>& stop_flag() {
    // A signal handler can reach nothing but a static.
    static std::atomic<bool> flag = false;
    return flag;
}

void request_stop(int /*signal*/) {
    stop_flag() = true;
}

} // namespace

void catch_stop_signals() {
    std::signal(SIGINT, request_stop);
    std::signal(SIGTERM, request_stop);
#ifdef SIGHUP
    // Under nohup it stays ignored.
    if (std::signal(SIGHUP, request_stop) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN);
    }
#endif
}

bool stop_requested() {
    return stop_flag();
}

void print_to_stderr(std::string_view text) {
    std::fwrite(std::to_address(text.begin()), 1, text.size(), stderr);
}

// The OpenXR loader would print its own errors on every attempt to reconnect. We report them once.
constexpr const char* loader_logging = "XR_LOADER_DEBUG";

#ifdef _WIN32

void prepare_process() {
    SetConsoleOutputCP(CP_UTF8);
    if (std::getenv(loader_logging) == nullptr) {
        _putenv_s(loader_logging, "none");
    }
}

std::filesystem::path executable_path() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

namespace {

std::filesystem::path known_folder(REFKNOWNFOLDERID id) {
    std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> path{nullptr, CoTaskMemFree};
    const HRESULT result = SHGetKnownFolderPath(id, 0, nullptr, std::out_ptr<PWSTR>(path));
    return SUCCEEDED(result) ? std::filesystem::path{path.get()} : std::filesystem::temp_directory_path();
}

} // namespace

std::filesystem::path settings_folder() {
    return known_folder(FOLDERID_RoamingAppData) / "Handscope";
}

std::filesystem::path recordings_folder() {
    return known_folder(FOLDERID_Documents) / "Handscope";
}

bool stderr_is_terminal() {
    return _isatty(_fileno(stderr)) != 0;
}

void make_stdout_binary() {
    _setmode(_fileno(stdout), _O_BINARY);
}

void end_with_parent() {}

void trim_memory() {}

#else

void prepare_process() {
    setenv(loader_logging, "none", 0);
    // A runtime's closed socket and a limit on file size must be errors and not the end of us.
    // Unlike an ignored signal, a handled one is back to its default in a program that we start.
    struct sigaction nothing{};
    nothing.sa_handler = [](int) {};
    nothing.sa_flags = SA_RESTART;
    for (const int signal : {SIGPIPE, SIGXFSZ}) {
        sigaction(signal, &nothing, nullptr);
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

void make_stdout_binary() {}

void end_with_parent() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

void trim_memory() {
    malloc_trim(0);
}

#endif

} // namespace handscope::platform
