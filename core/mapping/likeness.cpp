#include "core/mapping/likeness.hpp"

namespace handscope {

namespace {

constexpr float finger_reward = 4;
constexpr float thumb_reward = 4;
constexpr float entry_price = 6;
/// No single oddity outweighs a whole hand.
constexpr float dearest_oddity = 12;

float cost(float deviation, float spread) {
    const float half_square = deviation * deviation / (2 * spread * spread);
    return half_square < dearest_oddity ? half_square : dearest_oddity;
}

float ratio_cost(float ratio, float usual, float spread) {
    return cost(std::log(ratio / usual), spread);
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
    float score = finger_reward - ratio_cost(length, palm.proximal_length, 0.3F) -
                  cost(angle_between(proximal, palm.pointing), 0.4F);
    if (bones[joints[3]]) {
        score -= ratio_cost(skeleton.distance(*bones[joints[2]], *bones[joints[3]]) / length, 0.7F, 0.35F);
    } else {
        score -= 1.2F;
    }
    if (bones[joints[0]]) {
        score += 0.3F - ratio_cost(skeleton.distance(*bones[joints[0]], *bones[joints[1]]) / length, 1.7F, 0.7F);
    }
    if (place > 0) {
        const glm::vec3 gap = palm.knuckles[place] - palm.knuckles[place - 1];
        score -= ratio_cost(glm::length(gap) / palm.proximal_length, 0.58F, 0.45F) +
                 cost(angle_between(gap, palm.across), 0.55F);
    }
    return score + (bones[joints[4]] ? 0.2F : 0);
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
    float score = thumb_reward - ratio_cost(skeleton.distance(*proximal, *distal) / palm.proximal_length, 0.85F, 0.4F) -
                  cost(knuckle.y + 1.05F, 0.5F) - cost(knuckle.x + 0.5F, 0.55F) - cost(knuckle.z, 0.9F);
    // What sets a thumb apart from a big toe: it starts well behind the knuckles.
    score -= cost(std::max(knuckle.y + 0.45F, 0.0F), 0.25F);
    if (const auto base = bones[Joint::thumb_metacarpal]) {

        score += 1 - cost(std::max(in_palm(*base).y + 1.5F, 0.0F), 0.5F) -
                 ratio_cost(skeleton.distance(*base, *proximal) / palm.proximal_length, 0.95F, 0.5F);
    } else {
        // Two bones that run parallel to the rest are one more toe.
        score -= cost(
            std::max(0.35F - angle_between(skeleton.at(*distal) - skeleton.at(*proximal), palm.pointing), 0.0F), 0.13F);
    }
    return score;
}

} // namespace

float shape_score(const Skeleton& skeleton, const BoneMap& bones) {
    const Palm palm{skeleton, bones};
    if (palm.count == 0 || !std::isnormal(palm.proximal_length)) {
        return -100;
    }
    float score = thumb_score(skeleton, bones, palm) - entry_price;
    for (std::size_t place = 0; place < palm.count; ++place) {
        score += finger_score(skeleton, bones, palm, place);
    }
    score -= cost(glm::dot(palm.pointing, palm.across), 0.35F) + cost(angle_between(palm.pointing, palm.forward), 0.9F);
    if (const auto wrist = bones[Joint::wrist]) {
        score += 2 - ratio_cost(glm::distance(skeleton.at(*wrist), palm.centre) / palm.proximal_length, 2.3F, 0.38F);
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
