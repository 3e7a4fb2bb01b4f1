#pragma once

#include "app/stage/stage.hpp"

namespace handscope::ui {

enum class Follow : std::uint8_t { both, left, right, headset, nothing };

/// Circles a point, which can follow the hands.
class OrbitCamera {
public:
    Follow follow = Follow::both;

    /// Drags are given as shares of the view's height.
    void orbit(const glm::vec2& drag);
    void pan(const glm::vec2& drag);
    void zoom(float steps);
    /// Eases towards what is followed.
    void track(const Stage& stage, float aspect, float seconds);

    glm::quat orientation() const;
    render::Camera camera(float aspect) const;

private:
    glm::vec3 target_{0, 1.4F, -0.4F};
    float distance_ = 0.5F;
    float zoom_ = 1;
    float yaw_ = 0;
    float pitch_ = -0.55F;
};

/// A camera at that pose, as tall as `half_height` and as wide as the view.
inline render::Camera symmetric_camera(const Pose& pose, float half_height, float aspect) {
    return {pose, -half_height * aspect, half_height * aspect, -half_height, half_height};
}

} // namespace handscope::ui
