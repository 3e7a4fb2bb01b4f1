#pragma once

#include "core/rig/hand_fit.hpp"

namespace handscope {

struct HandJoint {
    Side side = Side::left;
    Joint joint = Joint::wrist;
};

/// Two joints whose bones cannot both be right.
struct Tangle {
    HandJoint first;
    HandJoint second;
    /// Whether they are out of order in one chain. Else they join two chains.
    bool runs_backwards = false;
};

/// Where a map's chains cross or run backwards. The model's hierarchy decides, and the bones' places where it
/// does not link them. `scale` takes the hands to metres.
std::vector<Tangle> find_tangles(const Model& model, const BoneMaps& maps, float scale);

} // namespace handscope
