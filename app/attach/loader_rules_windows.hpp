#pragma once

#include <filesystem>
#include <string>
#include <vector>

/// What the OpenXR loader will do in a program that we start, by its specification and its source.
namespace handscope::attach {

/// Then the loader ignores XR_API_LAYER_PATH and the user's part of the registry. A child is elevated if we are.
bool is_elevated();

struct RegisteredLayer {
    std::filesystem::path manifest;
    std::string name;
    bool supplies_hands = false;
    /// An implicit layer's variables. The first may be empty.
    std::string enabled_by;
    std::string disabled_by;
};

enum class LayerKind : bool { implicit, on_request };
/// Those that are switched on in the registry, and whose manifests can be read.
std::vector<RegisteredLayer> registered_layers(LayerKind kind);

/// The layer's folder, or a copy of it that any loader can open: they read manifests through the program's own code
/// page, and split paths at semicolons. The copy stays, since a launcher may start the game after we have gone.
std::filesystem::path readable_layer_folder(const std::filesystem::path& folder);

} // namespace handscope::attach
