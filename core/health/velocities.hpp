#pragma once

#include "core/health/reading.hpp"

namespace handscope {

/// Whether the reported velocities add up to the movement that the poses show.
class VelocityCheck {
public:
    void add(Time now, const Hand& hand, const Reading& reading, FaultLog& log);
    void interrupt() { is_running_ = false; }

private:
    /// One quantity of one joint, over short stretches.
    struct Account {
        /// In the current stretch, by the velocities.
        glm::vec3 promised{0};
        glm::vec3 last_velocity{0};
        /// Added over the stretches.
        float promised_path = 0;
        float moved_path = 0;
        float error = 0;

        void add(const glm::vec3& velocity, float seconds);
        void close(const glm::vec3& real, float noise);
        /// How many times its limit the error is, or zero if it has moved too little to tell.
        float excess(float least_path) const;
    };

    void start(Time now, const Hand& hand);
    void close_stretch(const Hand& hand, float scale);
    void judge(Time now, float scale, FaultLog& log) const;

    bool is_running_ = false;
    Time started_{};
    Time stretch_started_{};
    Time last_{};
    /// Those that have had a pose and a velocity throughout.
    JointSet joints_;
    bool has_turning_ = false;
    PerJoint<Account> moves_;
    PerJoint<glm::vec3> places_;
    /// Of the wrist.
    Account turning_;
    glm::quat turn_ = no_rotation;
};

} // namespace handscope
