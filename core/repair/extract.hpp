#pragma once

#include "core/rig/rig.hpp"

namespace handscope {

/// A rig of that hand alone, in metres, with a stump that follows the wrist. It rests in the
/// palm's frame, which is where the engine puts a model's root.
Rig extract_hand(const Rig& rig, Side side);

} // namespace handscope
