#include "app/attach/environment.hpp"
#include "app/attach/loader_rules_windows.hpp"
#include "core/base/files.hpp"
#include "core/base/paths.hpp"
#include "core/base/text.hpp"

#include <ranges>
#include <windows.h>

namespace handscope::attach {

namespace {

constexpr std::string_view our_layers = "XR_APILAYER_HANDSCOPE_";

bool is_set(const Environment& environment, const std::string& name) {
    return std::ranges::contains(std::views::keys(environment), lower_case(name), lower_case);
}

} // namespace

Environment inherited_environment() {
    Environment environment;
    const std::unique_ptr<wchar_t, decltype(&FreeEnvironmentStringsW)> block{GetEnvironmentStringsW(),
                                                                             FreeEnvironmentStringsW};
    for (const wchar_t* entry = block.get(); *entry != 0; entry += std::wcslen(entry) + 1) {
        if (std::wstring_view{entry} != L"XR_LOADER_DEBUG=none") {
            add_variable(environment, to_utf8(entry));
        }
    }
    return environment;
}

/// Only the registry can make a layer implicit here, so ours is asked for by name. A loader that then cannot find it
/// fails the program's xrCreateInstance.
void show_layer_to_loader(Environment& environment, const Installation& installation, Mode mode) {
    const std::string name = fmt::format("{}{}", our_layers, mode == Mode::replay ? "replay" : "watch");
    const std::vector<RegisteredLayer> registered = registered_layers(LayerKind::on_request);
    prepend(environment["XR_ENABLE_API_LAYERS"], name);
    if (is_elevated()) {
        if (!std::ranges::contains(registered, name, &RegisteredLayer::name)) {
            fail("Handscope runs as administrator, and so would the program. Its OpenXR loader would then not look for "
                 "Handscope's layer, and it could not start. Run attach from a terminal, or a Steam, that is not "
                 "elevated");
        }
        return;
    }
    std::string& path = environment["XR_API_LAYER_PATH"];
    if (path.empty()) {
        // The variable hides the registry's layers, and the program may ask for one of them.
        for (const RegisteredLayer& other : registered) {
            const std::string folder = to_utf8(other.manifest.parent_path());
            if (!other.name.starts_with(our_layers) && !(path + ";").contains(folder + ";")) {
                prepend(path, folder);
            }
        }
    }
    prepend(path, to_utf8(normal_path(readable_layer_folder(installation.layer) / manifests_folder)));
}

std::optional<LayerAbove> hand_layer_above(const Environment& environment) {
    for (const RegisteredLayer& layer : registered_layers(LayerKind::implicit)) {
        if (layer.supplies_hands && !layer.name.starts_with(our_layers) && !is_set(environment, layer.disabled_by) &&
            (layer.enabled_by.empty() || is_set(environment, layer.enabled_by))) {
            return LayerAbove{printable(layer.name), printable(layer.disabled_by)};
        }
    }
    return std::nullopt;
}

} // namespace handscope::attach
