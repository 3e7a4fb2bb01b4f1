#pragma once

#include "core/hand/joint.hpp"

namespace handscope {

/// From a joint's parent on an average hand, in metres.
inline constexpr PerJoint<float> usual_lengths{{0.050F, 0,      0.038F, 0.040F, 0.033F, 0.024F, 0.032F, 0.066F, 0.040F,
                                                0.024F, 0.020F, 0.028F, 0.065F, 0.045F, 0.028F, 0.022F, 0.028F, 0.059F,
                                                0.042F, 0.027F, 0.022F, 0.033F, 0.052F, 0.033F, 0.020F, 0.020F}};

/// With fewer, a few stray joints would decide a hand's size.
inline constexpr int fewest_bones_to_measure = 8;

} // namespace handscope
