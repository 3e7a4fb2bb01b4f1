#include "core/health/velocities.hpp"

#include "core/hand/velocity.hpp"

#include <algorithm>
#include <array>

namespace handscope {

namespace {

using namespace std::chrono_literals;

constexpr Time stretch = 120ms;
constexpr Time time_to_judge = 480ms;
/// A velocity that is filtered lags a little, which costs up to this share of the path.
constexpr float largest_error_share = 0.3F;

} // namespace

void VelocityCheck::Account::add(const glm::vec3& velocity, float seconds) {
    promised += (std::exchange(last_velocity, velocity) + velocity) * (seconds / 2);
}

void VelocityCheck::Account::close(const glm::vec3& real, float noise) {
    promised_path += glm::length(promised);
    moved_path += glm::length(real);
    error += std::max(glm::distance(real, promised) - noise, 0.0F);
    promised = {};
}

float VelocityCheck::Account::excess(float least_path) const {
    const float path = std::max(promised_path, moved_path);
    return path > least_path ? error / (largest_error_share * path) : 0;
}

void VelocityCheck::start(Time now, const Hand& hand) {
    is_running_ = true;
    started_ = stretch_started_ = last_ = now;
    for (const Joint joint : joints_) {
        moves_[joint] = {.last_velocity = hand.joints[joint].linear_velocity};
        places_[joint] = hand.joints[joint].pose.position;
    }
    turning_ = {.last_velocity = hand.joints[Joint::wrist].angular_velocity};
    turn_ = hand.joints[Joint::wrist].pose.orientation;
}

void VelocityCheck::close_stretch(const Hand& hand, float scale) {
    constexpr float position_noise = 0.003F;
    constexpr float angle_noise = 0.03F;
    for (const Joint joint : joints_) {
        const glm::vec3& position = hand.joints[joint].pose.position;
        moves_[joint].close(position - std::exchange(places_[joint], position), position_noise * scale);
    }
    if (const glm::quat& turn = hand.joints[Joint::wrist].pose.orientation; has_turning_) {
        turning_.close(turn_between(std::exchange(turn_, turn), turn), angle_noise);
    }
}

void VelocityCheck::judge(Time now, float scale, FaultLog& log) const {
    constexpr float least_path = 0.05F;
    constexpr float least_angle = 0.5F;
    const auto seconds = static_cast<float>(to_seconds(now - started_));
    const auto raise = [&](Symptom symptom, Joint joint, const Account& account, float excess) {
        if (excess > 1) {
            log.raise(
                {symptom, {joint}, account.promised_path / seconds, account.moved_path / seconds, excess, started_});
        }
    };
    // Some runtimes give every joint the hand's velocity, so a finger counts only where the hand's is wrong too.
    const auto is_wrong = [&](Joint joint) { return moves_[joint].excess(least_path * scale) > 1; };
    if (std::ranges::any_of(std::array{Joint::wrist, Joint::palm},
                            [&](Joint joint) { return joints_.has(joint) && is_wrong(joint); })) {
        for (const Joint joint : joints_) {
            raise(Symptom::linear_velocity, joint, moves_[joint], moves_[joint].excess(least_path * scale));
        }
    } else if (has_turning_) {
        raise(Symptom::angular_velocity, Joint::wrist, turning_, turning_.excess(least_angle));
    }
}

void VelocityCheck::add(Time now, const Hand& hand, const Reading& reading, FaultLog& log) {
    const JointSample& wrist = hand.joints[Joint::wrist];
    if (wrist.velocity_flags == VelocityFlags{} && hand.joints[Joint::palm].velocity_flags == VelocityFlags{}) {
        interrupt();
        return;
    }
    is_running_ = is_running_ && now - last_ < stretch;
    JointSet joints;
    for (const Joint joint : reading.has_position & reading.tracked) {
        joints.add(joint, hand.joints[joint].velocity_flags.has(VelocityFlag::linear_valid));
    }
    joints_ = is_running_ ? joints_ & joints : joints;
    has_turning_ = (has_turning_ || !is_running_) && wrist.velocity_flags.has(VelocityFlag::angular_valid) &&
                   (reading.has_orientation & reading.tracked).has(Joint::wrist);
    if (!is_running_) {
        start(now, hand);
        return;
    }
    const auto seconds = static_cast<float>(to_seconds(now - std::exchange(last_, now)));
    for (const Joint joint : joints_) {
        moves_[joint].add(hand.joints[joint].linear_velocity, seconds);
    }
    turning_.add(wrist.angular_velocity, seconds);
    if (now - stretch_started_ >= stretch) {
        stretch_started_ = now;
        close_stretch(hand, reading.scale);
        if (now - started_ >= time_to_judge) {
            judge(now, reading.scale, log);
            start(now, hand);
        }
    }
}

} // namespace handscope
