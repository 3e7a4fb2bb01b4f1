#pragma once

#include "core/rig/bone_map.hpp"

namespace handscope {

struct Evidence {
    /// From 0 to 1. It ranks the joints for a second look; it is no measured probability.
    float confidence = 0;
    std::string reason;
};

struct Mapping {
    /// A side with no hand has an empty map.
    BoneMaps bones;
    PerSide<PerJoint<Evidence>> evidence;
};

/// Finds up to one hand a side from structure and geometry, with names and VRM tables as evidence.
Mapping map_hands(const Model& model);

/// `mapping` with other bones. Joints that change are marked as the user's choice.
Mapping with_bones(Mapping mapping, const BoneMaps& bones);

/// Gives a joint a bone, or none, and takes that bone from any other joint.
BoneMaps assign_bone(BoneMaps bones, Side side, Joint joint, std::optional<NodeIndex> node);

} // namespace handscope
