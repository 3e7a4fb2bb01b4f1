#pragma once

#include "app/attach/status.hpp"
#include "app/layer/shared_memory.hpp"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace handscope::attach {

using Environment = std::map<std::string, std::string>;

#ifdef _WIN32
inline constexpr std::string_view list_separator = ";";
#else
inline constexpr std::string_view list_separator = ":";
#endif

/// From "NAME=VALUE".
void add_variable(Environment& environment, const std::string& entry);
/// `otherwise` is what the list means when it is not set.
void prepend(std::string& list, const std::string& entry, std::string_view otherwise = {});

/// As Handscope was started, without what it has set for itself.
Environment inherited_environment();

struct Installation {
    /// Holds the layer and its manifests.
    std::filesystem::path layer;
    /// Hold our own libraries and drivers, which no game may find.
    std::vector<std::filesystem::path> toolchain;
};
/// Under Installation::layer.
inline constexpr const char* manifests_folder = "openxr/1/api_layers/implicit.d";

/// Beside this program, in a build or an install. Throws an Error if the layer is not there.
Installation find_installation();

enum class Mode : std::uint8_t { watch, replay };

/// The user's environment, less our toolchain, plus what switches the layer on. Throws an Error if the program's
/// loader would not find the layer.
Environment game_environment(Environment environment, const Installation& installation, Mode mode,
                             layer::SharedMemory::Address channel);
/// The part of that which differs between the systems.
void show_layer_to_loader(Environment& environment, const Installation& installation, Mode mode);

/// A layer that supplies hands, and that the program's loader will put between the program and ours.
std::optional<LayerAbove> hand_layer_above(const Environment& environment);

} // namespace handscope::attach
