#include "app/timeline/strips.hpp"

#include <algorithm>

namespace handscope {

namespace {

/// Nothing is known of a longer wait between frames, so the strips are blank there.
constexpr Time longest_step = std::chrono::milliseconds{250};

Grade grade_of(const JointSample& joint) {
    // As valid_pose() decides, without the cost of normalising.
    const bool has_pose = joint.position() && joint.flags.has(Flag::orientation_valid) &&
                          std::isnormal(glm::dot(joint.pose.orientation, joint.pose.orientation));
    return !has_pose ? Grade::invalid : joint.flags == fully_tracked ? Grade::tracked : Grade::estimate;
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
    const auto count = [&](Grade wanted) {
        return static_cast<std::size_t>(std::ranges::count(hand.joints, wanted, grade_of));
    };
    if (const std::size_t invalid = count(Grade::invalid); invalid > 0) {
        return invalid == joint_count ? HandState::no_valid_joints : HandState::partly_valid;
    }
    return count(Grade::estimate) > 0 ? HandState::partly_estimated : HandState::tracked;
}

GradedFrame grade(const Frame& frame) {
    GradedFrame graded{frame.time};
    for (const Side side : both_sides) {
        const Hand& hand = frame.hands[side];
        Grade worst = Grade::tracked;
        for (const Joint joint : all_joints) {
            const JointSample& sample = hand.joints[joint];
            const Grade own = hand.active ? grade_of(sample) : sample.flags == Flags{} ? Grade::absent : Grade::invalid;
            graded.grades[Lane::of(side, joint).index] = own;
            worst = std::max(worst, own);
        }
        graded.grades[Lane::of(side).index] = worst;
    }
    graded.grades[Lane::focus().index] = frame.focused ? Grade::tracked : Grade::absent;
    return graded;
}

void Strips::add(const GradedFrame& frame) {
    const bool continues = last_ && frame.time - last_->time <= longest_step;
    if (!continues || frame.grades != last_->grades) {
        for (std::size_t lane = 0; lane < Lane::count; ++lane) {
            if (continues && frame.grades[lane] == last_->grades[lane]) {
                continue;
            }
            if (last_) {
                spans_[lane][last_->grades[lane]].back().end = continues ? frame.time : last_->time + Time{1};
            }
            spans_[lane][frame.grades[lane]].push_back({frame.time, Time::max()});
        }
    }
    last_ = frame;
}

void Strips::drop_before(Time time) {
    for (auto& lane : spans_) {
        for (std::vector<TimeSpan>& spans : lane) {
            std::erase_if(spans, [&](const TimeSpan& span) { return span.end < time; });
        }
    }
}

std::optional<Grade> Strips::grade_at(Lane lane, Time time) const {
    for (const Grade each : all_grades) {
        if (const TimeSpan* span = last_begun(spans(lane, each), time);
            span != nullptr && time < span->end && time <= reach()) {
            return each;
        }
    }
    return std::nullopt;
}

std::optional<Time> Strips::lost_since(Side side, Joint joint, Time time) const {
    std::optional<Time> end;
    for (const Grade each : {Grade::tracked, Grade::estimate}) {
        if (const TimeSpan* span = last_begun(spans(Lane::of(side, joint), each), time)) {
            end = std::max(end.value_or(span->end), span->end);
        }
    }
    return end <= time ? end : std::nullopt;
}

} // namespace handscope
