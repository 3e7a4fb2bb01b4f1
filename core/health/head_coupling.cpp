#include "core/health/head_coupling.hpp"

#include <algorithm>

namespace handscope {

namespace {

constexpr Time sample_step = std::chrono::milliseconds{50};
constexpr auto step_s = static_cast<float>(to_seconds(sample_step));
/// Of the sums, at each sample in which the head turns. They reach back about half a minute.
constexpr float kept_share = 0.998F;
/// In metres a second cubed. A head that is shaken reaches 50.
constexpr float least_jerk = 4;
constexpr float fewest_turning_samples = 30;
constexpr float shortest_lag_s = 0.01F;
/// Of the velocity of a point that is fixed to the head.
constexpr float most_following = 0.35F;

/// How far the term must stand out of the hand's own movement. Chance counts for less as the samples grow.
float least_clearness(float samples) {
    return std::max(1.15F * std::sqrt(40 / samples), 0.4F);
}

} // namespace

bool HeadCouplingCheck::add_sample(const Sample& sample) {
    std::ranges::rotate(samples_, samples_.begin() + 1);
    samples_.back() = sample;
    if (++sample_count_ < samples_.size()) {
        return false;
    }
    const auto fixed_velocity = [&](std::size_t index) {
        const glm::vec3 from_head = inverse(samples_[index].head) * samples_[index].hand;
        return (samples_[index + 1].head * from_head - samples_[index - 1].head * from_head) / (2 * step_s);
    };
    const auto acceleration_of = [](const auto& value) {
        return (value(7) - 2.0F * value(4) + value(1)) / (9 * step_s * step_s);
    };
    const glm::vec3 hand = acceleration_of([&](std::size_t index) { return samples_[index].hand; });
    const glm::vec3 own_velocity = (samples_[5].hand - samples_[3].hand) / (2 * step_s);
    const glm::vec3 fixed = fixed_velocity(4);
    const glm::vec3 jerk = acceleration_of(fixed_velocity);
    const bool is_turning = glm::length(jerk) > least_jerk;
    if (!is_turning) {
        return false;
    }
    turning_since_ = turning_since_.value_or(samples_.front().time);
    const auto keep = [](float& sum, float more) { sum = kept_share * sum + more; };
    // Only the part of its movement that could be taken for the term.
    keep(sums_.hand_hand, glm::dot(hand, jerk) * glm::dot(hand, jerk) / glm::dot(jerk, jerk));
    keep(sums_.hand_fixed, glm::dot(own_velocity, fixed));
    keep(sums_.hand_jerk, glm::dot(hand, jerk));
    keep(sums_.fixed_fixed, glm::dot(fixed, fixed));
    keep(sums_.jerk_jerk, glm::dot(jerk, jerk));
    keep(sums_.turning, 1);
    return true;
}

void HeadCouplingCheck::judge(FaultLog& log) {
    const Sums& s = sums_;
    if (s.turning < fewest_turning_samples) {
        return;
    }
    const float lag = s.hand_jerk / s.jerk_jerk;
    const float explained = lag * s.hand_jerk;
    const float limit = least_clearness(s.turning);
    // A hand that the head follows, or that turns with the body, also leads or lags the head of its own accord.
    const bool moves_with_the_head = s.hand_fixed > most_following * s.fixed_fixed;
    if (explained > limit * limit * (s.hand_hand - explained) && std::abs(lag) > shortest_lag_s &&
        !moves_with_the_head) {
        // Samples that are under half a second apart say much the same.
        const float doubt = std::sqrt(std::max(s.hand_hand - explained, 0.0F) / s.jerk_jerk / (s.turning / 10));
        // The estimate that has seen the most is the one to report.
        log.raise(
            {Symptom::head_coupled, JointSet::all(), 1000 * std::abs(lag), 1000 * doubt, s.turning, turning_since_});
    } else if (2 * explained < limit * limit * (s.hand_hand - explained)) {
        turning_since_.reset();
    }
}

void HeadCouplingCheck::add(const Frame& frame, const Reading& reading, FaultLog& log) {
    constexpr Joint followed = Joint::wrist;
    if (!frame.head.has_position() || !frame.head.has_orientation() || !reading.has_position.has(followed) ||
        reading.scale != 1) {
        interrupt();
        return;
    }
    const Sample now{frame.time, reading.positions[followed], *frame.head.valid_pose()};
    const std::optional<Sample> before = std::exchange(last_, now);
    if (!before || now.time - before->time > 3 * sample_step) {
        samples_.back() = now;
        sample_count_ = 1;
        return;
    }
    for (Time next = samples_.back().time + sample_step; next <= now.time; next += sample_step) {
        const auto share = static_cast<float>(to_seconds(next - before->time) / to_seconds(now.time - before->time));
        if (add_sample({next,
                        glm::mix(before->hand, now.hand, share),
                        {glm::mix(before->head.position, now.head.position, share),
                         glm::slerp(before->head.orientation, now.head.orientation, share)}})) {
            judge(log);
        }
    }
}

} // namespace handscope
