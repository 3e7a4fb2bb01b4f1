#pragma once

#include "core/hand/frame.hpp"
#include "core/hand/joint_set.hpp"

namespace handscope {

/// The joints whose positions, and those whose orientations, a source never gives.
struct Unrecorded {
    JointSet positions;
    JointSet orientations;

    bool operator==(const Unrecorded&) const = default;
};

/// The middle of the middle metacarpal bone, with the flags that both its ends have.
JointSample derive_palm(const Hand& hand);

/// Whether those joints are enough for HandCompleter to work out the others.
bool can_be_completed(JointSet recorded);

/// Works out what a source never gives from the positions that it does. A derived value gets the flags of the
/// positions that it comes from, and stays invalid where those are.
class HandCompleter {
public:
    explicit HandCompleter(const Unrecorded& unrecorded);

    void complete(Hand& hand, Side side) const;

private:
    void place_palm_joints(Hand& hand, Side side) const;
    void place_tips(Hand& hand) const;
    void turn_joints(Hand& hand, Side side) const;

    Unrecorded unrecorded_;
    /// The recorded joint that shows best where the hand starts.
    std::optional<Joint> root_;
    /// An average hand's joints, in the frame that its root and knuckles span.
    PerSide<PerJoint<glm::vec3>> average_;
};

} // namespace handscope
