#include "core/health/distortion.hpp"

#include "core/hand/proportions.hpp"

namespace handscope {

namespace {

float outside(float value, float least, float most) {
    return std::max(least - value, 0.0F) + std::max(value - most, 0.0F);
}

float distortion_of_digit(const Figure& figure, Digit digit, const glm::vec3& across) {
    const JointPositions& at = figure.at;
    const auto joints = joints_of(digit).last<4>();
    float sum = 0;
    glm::vec3 hinge{0};
    glm::vec3 before{0};
    for (std::size_t index = 1; index < joints.size(); ++index) {
        const glm::vec3 bone = at[joints[index]] - at[joints[index - 1]];
        const float length = glm::length(bone);
        const float usual = usual_lengths[joints[index]];
        sum += outside(length, (index == 3 ? 0.45F : 0.58F) * usual, 1.4F * usual);
        if (index == 1) {
            hinge = digit == Digit::thumb
                        ? hinge
                        : glm::normalize(across - bone * (glm::dot(across, bone) / (length * length)));
        } else {
            // A finger bends in one plane, and not back on itself.
            sum += outside(std::abs(glm::dot(bone, hinge)), 0, 0.42F * length) +
                   outside(glm::dot(bone, before), -0.5F * length, length);
        }
        if (figure.forwards) {
            sum += outside(glm::dot(bone, (*figure.forwards)[joints[index - 1]]), 0.9F * length, 2 * length);
        }
        before = bone / length;
    }
    return figure.forwards ? sum + 0.02F * outside(glm::dot(before, (*figure.forwards)[joints[3]]), 0.7F, 2) : sum;
}

} // namespace

float distortion_of(const Figure& figure) {
    const JointPositions& at = figure.at;
    using enum Joint;
    const glm::vec3 across = glm::normalize(at[little_proximal] - at[index_proximal]);
    const glm::vec3 centre =
        (at[index_proximal] + at[middle_proximal] + at[ring_proximal] + at[little_proximal]) / 4.0F;
    const glm::vec3 forward = glm::normalize(centre - at[wrist]);
    const auto ahead = [&](Joint to, Joint from, const glm::vec3& way) { return glm::dot(at[to] - at[from], way); };
    float sum = outside(glm::distance(at[palm], (at[middle_metacarpal] + at[middle_proximal]) / 2.0F), 0, 0.014F) +
                outside(glm::distance(at[thumb_metacarpal], at[wrist]), 0, 0.065F) +
                outside(ahead(thumb_metacarpal, wrist, forward), -0.012F, 0.055F) +
                outside(ahead(index_metacarpal, thumb_metacarpal, across), 0, 0.04F) +
                outside(std::abs(ahead(middle_metacarpal, wrist, across)), 0, 0.02F);
    for (const Digit digit : all_digits) {
        sum += distortion_of_digit(figure, digit, across);
    }
    for (const Digit finger : all_fingers) {
        const auto joints = joints_of(finger);
        sum += outside(ahead(joints[1], joints[0], forward), 0.035F, 0.09F) +
               outside(ahead(joints[0], wrist, forward), 0, 0.055F);
        if (finger != Digit::index) {
            const auto beside = joints_of(all_digits[std::to_underlying(finger) - 1]);
            sum += outside(ahead(joints[0], beside[0], across), 0, 0.022F) +
                   outside(ahead(joints[1], beside[1], across), 0.01F, 0.032F);
        }
    }
    return std::isfinite(sum) ? 1000 * sum : INFINITY;
}

float oddness_of(const Figure& figure) {
    using enum Joint;
    const JointPositions& at = figure.at;
    const glm::vec3 step = (at[little_metacarpal] - at[index_metacarpal]) / 3.0F;
    const float unevenness = glm::distance(at[index_metacarpal] + step, at[middle_metacarpal]) +
                             glm::distance(at[little_metacarpal] - step, at[ring_metacarpal]);
    return 100 * unevenness;
}

} // namespace handscope
