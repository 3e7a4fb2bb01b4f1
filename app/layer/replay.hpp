#pragma once

#include "app/layer/state.hpp"

namespace handscope::layer {

/// Done with the session, so that no frame call has to create a space.
void create_anchors(Session& session, XrSession handle);
void destroy_anchors(const Session& session);

/// Answers xrLocateHandJointsEXT from the tape, in the space that the game asks for.
XrResult replay_hand(const Tracker& tracker, const XrHandJointsLocateInfoEXT* info, XrHandJointLocationsEXT* answer);

inline bool has_room_for_a_hand(const XrHandJointLocationsEXT* answer) {
    return answer != nullptr && answer->jointCount >= joint_count && answer->jointLocations != nullptr;
}

} // namespace handscope::layer
