#include "core/recording/frame_assembler.hpp"

#include "core/base/error.hpp"

#include <algorithm>

namespace handscope {

namespace {

using namespace std::chrono_literals;

constexpr std::size_t steps_to_measure = 24;
constexpr std::size_t most_stamps_ahead = 2 * joint_count * (steps_to_measure + 1);
/// Of the period. It is over a half, since two hands may take turns.
constexpr double widest_gap_in_a_frame = 0.6;
/// A logger can stall this long in the middle of a hand's rows.
constexpr Time longest_stall = 100ms;

bool overlap(const PerSide<std::bitset<joint_count>>& a, const PerSide<std::bitset<joint_count>>& b) {
    return std::ranges::any_of(both_sides, [&](Side side) { return (a[side] & b[side]).any(); });
}

/// Whether each joint that both have is the same in both.
bool agree(const StampedRows& a, const StampedRows& b) {
    return std::ranges::all_of(both_sides, [&](Side side) {
        const auto shared = a.joints[side] & b.joints[side];
        return std::ranges::all_of(all_joints, [&](Joint joint) {
            return !shared[std::to_underlying(joint)] ||
                   a.frame.hands[side].joints[joint] == b.frame.hands[side].joints[joint];
        });
    });
}

template <class Value>
void take_if_given(Value& value, const Value& given) {
    if (given != Value{}) {
        value = given;
    }
}

void join(StampedRows& whole, const StampedRows& rows) {
    take_if_given(whole.focused, rows.focused);
    take_if_given(whole.frame.origin, rows.frame.origin);
    take_if_given(whole.frame.space, rows.frame.space);
    take_if_given(whole.frame.head, rows.frame.head);
    for (const Side side : both_sides) {
        Hand& hand = whole.frame.hands[side];
        const Hand& given = rows.frame.hands[side];
        take_if_given(whole.anchors[side], rows.anchors[side]);
        take_if_given(whole.active[side], rows.active[side]);
        take_if_given(hand.data_source, given.data_source);
        take_if_given(hand.interaction_pinch, given.interaction_pinch);
        take_if_given(hand.aim_pinch, given.aim_pinch);
        whole.joints[side] |= rows.joints[side];
        for (const Joint joint : all_joints) {
            if (rows.joints[side][std::to_underlying(joint)]) {
                hand.joints[joint] = given.joints[joint];
            }
        }
    }
    whole.last_row = rows.last_row;
}

} // namespace

FrameAssembler::FrameAssembler(Log log) : log_{std::move(log)} {
    const Pace pace = measure_pace();
    try {
        unit_ = infer_time_unit(log_.time, pace);
    } catch (const Error& error) {
        throw UnclearLog{fmt::format("{}: {}", log_.name, error.what())};
    }
    period_ = to_time(pace.step, unit_).value_or(Time{});
}

/// A frame has each joint once, so the step to the next frame is the step to where a joint comes again.
Pace FrameAssembler::measure_pace() {
    std::vector<double> steps;
    Pace pace;
    PerSide<std::bitset<joint_count>> seen;
    std::optional<double> frame_stamp;
    while (steps.size() < steps_to_measure && ahead_.size() < most_stamps_ahead && read_more()) {
        const StampedRows& rows = *ahead_.back();
        if (frame_stamp && overlap(seen, rows.joints)) {
            if (rows.stamp > *frame_stamp) {
                steps.push_back(rows.stamp - *frame_stamp);
            } else if (!log_.has_whole_frames && rows.stamp == *frame_stamp && !agree(*ahead_.end()[-2], rows)) {
                ++pace.ties;
            }
            seen = {};
            frame_stamp.reset();
        }
        frame_stamp = frame_stamp.value_or(rows.stamp);
        for (const Side side : both_sides) {
            seen[side] |= rows.joints[side];
        }
    }
    std::ranges::sort(steps);
    pace.step = steps.empty() ? 0 : steps[steps.size() / 2];
    pace.steps = steps.size();
    pace.first_stamp = ahead_.empty() ? 0 : ahead_.front()->stamp;
    return pace;
}

bool FrameAssembler::read_more() {
    if (has_ended_) {
        return false;
    }
    Rows rows;
    if (spares_.empty()) {
        rows = std::make_unique<StampedRows>();
    } else {
        rows = std::move(spares_.back());
        spares_.pop_back();
        // Copying is faster than setting each member.
        static const StampedRows blank;
        *rows = blank;
    }
    has_ended_ = !log_.read(*rows);
    if (has_ended_) {
        return false;
    }
    for (const auto& [side, joint] : {rows->first_row, rows->last_row}) {
        if (places_[side][joint] == 0) {
            places_[side][joint] = ++joints_placed_;
        }
    }
    ahead_.push_back(std::move(rows));
    return true;
}

FrameAssembler::Rows FrameAssembler::take() {
    Rows rows = std::move(ahead_.front());
    ahead_.pop_front();
    return rows;
}

Time FrameAssembler::time_of(const StampedRows& rows) const {
    const auto time = to_time(rows.stamp, unit_);
    if (!time) {
        fail("{}: {} {}: {} is too large for a time in {}", log_.name, log_.line_word, rows.line, rows.stamp,
             time_unit_titles[unit_]);
    }
    return *time;
}

bool FrameAssembler::continues_frame(const StampedRows& rows, Time gap) const {
    if (log_.has_whole_frames || overlap(frame_->joints, rows.joints)) {
        return false;
    }
    const auto [side, joint] = rows.first_row;
    const auto [last_side, last_joint] = frame_->last_row;
    const bool continues_hand = side == last_side && places_[side][joint] > places_[side][last_joint];
    return abs(gap) <= widest_gap_in_a_frame * period_ || (continues_hand && gap >= Time{} && gap <= longest_stall);
}

StampedRows* FrameAssembler::next() {
    if (peek() == nullptr) {
        return nullptr;
    }
    const Time time = time_of(*peek());
    if (frame_) {
        if (time < time_of(*frame_)) {
            fail("{}: {} {}: time goes back from {} to {}; sort the rows by time", log_.name, log_.line_word,
                 peek()->line, frame_->stamp, peek()->stamp);
        }
        spares_.push_back(std::move(frame_));
    }
    frame_ = take();
    frame_->frame.time = time;
    for (Time latest = time; peek() != nullptr;) {
        const Time next = time_of(*peek());
        if (!continues_frame(*peek(), next - latest)) {
            if (log_.has_whole_frames || next < time || next > latest || !agree(*frame_, *peek())) {
                break;
            }
            has_dropped_repeats_ = true;
        }
        latest = std::max(latest, next);
        join(*frame_, *spares_.emplace_back(take()));
    }
    return frame_.get();
}

} // namespace handscope
