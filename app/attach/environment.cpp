#include "app/attach/environment.hpp"

#include "app/platform/system.hpp"
#include "core/base/files.hpp"
#include "core/base/paths.hpp"

namespace handscope::attach {

namespace fs = std::filesystem;

void add_variable(Environment& environment, const std::string& entry) {
    // On Windows a name can start with the sign.
    if (const std::size_t sign = entry.find('=', 1); sign != std::string::npos) {
        environment.emplace(entry.substr(0, sign), entry.substr(sign + 1));
    }
}

void prepend(std::string& list, const std::string& entry, std::string_view otherwise) {
    const std::string rest{list.empty() ? otherwise : list};
    list = rest.empty() ? entry : fmt::format("{}{}{}", entry, list_separator, rest);
}

Installation find_installation() {
    const fs::path folder = real_or_normal_path(platform::executable_path()).parent_path();
    const fs::path libraries = folder.parent_path() / "lib" / "handscope";
    for (const fs::path& layer : {folder / "layer", libraries / "layer"}) {
        if (fs::exists(normal_path(layer / manifests_folder / "watch.json"))) {
            return {layer, {real_or_normal_path(libraries), real_or_normal_path(folder / ".." / ".." / ".deps")}};
        }
    }
    fail("the OpenXR layer is neither in {} nor in {}; install Handscope again", to_utf8(folder / "layer"),
         to_utf8(libraries / "layer"));
}

Environment game_environment(Environment environment, const Installation& installation, Mode mode,
                             layer::SharedMemory::Address channel) {
    const bool is_replay = mode == Mode::replay;
    environment.erase(is_replay ? layer::watch_variable : layer::replay_variable);
    environment[is_replay ? layer::replay_variable : layer::watch_variable] =
        std::to_string(std::to_underlying(channel));
    show_layer_to_loader(environment, installation, mode);
    return environment;
}

} // namespace handscope::attach
