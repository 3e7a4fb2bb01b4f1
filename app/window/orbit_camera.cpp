#include "app/window/orbit_camera.hpp"

namespace handscope::ui {

namespace {

constexpr float half_height = 0.34F;
constexpr float hand_radius = 0.135F;
constexpr float easing_s = 0.25F;
/// A hand farther than this from the origin is a fault, not a place to look.
constexpr float farthest_hand = 1e4F;

} // namespace

void OrbitCamera::orbit(const glm::vec2& drag) {
    yaw_ -= 4 * drag.x;
    pitch_ = std::clamp(pitch_ - 4 * drag.y, -1.55F, 1.55F);
    if (follow == Follow::headset) {
        follow = Follow::both;
    }
}

void OrbitCamera::pan(const glm::vec2& drag) {
    target_ += orientation() * glm::vec3{-drag.x, drag.y, 0} * (2 * half_height * distance_ * zoom_);
    follow = Follow::nothing;
}

void OrbitCamera::zoom(float steps) {
    zoom_ = std::clamp(zoom_ * std::pow(0.88F, steps), 0.08F, 200.0F);
}

void OrbitCamera::track(const Stage& stage, float aspect, float seconds) {
    const bool has_placed_hand = stage.is_placed[Side::left] || stage.is_placed[Side::right];
    std::optional<glm::vec3> first;
    glm::vec3 last{0};
    for (const Side side : both_sides) {
        const bool is_followed =
            follow == (side == Side::left ? Follow::left : Follow::right) ||
            ((follow == Follow::both || follow == Follow::headset) && stage.is_placed[side] == has_placed_hand);
        if (is_followed && stage.centres[side] && glm::length(*stage.centres[side]) < farthest_hand) {
            last = *stage.centres[side];
            first = first.value_or(last);
        }
    }
    if (!first) {
        return;
    }
    const glm::vec3 apart = glm::abs(glm::conjugate(orientation()) * (last - *first)) / 2.0F;
    const float reach = std::max((apart.x + stage.extra_width + 0.9F * hand_radius) / aspect, apart.y + hand_radius);
    const glm::vec3 centre = (*first + last) / 2.0F;
    const bool is_out_of_sight = glm::distance(centre, target_) > 0.6F;
    const float share = is_out_of_sight ? 1 : 1 - std::exp(-seconds / easing_s);
    target_ = glm::mix(target_, centre, share);
    distance_ = glm::mix(distance_, reach / half_height + apart.z, share);
}

glm::quat OrbitCamera::orientation() const {
    return glm::quat{glm::vec3{pitch_, yaw_, 0}};
}

render::Camera OrbitCamera::camera(float aspect) const {
    return symmetric_camera(Pose{target_, orientation()} * Pose{{0, 0, distance_ * zoom_}}, half_height, aspect);
}

} // namespace handscope::ui
