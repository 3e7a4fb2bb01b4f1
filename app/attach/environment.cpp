#include "app/attach/environment.hpp"

#include "app/layer/channel.hpp"
#include "app/platform/system.hpp"
#include "core/base/files.hpp"

#include <fmt/ranges.h>

#include <ranges>

#ifdef _WIN32
#include <windows.h>
#endif

namespace handscope::attach {

namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr std::string_view separator = ";";
#else
constexpr std::string_view separator = ":";
#endif

constexpr const char* manifests = "openxr/1/api_layers/implicit.d";
constexpr std::array search_paths{
    "LD_LIBRARY_PATH", "VK_DRIVER_FILES",   "VK_ICD_FILENAMES",   "VK_ADD_DRIVER_FILES",
    "VK_LAYER_PATH",   "VK_ADD_LAYER_PATH", "LIBGL_DRIVERS_PATH", "__EGL_VENDOR_LIBRARY_DIRS"};

void add_variable(Environment& environment, const std::string& entry) {
    // On Windows a name can start with the sign.
    if (const std::size_t sign = entry.find('=', 1); sign != std::string::npos) {
        environment.emplace(entry.substr(0, sign), entry.substr(sign + 1));
    }
}

bool is_within(const fs::path& path, const fs::path& folder) {
    std::error_code unreadable;
    const fs::path real = fs::weakly_canonical(path, unreadable);
    return std::ranges::mismatch(folder, real).in1 == folder.end();
}

void remove_toolchain(Environment& environment, const Installation& installation) {
    for (const char* name : search_paths) {
        const auto variable = environment.find(name);
        if (variable == environment.end()) {
            continue;
        }
        auto entries = std::views::split(variable->second, separator) | std::ranges::to<std::vector<std::string>>();
        const auto is_ours = [&](const std::string& entry) {
            return std::ranges::any_of(installation.toolchain, [&](const fs::path& folder) {
                return is_within(path_from_utf8(entry), folder);
            });
        };
        if (std::erase_if(entries, is_ours) > 0) {
            variable->second = fmt::to_string(fmt::join(entries, separator));
            if (variable->second.empty()) {
                environment.erase(variable);
            }
        }
    }
}

/// `otherwise` is what the list means when it is not set.
void prepend(std::string& list, const std::string& entry, std::string_view otherwise = {}) {
    const std::string rest{list.empty() ? otherwise : list};
    list = rest.empty() ? entry : fmt::format("{}{}{}", entry, separator, rest);
}

} // namespace

Environment inherited_environment() {
    Environment environment;
#ifdef _WIN32
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> block{GetEnvironmentStringsW(),
                                                                             FreeEnvironmentStringsW};
    for (const wchar_t* entry = block.get(); *entry != 0; entry += std::wcslen(entry) + 1) {
        if (std::wstring_view{entry} != L"XR_LOADER_DEBUG=none") {
            add_variable(environment, to_utf8(entry));
        }
    }
#else
    std::ifstream block = open_input("/proc/self/environ");
    for (std::string entry; std::getline(block, entry, '\0');) {
        add_variable(environment, entry);
    }
#endif
    return environment;
}

Installation find_installation() {
    const fs::path folder = fs::canonical(platform::executable_path()).parent_path();
    const fs::path libraries = folder.parent_path() / "lib" / "handscope";
    for (const fs::path& layer : {folder / "layer", libraries / "layer"}) {
        if (!fs::exists(layer / manifests / "watch.json")) {
            continue;
        }
        if (to_utf8(layer).contains(separator)) {
            fail("{}: the OpenXR loader cannot search a path that contains '{}'; move Handscope", to_utf8(layer),
                 separator);
        }
        return {layer, {fs::weakly_canonical(libraries), fs::weakly_canonical(folder / ".." / ".." / ".deps")}};
    }
    fail("the OpenXR layer is neither in {} nor in {}; install Handscope again", to_utf8(folder / "layer"),
         to_utf8(libraries / "layer"));
}

Environment game_environment(Environment environment, const Installation& installation, Mode mode,
                             layer::SharedMemory::Address channel) {
    remove_toolchain(environment, installation);
    const bool is_replay = mode == Mode::replay;
    environment.erase(is_replay ? layer::watch_variable : layer::replay_variable);
    environment[is_replay ? layer::replay_variable : layer::watch_variable] =
        std::to_string(std::to_underlying(channel));
#ifdef _WIN32
    // Only the registry can make a layer implicit here.
    prepend(environment["XR_API_LAYER_PATH"], to_utf8(installation.layer / manifests));
    prepend(environment["XR_ENABLE_API_LAYERS"],
            is_replay ? "XR_APILAYER_HANDSCOPE_replay" : "XR_APILAYER_HANDSCOPE_watch");
#else
    // As the first implicit layer it is nearest to the game, above any layer that supplies hands. It hides
    // no other layer, and a process that cannot load it runs on without.
    prepend(environment["XDG_CONFIG_DIRS"], to_utf8(installation.layer), "/etc/xdg");
    if (environment.contains("SteamAppId")) {
        // Steam's container shows a game only some folders.
        prepend(environment["PRESSURE_VESSEL_FILESYSTEMS_RO"], to_utf8(installation.layer));
    }
#endif
    return environment;
}

} // namespace handscope::attach
