#include "core/playback/strips.hpp"

#include <algorithm>

namespace handscope {

namespace {

/// Nothing is known of a longer wait between frames, so the strips are blank there.
constexpr Time longest_step = std::chrono::milliseconds{250};

Grade grade_of(const Hand& hand, const ValidParts& valid, Joint joint) {
    const Flags flags = hand.joints[joint].flags;
    if (!hand.active) {
        return flags == Flags{} ? Grade::absent : Grade::invalid;
    }
    if (!valid.poses().has(joint)) {
        return Grade::invalid;
    }
    return flags == fully_tracked ? Grade::tracked : Grade::estimate;
}

const TimeSpan* last_begun(std::span<const TimeSpan> spans, Time time) {
    const auto later = std::ranges::upper_bound(spans, time, {}, &TimeSpan::start);
    return later == spans.begin() ? nullptr : &*std::prev(later);
}

} // namespace

HandState state_of(const Hand& hand) {
    if (!hand.active) {
        return HandState::inactive;
    }
    if (const JointSet poses = valid_parts(hand).poses(); poses != JointSet::all()) {
        return poses.empty() ? HandState::no_valid_joints : HandState::partly_valid;
    }
    const auto is_tracked = [](const JointSample& joint) { return joint.flags == fully_tracked; };
    return std::ranges::all_of(hand.joints, is_tracked) ? HandState::tracked : HandState::partly_estimated;
}

GradedFrame grade(const Frame& frame) {
    GradedFrame graded{frame.time};
    for (const Side side : both_sides) {
        const Hand& hand = frame.hands[side];
        const ValidParts valid = graded.valid[side] = valid_parts(hand);
        Grade worst = Grade::tracked;
        for (const Joint joint : all_joints) {
            const Grade own = grade_of(hand, valid, joint);
            graded.grades[StripId::of(side, joint).index] = own;
            worst = std::max(worst, own);
        }
        graded.grades[StripId::of(side).index] = worst;
    }
    graded.grades[StripId::focus().index] = frame.focused ? Grade::tracked : Grade::absent;
    return graded;
}

void Strips::add(const GradedFrame& frame) {
    const bool continues = last_ && frame.time - last_->time <= longest_step;
    if (!continues || frame.grades != last_->grades) {
        for (std::size_t strip = 0; strip < StripId::count; ++strip) {
            if (continues && frame.grades[strip] == last_->grades[strip]) {
                continue;
            }
            if (last_) {
                spans_[strip][last_->grades[strip]].back().end = continues ? frame.time : last_->time + Time{1};
            }
            spans_[strip][frame.grades[strip]].push_back({frame.time, Time::max()});
        }
    }
    last_ = frame;
}

void Strips::drop_before(Time time) {
    for (auto& strip : spans_) {
        for (std::vector<TimeSpan>& spans : strip) {
            std::erase_if(spans, [&](const TimeSpan& span) { return span.end < time; });
        }
    }
}

std::optional<Grade> Strips::grade_at(StripId strip, Time time) const {
    for (const Grade each : all_grades) {
        if (const TimeSpan* span = last_begun(spans(strip, each), time);
            span != nullptr && time < span->end && time <= reach()) {
            return each;
        }
    }
    return std::nullopt;
}

} // namespace handscope
