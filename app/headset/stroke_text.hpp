#pragma once

#include "app/stage/stage.hpp"

namespace handscope {

/// Writes a distance such as "-12.5 mm" in rods, centred on the pose and facing its +Z. The XR
/// thread has no font, and this keeps the number as fresh as the hand.
void add_stroke_text(Stage& stage, std::string_view text, const Pose& pose, float height, const glm::vec3& srgb);

} // namespace handscope
