#include "core/mapping/likeness.hpp"

namespace handscope {

namespace {

// A candidate earns a reward for each part that it has, and pays for each measure that strays from a human hand's.
constexpr float finger_reward = 4;
constexpr float thumb_reward = 4;
constexpr float wrist_reward = 2;
constexpr float thumb_metacarpal_reward = 1;
constexpr float finger_metacarpal_reward = 0.3F;
constexpr float fingertip_reward = 0.2F;
constexpr float missing_distal_price = 1.2F;
/// Paid by every candidate, so that a stray chain or two score below zero.
constexpr float base_price = 6;
/// No single oddity outweighs a whole hand.
constexpr float highest_price = 12;
constexpr float score_without_fingers = -100;

/// A measure of human hands. For a ratio, the spread is that of its logarithm.
struct Norm {
    float usual;
    float spread;
};

// Lengths, over that of the finger's own proximal bone.
constexpr Norm intermediate_length{0.7F, 0.35F};
constexpr Norm metacarpal_length{1.7F, 0.7F};
// Lengths, over the mean length of the proximal bones.
constexpr Norm proximal_length_ratio{1, 0.3F};
constexpr Norm knuckle_gap{0.58F, 0.45F};
constexpr Norm wrist_to_knuckles{2.3F, 0.38F};
constexpr Norm thumb_proximal_length{0.85F, 0.4F};
constexpr Norm thumb_metacarpal_length{0.95F, 0.5F};
// The place of the thumb's knuckle from the index finger's, in the same unit.
constexpr Norm thumb_across{-0.5F, 0.55F};
constexpr Norm thumb_forward{-1.05F, 0.5F};
constexpr Norm thumb_out_of_palm{0, 0.9F};
// Limits that cost only when they are passed: how far forward the thumb's knuckle and base may lie.
constexpr Norm foremost_thumb_knuckle{-0.45F, 0.25F};
constexpr Norm foremost_thumb_base{-1.5F, 0.5F};
// Angles, in radians.
constexpr Norm finger_splay{0, 0.4F};
constexpr Norm knuckle_row_bend{0, 0.55F};
constexpr Norm sideways_pointing{0, 0.35F};
constexpr Norm knuckle_flexion{0, 0.9F};
constexpr Norm least_thumb_splay{0.35F, 0.13F};

/// NaN gets the highest price.
float price_of(float deviation, float spread) {
    const float half_square = deviation * deviation / (2 * spread * spread);
    return half_square < highest_price ? half_square : highest_price;
}

float cost(float value, Norm norm) {
    return price_of(value - norm.usual, norm.spread);
}

float ratio_cost(float ratio, Norm norm) {
    return price_of(std::log(ratio / norm.usual), norm.spread);
}

float cost_above(float value, Norm limit) {
    return cost(std::max(value, limit.usual), limit);
}

float cost_below(float value, Norm limit) {
    return cost(std::min(value, limit.usual), limit);
}

glm::vec3 unit(const glm::vec3& v) {
    const glm::vec3 direction = glm::normalize(v);
    return is_finite(direction) ? direction : glm::vec3{0};
}

/// The row of knuckles, from which everything else is measured.
struct Palm {
    Palm(const Skeleton& skeleton, const BoneMap& bones) {
        for (const Digit finger : all_fingers) {
            const auto joints = joints_of(finger);
            if (bones[joints[1]] && bones[joints[2]]) {
                const glm::vec3 bone = skeleton.at(*bones[joints[2]]) - skeleton.at(*bones[joints[1]]);
                fingers[count] = finger;
                knuckles[count++] = skeleton.at(*bones[joints[1]]);
                centre += skeleton.at(*bones[joints[1]]);
                pointing += unit(bone);
                proximal_length += glm::length(bone);
            }
        }
        if (count == 0) {
            return;
        }
        centre /= static_cast<float>(count);
        proximal_length /= static_cast<float>(count);
        pointing = unit(pointing);
        const auto base = bones[Joint::wrist].or_else([&] { return bones[joints_of(fingers[count / 2])[0]]; });
        forward = base ? unit(centre - skeleton.at(*base)) : pointing;
        const auto thumb = bones[Joint::thumb_proximal];
        const glm::vec3 row = count > 1 ? knuckles[count - 1] - knuckles[0]
                              : thumb   ? centre - skeleton.at(*thumb)
                                        : glm::vec3{0};
        across = unit(row - forward * glm::dot(row, forward));
    }

