#include "core/health/freshness.hpp"

#include <algorithm>

namespace handscope {

namespace {

using namespace std::chrono_literals;

constexpr Time longest_stillness = 500ms;
/// For a whole hand that was new in every frame until then.
constexpr Time longest_stall_of_a_hand = 150ms;
constexpr int most_repeats_in_a_stall = 4;
/// A tracker at 60 Hz is usual under any display.
constexpr float slowest_usual_rate_hz = 58.5F;
constexpr float least_share_of_frames = 0.58F;
constexpr Time time_to_measure_a_rate = 800ms;

} // namespace

void FreshnessCheck::check_joints(Time now, JointSet repeated, const Reading& reading, FaultLog& log) {
    // Poses that are relative to the wrist leave the rigid part of the hand where it is.
    const bool is_pinned = reading.positions[Joint::wrist] == glm::vec3{0} && repeated != reading.has_position;
    const JointSet rigid = is_pinned ? metacarpals | knuckles | ~digit_joints : JointSet{};
    const JointSet has_pose = reading.has_position & reading.tracked & ~reading.derived & ~rigid;
    const JointSet still = repeated & has_pose & std::exchange(was_tracked_, has_pose);
    JointSet frozen;
    Time since = now;
    for (const Joint joint : all_joints) {
        if (!still.has(joint)) {
            unchanged_since_[joint] = now;
        } else if (now - unchanged_since_[joint] >= longest_stillness) {
            frozen.add(joint);
            since = std::min(since, unchanged_since_[joint]);
        }
    }
    if (!frozen.empty()) {
        log.raise({.symptom = Symptom::frozen, .joints = frozen, .since = since});
    }
}

/// Called for each new pose, with the repeats that came before it.
void FreshnessCheck::check_rate(Time now, FaultLog& log) {
    if (now - updated_at_ >= longest_stillness || fresh_frames_ > 3) {
        slow_.reset();
    } else if (!slow_ && repeats_ > 0) {
        // The first wait may be only part of one.
        slow_ = {updated_at_, now};
    } else if (slow_) {
        ++slow_->updates;
        slow_->frames += repeats_ + 1;
        if (const auto seconds = static_cast<float>(to_seconds(now - slow_->counted_from));
            now - slow_->counted_from >= time_to_measure_a_rate && slow_->updates > 1) {
            const float rate = static_cast<float>(slow_->updates) / seconds;
            const float frame_rate = static_cast<float>(slow_->frames) / seconds;
            const bool is_slow = rate < slowest_usual_rate_hz && rate < least_share_of_frames * frame_rate;
            slow_ = {is_slow ? slow_->since : now, now};
            if (is_slow) {
                slow_->found = {Symptom::slow_updates, JointSet::all(), rate, frame_rate,
                                frame_rate / rate,     slow_->since};
            }
        }
        if (slow_->found && repeats_ > 0) {
            log.raise(*slow_->found);
        }
    }
}

void FreshnessCheck::check_whole_hand(Time now, bool is_repeated, const Reading& reading, FaultLog& log) {
    if (is_repeated) {
        if (++repeats_ > most_repeats_in_a_stall && fresh_frames_ > 3 && now - updated_at_ >= longest_stall_of_a_hand &&
            !was_tracked_.empty()) {
            log.raise({.symptom = Symptom::frozen, .joints = was_tracked_, .since = updated_at_});
        }
        return;
    }
    fresh_frames_ = reading.has_position.empty() ? 0 : repeats_ > 0 ? 1 : std::min(fresh_frames_ + 1, 100);
    if (reading.has_position.empty()) {
        slow_.reset();
    }
    check_rate(now, log);
    updated_at_ = now;
    repeats_ = 0;
}

void FreshnessCheck::check_fingers(Time now, const Reading& reading, FaultLog& log) {
    // In metres: below any tracker's trembling, and above the rounding of a pose that is moved as a whole.
    constexpr float least_change = 0.00015F;
    constexpr float least_travel = 0.02F;
    constexpr JointSet needed = tips | JointSet{Joint::wrist};
    if (!was_tracked_.has_all(needed)) {
        grip_.reset();
        return;
    }
    Grip grip{.since = now, .place = reading.positions[Joint::wrist]};
    glm::vec3 before = grip.place;
    for (std::size_t index = 0; const Joint tip : tips) {
        if (index > 0) {
            grip.distances[index++] = glm::distance(reading.positions[tip], before);
        }
        grip.distances[index++] = glm::distance(before = reading.positions[tip], grip.place);
    }
    const auto is_same = [&](float a, float b) { return std::abs(a - b) < least_change * reading.scale; };
    if (!grip_ || !std::ranges::equal(grip.distances, grip_->distances, is_same)) {
        grip_ = grip;
        return;
    }
    grip_->has_moved = grip_->has_moved || glm::distance(grip.place, grip_->place) > least_travel * reading.scale;
    if (grip_->has_moved && now - grip_->since >= longest_stillness) {
        log.raise({.symptom = Symptom::stale_fingers, .joints = digit_joints & was_tracked_, .since = grip_->since});
    }
}

JointSet FreshnessCheck::check(Time now, const Hand& hand, const Reading& reading, FaultLog& log) {
    JointSet repeated;
    for (const Joint joint : all_joints) {
        const Pose& pose = hand.joints[joint].pose;
        repeated.add(joint, pose == poses_[joint]);
        poses_[joint] = pose;
    }
    repeated = repeated & std::exchange(had_pose_, reading.has_position) & reading.has_position;
    const bool is_repeated = !repeated.empty() && repeated == reading.has_position;
    check_joints(now, repeated, reading, log);
    // A hand that comes back from a stall has moved, but its fingers were not stale by themselves.
    if (hand.data_source == DataSource::controller || repeats_ > most_repeats_in_a_stall) {
        grip_.reset();
    } else if (!is_repeated) {
        check_fingers(now, reading, log);
    }
    check_whole_hand(now, is_repeated, reading, log);
    return repeated;
}

} // namespace handscope
