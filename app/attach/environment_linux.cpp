#include "app/attach/environment.hpp"
#include "core/base/files.hpp"
#include "core/base/paths.hpp"

#include <fmt/ranges.h>

#include <ranges>

namespace handscope::attach {

namespace {

namespace fs = std::filesystem;

constexpr std::array search_paths{
    "LD_LIBRARY_PATH", "VK_DRIVER_FILES",   "VK_ICD_FILENAMES",   "VK_ADD_DRIVER_FILES",
    "VK_LAYER_PATH",   "VK_ADD_LAYER_PATH", "LIBGL_DRIVERS_PATH", "__EGL_VENDOR_LIBRARY_DIRS"};

void remove_toolchain(Environment& environment, const Installation& installation) {
    for (const char* name : search_paths) {
        const auto variable = environment.find(name);
        if (variable == environment.end()) {
            continue;
        }
        auto entries =
            std::views::split(variable->second, list_separator) | std::ranges::to<std::vector<std::string>>();
        const auto is_ours = [&](const std::string& entry) {
            return std::ranges::any_of(installation.toolchain, [&](const fs::path& folder) {
                return !entry.empty() && lies_under(real_or_normal_path(path_from_utf8(entry)), folder);
            });
        };
        if (std::erase_if(entries, is_ours) > 0) {
            variable->second = fmt::to_string(fmt::join(entries, list_separator));
            if (variable->second.empty()) {
                environment.erase(variable);
            }
        }
    }
}

} // namespace

Environment inherited_environment() {
    Environment environment;
    std::ifstream block = open_input("/proc/self/environ");
    for (std::string entry; std::getline(block, entry, '\0');) {
        add_variable(environment, entry);
    }
    return environment;
}

void show_layer_to_loader(Environment& environment, const Installation& installation, Mode /*mode*/) {
    const std::string folder = to_utf8(installation.layer);
    if (folder.contains(list_separator)) {
        fail("{}: the OpenXR loader cannot search a path that contains '{}'; move Handscope", folder, list_separator);
    }
    remove_toolchain(environment, installation);
    // As the first implicit layer it is nearest to the game, above any layer that supplies hands. It hides
    // no other layer, and a process that cannot load it runs on without.
    prepend(environment["XDG_CONFIG_DIRS"], folder, "/etc/xdg");
    if (environment.contains("SteamAppId")) {
        // Steam's container shows a game only some folders.
        prepend(environment["PRESSURE_VESSEL_FILESYSTEMS_RO"], folder);
    }
}

std::optional<LayerAbove> hand_layer_above(const Environment& /*environment*/) {
    return std::nullopt;
}

} // namespace handscope::attach
