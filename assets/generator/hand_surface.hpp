#pragma once

#include "core/hand/anatomy.hpp"

#include <vector>

namespace handscope::assets {

/// A right hand as a signed distance field, in metres, grown around the given joints.
class HandSurface {
public:
    explicit HandSurface(const PerJoint<Pose>& joints);

    float distance(const glm::vec3& point) const;
    glm::vec3 normal(const glm::vec3& point) const;
    /// The joint whose bone lies under that point of the skin.
    Joint bone_under(const glm::vec3& point) const;

private:
    /// A tapered capsule.
    struct Limb {
        glm::vec3 from;
        float from_radius;
        glm::vec3 to;
        float to_radius;

        float distance(const glm::vec3& point) const;
    };

    float palm_distance(const glm::vec3& point) const;
    float digit_distance(Digit digit, const glm::vec3& point) const;

    PerJoint<Pose> joints_;
    std::vector<Limb> palm_;
    PerDigit<std::vector<Limb>> digits_;
};

} // namespace handscope::assets
