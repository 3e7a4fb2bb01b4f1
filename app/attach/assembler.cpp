#include "app/attach/assembler.hpp"

#include "app/attach/spaces.hpp"

namespace handscope::attach {

namespace {

using namespace std::chrono_literals;
using layer::SpaceInfo;

/// Programs that read the clock for each hand ask for times that differ a little.
constexpr Time same_moment = 2ms;
constexpr Time kept_for = 100ms;
/// An instance that is silent for this long gives way to another.
constexpr Time patience = 250ms;
/// A step back by more than this is another clock, and not another question about the same moments.
constexpr Time new_clock = 1s;
constexpr Time latest_time = std::chrono::hours{24 * 365 * 100};

Hand to_hand(const layer::HandData& data) {
    Hand hand{.active = data.is_active != XR_FALSE, .data_source = xr::data_source_of(data.source)};
    if (data.has_aim_pinch != XR_FALSE) {
        hand.aim_pinch = data.aim_pinch;
    }
    for (std::size_t joint = 0; joint < joint_count; ++joint) {

        const auto velocity = data.has_velocities != XR_FALSE ? data.velocities[joint] : XrHandJointVelocityEXT{};
        hand.joints[all_joints[joint]] = xr::from_xr(data.joints[joint], velocity);
    }
    return hand;
}

} // namespace

void Assembler::add(const layer::Sample& sample) {
    const bool is_head = sample.subject == layer::Subject::head;
    if (sample.time <= 0 || Time{sample.time} > latest_time) {
        other_samples_ += is_head ? 0 : 1;
    } else if (is_head) {
        if (sample.instance == instance_) {
            const XrHandJointLocationEXT& head = sample.hand.joints.front();
            head_ = {Time{sample.time}, sample.space, xr::from_xr(head.pose, head.locationFlags)};
        }
    } else if (follows(sample)) {
        add_hand(sample.subject == layer::Subject::left ? Side::left : Side::right, sample);
    } else {
        ++other_samples_;
    }
}

bool Assembler::follows(const layer::Sample& sample) {
    const Time time{sample.time};
    if (sample.instance != instance_) {
        if (instance_ && !is_destroyed_(*instance_) && abs(time - last_heard_) < patience) {
            return false;
        }
        flush();
        instance_ = sample.instance;
        hands_ = {};
        head_.reset();
    }
    last_heard_ = time;
    return true;
}

void Assembler::add_hand(Side side, const layer::Sample& sample) {
    const Answer<Hand> answer{Time{sample.time}, sample.space, to_hand(sample.hand)};
    if (const auto& before = hands_[side]) {
        if (before->space != answer.space && abs(answer.time - before->time) <= same_moment) {
            ++other_samples_;
            return;
        }
        if (before->time == answer.time && before->value == answer.value) {
            return;
        }
    }
    const bool completes = waiting_ == opposite(side) && abs(answer.time - hands_[*waiting_]->time) <= same_moment;
    if (!completes) {
        flush();
        waiting_ = side;
    }
    hands_[side] = answer;
    is_focused_ = sample.is_focused != XR_FALSE;
    if (completes) {
        flush();
    }
}

void Assembler::flush() {
    if (!waiting_) {
        return;
    }
    const Side side = *std::exchange(waiting_, std::nullopt);
    const Answer<Hand>& first = *hands_[side];
    Frame frame{
        .time = first.time + clock_shift_, .focused = is_focused_, .origin = origin_, .space = to_space(first.space)};
    frame.hands[side] = first.value;
    if (const auto& other = hands_[opposite(side)]; other && abs(other->time - first.time) <= kept_for) {
        frame.hands[opposite(side)] = other->value;
        if (other->space != first.space) {
            frame.space = Space::other;
            other_space_ = SpaceInfo{};
        }
    }
    if (frame.space == Space::other) {
        other_space_ = other_space_.value_or(first.space) == first.space ? first.space : SpaceInfo{};
    }
    if (head_ && head_->space == first.space && abs(head_->time - first.time) <= kept_for) {
        frame.head = head_->value;
    }
    if (last_frame_ && frame.time <= *last_frame_) {
        const Time placed = *last_frame_ + 1us;
        if (placed - frame.time > new_clock && placed < latest_time) {
            clock_shift_ += placed - frame.time;
        }
        frame.time = placed;
        ++retimed_frames_;
    }
    last_frame_ = frame.time;
    sink_(frame);
}

std::string Assembler::space() const {
    const auto& [left, right] = hands_.values;
    if (left && right && left->space != right->space && abs(left->time - right->time) <= kept_for) {
        return fmt::format("left: {}; right: {}", in_words(left->space), in_words(right->space));
    }
    const auto& latest = !right || (left && left->time > right->time) ? left : right;
    return latest ? in_words(latest->space) : "";
}

} // namespace handscope::attach
