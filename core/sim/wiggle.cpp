#include "core/sim/wiggle.hpp"

#include "core/sim/simulator.hpp"

namespace handscope {

void Wiggle::choose(Side side, Joint joint) {
    side_ = side;
    joint_ = joint;
}

void Wiggle::advance(Time elapsed, const FrameSink& sink) {
    clock_ += elapsed;
    Frame frame = still_hands(shapes::open());
    frame.time = clock_;
    const auto swing = static_cast<float>(0.5 - 0.5 * std::cos(2 * std::numbers::pi * 0.7 * to_seconds(clock_)));
    const float degrees = is_metacarpal(joint_) || !digit_of(joint_) ? 25 : 60;
    PerJoint<JointSample>& joints = frame.hands[side_].joints;
    const Pose pivot = joints[joint_].pose;
    const Pose bend = pivot * Pose{.orientation = glm::angleAxis(glm::radians(-degrees * swing), glm::vec3{1, 0, 0})} *
                      inverse(pivot);
    for (const Joint joint : all_joints) {
        if (joint_ == Joint::wrist || joint == joint_ ||
            (digit_of(joint_) && digit_of(joint) == digit_of(joint_) && joint > joint_)) {
            joints[joint].pose = bend * joints[joint].pose;
        }
    }
    sink(frame);
}

} // namespace handscope
