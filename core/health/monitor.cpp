#include "core/health/monitor.hpp"

namespace handscope {

namespace {

void count(const Reading& reading, std::int64_t weight, HandStatistics& statistics) {
    statistics.active_ns += weight;
    for (const Joint joint : reading.tracked) {
        statistics.joints[joint].tracked_ns += weight;
    }
    for (const Joint joint : reading.has_length & ~reading.derived_bones) {
        JointStatistics& bone = statistics.joints[joint];
        const float length = reading.lengths[joint];
        bone.length_sum += length;
        ++bone.length_count;
        bone.shortest = std::min(bone.shortest, length);
        bone.longest = std::max(bone.longest, length);
    }
}

} // namespace

void HealthMonitor::add(const Frame& frame) {
    if (statistics_.frames++ == 0) {
        first_ = last_ = frame.time;
    }
    const Time step = frame.time - std::exchange(last_, frame.time);
    shared_log_.begin_frame(frame.time, true);
    for (const Side side : both_sides) {
        hands_[side].log.begin_frame(frame.time, frame.hands[side].active);
    }
    // Nothing is known of a gap, so it counts for neither side of a share.
    const std::int64_t weight =
        std::clamp<std::int64_t>(step.count(), 1, period_ > 0 ? from_seconds(4 * period_).count() + 1 : 100'000'000);
    check_pace(frame, step);
    statistics_.duration = last_ - first_;
    statistics_.counted_ns += weight;
    for (const Side side : both_sides) {
        check_hand(frame, side, weight);
    }
}

void HealthMonitor::check_pace(const Frame& frame, Time step) {
    const double seconds = to_seconds(step);
    if (period_ == 0) {
        period_ = std::min(seconds, 1.0);
        return;
    }
    if (seconds > 2.5 * period_ && seconds > period_ + 0.03) {
        const auto is_involved = [&](Side side) { return hands_[side].was_active || frame.hands[side].active; };
        const bool concerns_both = is_involved(Side::left) == is_involved(Side::right);
        FaultLog& log = concerns_both ? shared_log_ : hands_[is_involved(Side::left) ? Side::left : Side::right].log;
        log.raise({Symptom::frame_gap,
                   {},
                   static_cast<float>(1000 * seconds),
                   static_cast<float>(1000 * period_),
                   static_cast<float>(seconds / period_),
                   frame.time - step});
    }
    // It follows a change of rate within a few frames, and a single gap hardly moves it.
    period_ += (std::min(seconds, std::max(2 * period_, 0.02)) - period_) / 8;
}

void HealthMonitor::check_hand(const Frame& frame, Side side, std::int64_t weight) {
    Watch& watch = hands_[side];
    const JointSet swapped_before = watch.swaps.swapped();
    const Hand* mended =
        watch.swaps.check(frame.time, frame.hands[side], unrecorded_, watch.stale, watch.reading.scale, watch.log);
    const Hand& hand = mended != nullptr ? *mended : frame.hands[side];
    read_hand(hand, frame.focused, unrecorded_, watch.reading, watch.log);
    watch.reading.has_orientation = watch.reading.has_orientation & ~watch.swaps.swapped();
    if (watch.swaps.swapped() != swapped_before) {
        watch.shape.forget_lengths();
    }
    // The frame in which the hand is back ends the loss, so that it lasts as long as the hand was gone.
    if (watch.was_ever_active && !(hand.active && watch.was_active)) {
        watch.loss = watch.was_active ? Fault{frame.focused ? Symptom::hand_lost : Symptom::focus_lost, JointSet::all()}
                                      : watch.loss;
        watch.log.raise(*watch.loss);
        watch.shape.forget_lengths();
    }
    watch.was_active = hand.active;
    watch.was_ever_active = watch.was_ever_active || hand.active;

    const JointSet repeated = watch.freshness.check(frame.time, hand, watch.reading, watch.log);
    watch.stale = repeated.has_all(knuckles) ? JointSet{} : repeated;
    if (!watch.motion.check(frame, watch.reading, watch.log)) {
        watch.jitter.interrupt();
        watch.velocities.interrupt();
        watch.head_coupling.interrupt();
    }
    if (hand.active) {
        watch.shape.check(hand, watch.reading, watch.stale, watch.log);
        if (repeated != watch.reading.has_position) {
            watch.jitter.add(frame.time, watch.reading, statistics_.hands[side], watch.log);
            watch.velocities.add(frame.time, hand, watch.reading, watch.log);
            watch.head_coupling.add(frame, watch.reading, watch.log);
        }
        count(watch.reading, weight, statistics_.hands[side]);
    }
}

HealthReport HealthMonitor::report() const {
    HealthReport report{.statistics = statistics_};
    if (statistics_.frames > 0 && std::ranges::none_of(hands_, &Watch::was_ever_active)) {
        report.findings.push_back({FaultCode::no_hands,
                                   {},
                                   {},
                                   {{first_, last_}},
                                   describe({Symptom::no_hands}, {}) + '.',
                                   remedy_for({Symptom::no_hands})});
    }
    shared_log_.add_findings({}, report.findings);
    for (const Side side : both_sides) {
        hands_[side].log.add_findings(side, report.findings);
    }
    return report;
}

} // namespace handscope
