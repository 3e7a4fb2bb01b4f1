#pragma once

#include "core/recording/import_options.hpp"

#include <vector>

namespace handscope::logs {

inline constexpr EnumNames<JointOrder> joint_order_titles{
    {"OpenXR's 26", "Unity's 26, with the wrist first", "WebXR's 25", "ARKit's 27", "OVR's 24", "MediaPipe's 21",
     "UmeTrack's 21, with the tips first", "MANO's 21", "21 with the tips last", "22 with the palm second"}};

/// For each number, counted from 0, its joint. Some stand for bones that OpenXR does not have.
std::vector<std::optional<Joint>> joints_in(JointOrder order);

/// The orders that have that many numbers.
std::vector<JointOrder> orders_of(std::size_t count);

} // namespace handscope::logs
