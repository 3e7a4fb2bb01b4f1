#pragma once

#include "core/health/reading.hpp"

namespace handscope {

/// Judges each bone against any hand's, and against its own take. Some devices keep a hand's bones rigid, and others
/// estimate each anew in every frame. The take shows which kind it comes from.
class LengthCheck {
public:
    /// Returns those of `bones` that can be trusted for a direction.
    JointSet check(const Reading& reading, JointSet bones, FaultLog& log);
    /// A runtime may measure the hand anew each time that it finds it.
    void forget_lengths() { frames_since_found_ = {}; }

private:
    struct Bone {
        /// The mean of its first frames since the hand was found.
        float settled = 0;
        /// Over the take.
        float mean = 0;
        float variance = 0;
        float count = 0;
    };

    /// How far that bone may be from what is returned with it.
    std::pair<float, float> expectation(Joint joint) const;
    void learn(const Reading& reading, JointSet bones);
    void notice_elasticity(const Reading& reading, JointSet bones, FaultLog& log);

    PerJoint<Bone> bones_;
    PerJoint<int> frames_since_found_;
    /// Bones that have strayed a little by themselves, and not with the whole hand.
    JointSet wandering_;
    bool is_elastic_ = false;
};

} // namespace handscope
