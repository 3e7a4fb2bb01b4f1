#pragma once

#include "core/hand/anatomy.hpp"
#include "core/model/model.hpp"

namespace handscope::assets {

/// One closed, skinned surface for a right hand. Its vertices refer to joints by OpenXR's index.
Mesh build_hand_mesh(const PerJoint<Pose>& joints);

} // namespace handscope::assets
