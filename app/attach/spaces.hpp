#pragma once

#include "app/layer/sample.hpp"
#include "core/recording/details.hpp"

namespace handscope::attach {

Space to_space(const layer::SpaceInfo& space);
std::string in_words(const layer::SpaceInfo& space);

/// The text of Fact::other_space: an XrReferenceSpaceType, then the offset's
/// position and quaternion (xyzw). It is "unknown" for any other space, and for more than one.
std::string to_fact(const layer::SpaceInfo& space);

/// Where to replay frames of that space. Its type is 0 if nobody knows.
layer::SpaceInfo space_to_replay_in(Space space, const Details& details);

} // namespace handscope::attach
