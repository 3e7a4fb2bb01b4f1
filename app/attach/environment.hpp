#pragma once

#include "app/layer/shared_memory.hpp"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace handscope::attach {

using Environment = std::map<std::string, std::string>;

/// As Handscope was started, without what it has set for itself.
Environment inherited_environment();

struct Installation {
    /// Holds the layer and its manifests.
    std::filesystem::path layer;
    /// Hold our own libraries and drivers, which no game may find.
    std::vector<std::filesystem::path> toolchain;
};

/// Beside this program, in a build or an install. Throws an Error if the layer is not there.
Installation find_installation();

enum class Mode : std::uint8_t { watch, replay };

/// The user's environment, less our toolchain, plus what switches the layer on.
Environment game_environment(Environment environment, const Installation& installation, Mode mode,
                             layer::SharedMemory::Address channel);

} // namespace handscope::attach
