#include "assets/generator/hand_surface.hpp"

#include <algorithm>

namespace handscope::assets {

namespace {

constexpr float mm = 0.001F;

/// A union with a fillet of about that width.
float blend_union(float a, float b, float width) {
    const float overlap = std::max(width - std::abs(a - b), 0.0F) / width;
    return std::min(a, b) - overlap * overlap * width / 4;
}

/// An oval stump that narrows at the wrist and ends, rounded, behind it.
float wrist_distance(const glm::vec3& point) {
    const float flare =
        1 + 0.10F * glm::smoothstep(6 * mm, 60 * mm, point.z) + 0.08F * glm::smoothstep(0.0F, 25 * mm, -point.z);
    const glm::vec2 half_size = glm::vec2{26.5F, 17.5F} * mm * flare;
    const float around = (glm::length((glm::vec2{point} - glm::vec2{0, -2 * mm}) / half_size) - 1) * half_size.y;
    const float front = -blend_union(-around, point.z + 44 * mm, 46 * mm);
    return -blend_union(-front, 34 * mm - point.z, 9 * mm);
}

} // namespace

float HandSurface::Limb::distance(const glm::vec3& point) const {
    const glm::vec3 axis = to - from;
    const float along = std::clamp(glm::dot(point - from, axis) / glm::dot(axis, axis), 0.0F, 1.0F);
    return glm::distance(point, from + along * axis) - glm::mix(from_radius, to_radius, along);
}

HandSurface::HandSurface(const PerJoint<Pose>& joints) : joints_{joints} {
    const auto beside = [&](Joint joint, const glm::vec3& offset_mm) { return joints[joint] * (offset_mm * mm); };
    for (const Digit digit : all_digits) {
        const auto chain = joints_of(digit);
        for (const Joint joint : chain.subspan(1, chain.size() - 2)) {
            const Joint next = *child_of(joint);
            const float from = anatomical_radius(joint) * (joint == chain[1] ? 0.94F : 1.02F);
            const float to = anatomical_radius(next) * 1.02F;
            digits_[digit].push_back({joints[joint].position, from, joints[next].position, to});
            // The fleshy pad on the palm's side of each bone.
            const float length = glm::distance(joints[joint].position, joints[next].position) / mm;
            const float pad_end = is_tip(next) ? 0.85F : 0.68F;
            digits_[digit].push_back({beside(joint, {0, -1.7F, -0.42F * length}), from * 0.84F,
                                      beside(joint, {0, -1.7F, -pad_end * length}), to * 0.9F});
        }
    }
    for (const Digit finger : all_fingers) {
        const auto chain = joints_of(finger);
        const float knuckle = anatomical_radius(chain[1]);
        palm_.push_back({beside(chain[0], {0, 0, 4}), 11.5F * mm, joints[chain[1]].position, knuckle * 0.84F});
        palm_.push_back(
            {beside(chain[1], {0, -5, 6}), knuckle * 0.8F, beside(chain[1], {0, -3.5F, -8}), knuckle * 0.62F});
        if (finger != Digit::little) {
            // Flesh between this metacarpal and the next, which runs on as the web between their fingers.
            const auto next = joints_of(static_cast<Digit>(std::to_underlying(finger) + 1));
            const auto between = [&](std::size_t bone, const glm::vec3& offset) {
                return (beside(chain[bone], offset) + beside(next[bone], offset)) / 2.0F;
            };
            palm_.push_back({between(0, {0, -3, -12}), 11 * mm, between(1, {0, -2.5F, 6}), 8.5F * mm});
            palm_.push_back({between(1, {0, -3, 4}), 7.5F * mm, between(1, {0, -4.5F, -13}), 3 * mm});
        }
    }
    const glm::vec3 thumb_knuckle = joints[Joint::thumb_proximal].position;
    palm_.push_back({beside(Joint::thumb_metacarpal, {0, 0, 3}), 13 * mm, thumb_knuckle, 11 * mm});
    // Two rolls across the palm level the furrows between the metacarpals.
    palm_.push_back({glm::vec3{-17, -5.5F, -76} * mm, 9.5F * mm, glm::vec3{27, -8, -67} * mm, 9 * mm});
    palm_.push_back({glm::vec3{-12, -4.5F, -55} * mm, 11 * mm, glm::vec3{20, -6.5F, -48} * mm, 11 * mm});
    // The ball of the thumb, the web between thumb and index, and the heel of the hand.
    palm_.push_back({glm::vec3{-11, -10, -22} * mm, 12 * mm,
                     glm::mix(thumb_knuckle, glm::vec3{-15, -18, -45} * mm, 0.55F), 12 * mm});
    palm_.push_back({thumb_knuckle + glm::vec3{5, 2, 0} * mm, 7 * mm, glm::vec3{-26, -4, -69} * mm, 7.5F * mm});
    palm_.push_back({glm::vec3{-27, -5, -38} * mm, 10 * mm, glm::vec3{-29, -6, -58} * mm, 9 * mm});
    palm_.push_back({glm::vec3{19, -9, -22} * mm, 11.5F * mm, glm::vec3{33, -9, -60} * mm, 10 * mm});
}

float HandSurface::palm_distance(const glm::vec3& point) const {
    // An exponential blend treats all the limbs alike, so the palm has no seams.
    constexpr float softness = 2.3F * mm;
    double sum = std::exp(-double{wrist_distance(point)} / softness);
    for (const Limb& limb : palm_) {
        sum += std::exp(-double{limb.distance(point)} / softness);
    }
    return static_cast<float>(-softness * std::log(sum)) + 0.5F * mm;
}

float HandSurface::digit_distance(Digit digit, const glm::vec3& point) const {
    float distance = 1;
    for (const Limb& limb : digits_[digit]) {
        distance = blend_union(distance, limb.distance(point), 1.2F * mm);
    }
    return distance;
}

float HandSurface::distance(const glm::vec3& point) const {
    float digits = 1;
    for (const Digit digit : all_digits) {
        digits = blend_union(digits, digit_distance(digit, point), 1.5F * mm);
    }
    return blend_union(palm_distance(point), digits, 4 * mm);
}

glm::vec3 HandSurface::normal(const glm::vec3& point) const {
    const glm::mat3 steps{0.9F * mm};
    const auto slope = [&](int axis) { return distance(point + steps[axis]) - distance(point - steps[axis]); };
    return glm::normalize(glm::vec3{slope(0), slope(1), slope(2)});
}

Joint HandSurface::bone_under(const glm::vec3& point) const {
    const auto to_bones = [&](Digit digit) {
        const auto chain = joints_of(digit);
        const Limb metacarpal{joints_[chain[0]].position, anatomical_radius(chain[0]), joints_[chain[1]].position,
                              anatomical_radius(chain[1])};
        return std::min(metacarpal.distance(point), digit_distance(digit, point));
    };
    Joint bone = Joint::wrist;
    for (const Joint joint : joints_of(std::ranges::min(all_digits, {}, to_bones))) {
        // A wrist-side margin gives the ball of the thumb to its metacarpal.
        const float margin = joint == Joint::thumb_metacarpal ? 5 * mm : 0;
        if (is_tip(joint) || (inverse(joints_[joint]) * point).z > margin) {
            break;
        }
        bone = joint;
    }
    return bone;
}

} // namespace handscope::assets