    std::size_t count = 0;
    std::array<Digit, 4> fingers{};
    std::array<glm::vec3, 4> knuckles{};
    glm::vec3 centre{0};
    /// The mean direction of the proximal bones, which differs from `forward` in a fist.
    glm::vec3 pointing{0};
    glm::vec3 forward{0};
    /// From the index finger to the little finger.
    glm::vec3 across{0};
    float proximal_length = 0;
};

float finger_score(const Skeleton& skeleton, const BoneMap& bones, const Palm& palm, std::size_t place) {
    const auto joints = joints_of(palm.fingers[place]);
    const glm::vec3 proximal = skeleton.at(*bones[joints[2]]) - palm.knuckles[place];
    const float length = glm::length(proximal);
    float score = finger_reward - ratio_cost(length / palm.proximal_length, proximal_length_ratio) -
                  cost(angle_between(proximal, palm.pointing), finger_splay);
    if (bones[joints[3]]) {
        score -= ratio_cost(skeleton.distance(*bones[joints[2]], *bones[joints[3]]) / length, intermediate_length);
    } else {
        score -= missing_distal_price;
    }
    if (bones[joints[0]]) {
        score += finger_metacarpal_reward -
                 ratio_cost(skeleton.distance(*bones[joints[0]], *bones[joints[1]]) / length, metacarpal_length);
    }
    if (place > 0) {
        const glm::vec3 gap = palm.knuckles[place] - palm.knuckles[place - 1];
        score -= ratio_cost(glm::length(gap) / palm.proximal_length, knuckle_gap) +
                 cost(angle_between(gap, palm.across), knuckle_row_bend);
    }
    return score + (bones[joints[4]] ? fingertip_reward : 0);
}

float thumb_score(const Skeleton& skeleton, const BoneMap& bones, const Palm& palm) {
    const auto proximal = bones[Joint::thumb_proximal];
    const auto distal = bones[Joint::thumb_distal];
    if (!proximal || !distal) {
        return -thumb_reward;
    }
    const auto in_palm = [&](NodeIndex node) {
        const glm::vec3 offset = (skeleton.at(node) - palm.knuckles[0]) / palm.proximal_length;
        return glm::vec3{glm::dot(offset, palm.across), glm::dot(offset, palm.forward),
                         glm::dot(offset, glm::cross(palm.forward, palm.across))};
    };
    const glm::vec3 knuckle = in_palm(*proximal);
    float score = thumb_reward -
                  ratio_cost(skeleton.distance(*proximal, *distal) / palm.proximal_length, thumb_proximal_length) -
                  cost(knuckle.y, thumb_forward) - cost(knuckle.x, thumb_across) - cost(knuckle.z, thumb_out_of_palm);
    // What sets a thumb apart from a big toe: it starts well behind the knuckles.
    score -= cost_above(knuckle.y, foremost_thumb_knuckle);
    if (const auto base = bones[Joint::thumb_metacarpal]) {
        score += thumb_metacarpal_reward - cost_above(in_palm(*base).y, foremost_thumb_base) -
                 ratio_cost(skeleton.distance(*base, *proximal) / palm.proximal_length, thumb_metacarpal_length);
    } else {
        // Two bones that run parallel to the rest are one more toe.
        score -=
            cost_below(angle_between(skeleton.at(*distal) - skeleton.at(*proximal), palm.pointing), least_thumb_splay);
    }
    return score;
}

} // namespace

float shape_score(const Skeleton& skeleton, const BoneMap& bones) {
    const Palm palm{skeleton, bones};
    if (palm.count == 0 || !std::isnormal(palm.proximal_length)) {
        return score_without_fingers;
    }
    float score = thumb_score(skeleton, bones, palm) - base_price;
    for (std::size_t place = 0; place < palm.count; ++place) {
        score += finger_score(skeleton, bones, palm, place);
    }
    score -= cost(glm::dot(palm.pointing, palm.across), sideways_pointing) +
             cost(angle_between(palm.pointing, palm.forward), knuckle_flexion);
    if (const auto wrist = bones[Joint::wrist]) {
        score += wrist_reward -
                 ratio_cost(glm::distance(skeleton.at(*wrist), palm.centre) / palm.proximal_length, wrist_to_knuckles);
    }
    return score;
}

Chirality measure_chirality(const Skeleton& skeleton, const BoneMap& bones) {
    const Palm palm{skeleton, bones};
    const glm::vec3 normal = glm::cross(palm.forward, palm.across);
    if (palm.count == 0) {
        return {};
    }
    float rightness = 0;
    for (const Joint joint : joints_of(Digit::thumb).first(3)) {
        if (bones[joint] && palm.count > 1) {
            rightness += glm::dot(skeleton.at(*bones[joint]) - palm.centre, normal) / palm.proximal_length / 3;
        }
    }
    for (const Digit finger : std::span{palm.fingers}.first(palm.count)) {
        glm::vec3 heading = palm.forward;
        for (const Joint joint : joints_of(finger).subspan(2, 2)) {
            if (bones[joint]) {
                const glm::vec3 bone = unit(skeleton.at(*bones[joint]) - skeleton.at(*bones[*parent_of(joint)]));
                rightness += glm::dot(glm::cross(bone, heading), palm.across) / static_cast<float>(palm.count);
                heading = bone;
            }
        }
    }
    return {rightness, normal};
}

} // namespace handscope
