#pragma once

#include "core/rig/rig.hpp"

namespace handscope {

struct Repair {
    std::string glb;
    /// The repaired model is the source times this.
    float scale = 1;
    /// Empty if the source was right as it stood.
    std::vector<std::string> changes;
    /// What the source holds and the GLB does not.
    std::vector<std::string> left_behind;
    /// The files besides the source whose content is in the GLB.
    std::vector<std::string> embedded;
};

/// A GLB that XRHandModifier3D drives as the adaptive retargeter drives the rig. `source` is the
/// file that the rig was imported from; if it is glTF, all else in it but VRM data is carried over.
/// Throws an Error if there is no hand to repair, or if its map is tangled.
Repair repair(const Rig& rig, const std::filesystem::path& source, std::optional<Side> extract = {});

} // namespace handscope
