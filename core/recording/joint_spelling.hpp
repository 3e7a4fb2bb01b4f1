#pragma once

#include "core/hand/joint.hpp"

#include <string>

namespace handscope {

/// Lower-case letters and digits alone, so that "Index Tip", "index-tip" and "IndexTip" are one name.
std::string bare_name(std::string_view name);

/// Ours, OpenXR's, WebXR's, Unity's and Godot's names, in any letter case and with any separators.
std::optional<Joint> parse_joint(std::string_view name);
/// As in "left", "R", "LeftHand" or "XR_HAND_LEFT_EXT".
std::optional<Side> parse_side(std::string_view name);

} // namespace handscope
