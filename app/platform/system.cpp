#include "app/platform/system.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <span>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <fontconfig/fontconfig.h>
#include <malloc.h>
#include <unistd.h>
#endif

namespace handscope::platform {

bool stop_requested() {
    // A signal handler can reach nothing but a static.
    static std::atomic<bool> requested = false;
    [[maybe_unused]] static const bool installed = [] {
        for (const int signal : {SIGINT, SIGTERM}) {
            std::signal(signal, [](int) { requested = true; });
        }
        return true;
    }();
    return requested;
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

bool stderr_is_terminal() {
    return _isatty(_fileno(stderr)) != 0;
}

void make_stdout_binary() {
    _setmode(_fileno(stdout), _O_BINARY);
}

void trim_memory() {}

std::vector<FontFace> fonts_for(const std::string& /*text*/) {
    std::wstring windows(MAX_PATH, L'\0');
    windows.resize(GetWindowsDirectoryW(windows.data(), MAX_PATH));
    std::vector<FontFace> faces;
    for (const char* name :
         {"segoeui.ttf", "YuGothM.ttc", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "seguisym.ttf"}) {
        if (const auto file = std::filesystem::path{windows} / "Fonts" / name; std::filesystem::exists(file)) {
            faces.push_back({file});
        }
    }
    return faces;
}

#else

void prepare_process() {
    setenv(loader_logging, "none", 0);
    // A runtime that dies closes its socket, which must be an error and not the end of us.
    std::signal(SIGPIPE, SIG_IGN);
}

std::filesystem::path executable_path() {
    // Not resolved, so that it still starts this very build after the file has been replaced.
    return "/proc/self/exe";
}

bool stderr_is_terminal() {
    return isatty(STDERR_FILENO) != 0;
}

void make_stdout_binary() {}

void trim_memory() {
    malloc_trim(0);
}

std::vector<FontFace> fonts_for(const std::string& text) {
    const std::unique_ptr<FcConfig, decltype(&FcConfigDestroy)> config{FcInitLoadConfigAndFonts(), FcConfigDestroy};
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> pattern{FcPatternCreate(), FcPatternDestroy};
    FcConfigSubstitute(config.get(), pattern.get(), FcMatchPattern);
    FcResult result{};
    const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> fonts{
        FcFontSort(config.get(), pattern.get(), FcTrue, nullptr, &result), FcFontSetDestroy};
    std::vector<FcChar32> missing;
    for (std::size_t at = 0; at < text.size();) {
        FcChar32 character = 0;
        const int length =
            FcUtf8ToUcs4(reinterpret_cast<const FcChar8*>(&text[at]), &character, static_cast<int>(text.size() - at));
        at += std::max(length, 1);
        if (length > 1) {
            missing.push_back(character);
        }
    }
    std::vector<FontFace> faces;
    for (const FcPattern* font :
         fonts ? std::span{fonts->fonts, static_cast<std::size_t>(fonts->nfont)} : std::span<FcPattern*>{}) {
        FcCharSet* covered = nullptr;
        FcChar8* file = nullptr;
        FcBool is_outline = FcFalse;
        int index = 0;
        FcPatternGetBool(font, FC_OUTLINE, 0, &is_outline);
        FcPatternGetInteger(font, FC_INDEX, 0, &index);
        if (is_outline == FcTrue && FcPatternGetCharSet(font, FC_CHARSET, 0, &covered) == FcResultMatch &&
            FcPatternGetString(font, FC_FILE, 0, &file) == FcResultMatch &&
            std::erase_if(missing, [&](FcChar32 character) { return FcCharSetHasChar(covered, character) == FcTrue; }) >
                0) {
            // The upper half of the index names a variable font's instance.
            faces.push_back({reinterpret_cast<const char*>(file), index & 0xffff});
        }
    }
    return faces;
}

#endif

} // namespace handscope::platform
