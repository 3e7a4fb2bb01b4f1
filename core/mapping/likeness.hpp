#pragma once

#include "core/mapping/skeleton.hpp"

namespace handscope {

/// How much a reading of some bones looks like a hand, from proportions and directions alone, so
/// that it does not depend on names, axes, units or pose. Above zero is a hand; a whole, human
/// hand scores about 20.
float shape_score(const Skeleton& skeleton, const BoneMap& bones);

inline constexpr float whole_hand_shape = 16;
/// Names can tip the balance, but below this they cannot make a hand of something else.
inline constexpr float hopeless_shape = -10;

struct Chirality {
    /// Positive for a right hand, negative for a left one, and near zero for a flat one.
    float rightness = 0;
    /// Out of the palm, if it is a right hand.
    glm::vec3 right_palm_normal{0};
};

/// The palm is the side on which the thumb lies and towards which the digits bend.
Chirality measure_chirality(const Skeleton& skeleton, const BoneMap& bones);

} // namespace handscope
