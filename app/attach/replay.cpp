#include "app/attach/replay.hpp"

#include "app/attach/spaces.hpp"
#include "core/hand/anatomy.hpp"

namespace handscope::attach {

namespace {

using namespace std::chrono_literals;
using layer::Cue;

/// Cues that stay behind the program, which may ask about the recent past.
constexpr std::size_t history = 256;
constexpr int cues_a_feed = 256;
/// More than this between frames is a gap.
constexpr Time longest_interval = 100ms;
/// A program can ask for any time at all, and our sums must not overflow.
constexpr layer::Tick farthest = layer::Tick{1} << 60U;
/// A pause is written a few seconds ahead only, so that it ends if the inspector dies.
constexpr layer::Tick holds_ahead = 10;

layer::Tick hold_length(const ReplayOptions& options) {
    return options.lockstep ? 90 : Time{1s}.count();
}

layer::HandData to_data(const Hand& hand, float speed) {
    layer::HandData data{.is_active = hand.active ? 1U : 0U,
                         .source =
                             hand.data_source == DataSource::optical ? XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT
                             : hand.data_source == DataSource::controller ? XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT
                                                                          : 0};
    for (const Joint joint : all_joints) {
        const JointSample& sample = hand.joints[joint];
        // OpenXR has no unknown radius.
        data.joints[std::to_underlying(joint)] = {sample.flags.bits, layer::to_xr(sample.pose),
                                                  sample.reported_radius.value_or(anatomical_radius(joint))};
        data.velocities[std::to_underlying(joint)] = {sample.velocity_flags.bits,
                                                      layer::to_xr(sample.linear_velocity * speed),
                                                      layer::to_xr(sample.angular_velocity * speed)};
    }
    return data;
}

} // namespace

Replay::Replay(ReplayOptions options, layer::Tape& tape, layer::ReplayClock& clock)
    : options_{std::move(options)}, tape_{tape}, clock_{clock}, cursor_{options_.recording},
      last_interval_{Time{1s} / 90} {
    for (const Space space : enumerators<Space>()) {
        spaces_[space] = options_.space ? space_to_replay_in(*options_.space, {})
                                        : space_to_replay_in(space, recording()->details());
    }
    if (options_.lockstep) {
        clock_.count_frames();
    }
    if (options_.loop) {
        set_loop(TimeSpan{recording()->start(), recording()->end()});
    }
    seek(recording()->start());
    while (feed()) {
    }
}

template <class Change>
void Replay::change(Change apply) {
    controls_.with([&](Controls& controls) {
        const Transport before = controls.transport;
        apply(controls);
        const Transport& after = controls.transport;
        controls.has_changed = controls.has_changed || controls.has_moved || before.is_paused != after.is_paused ||
                               before.speed != after.speed || before.loop != after.loop;
    });
}

Time Replay::within_recording(Time time) const {
    return std::clamp(time, recording()->start(), recording()->end());
}

void Replay::pause(bool is_paused) {
    change([&](Controls& controls) { controls.transport.is_paused = is_paused; });
}

void Replay::seek(Time position) {
    change([&](Controls& controls) {
        controls.transport.position = within_recording(position);
        controls.transport.has_ended = false;
        controls.has_moved = true;
    });
}

void Replay::set_speed(double speed) {
    if (!options_.lockstep && !std::isnan(speed)) {
        change([&](Controls& controls) { controls.transport.speed = std::clamp(speed, slowest, fastest); });
    }
}

void Replay::set_loop(std::optional<TimeSpan> range) {
    if (range) {
        range = {within_recording(std::min(range->start, range->end)),
                 within_recording(std::max(range->start, range->end))};
    }
    change([&](Controls& controls) { controls.transport.loop = range; });
}

Replay::Mark Replay::mark_at(Tick tick) const {
    const auto after = std::ranges::upper_bound(marks_, tick, {}, &Mark::from);
    Mark mark = after == marks_.begin() ? *after : *(after - 1);
    if (!plan_.is_paused && !options_.lockstep && tick > mark.from) {
        const double played =
            std::min(to_seconds(Time{tick - mark.from}) * plan_.speed, to_seconds(recording()->end() - mark.position));
        mark.position = within_recording(mark.position + from_seconds(played));
    }
    return mark;
}

bool Replay::feed() {
    const bool has_started = clock_.has_started();
    const Tick now = std::clamp(clock_.latest(), -farthest, farthest);
    const bool has_changed = controls_.with([&](Controls& controls) {
        controls.transport.has_started = has_started;
        if (!std::exchange(controls.has_moved, false)) {
            const Mark mark = mark_at(now);
            controls.transport.position = mark.position;
            controls.transport.has_ended = mark.is_end;
        }
        if (controls.has_changed) {
            plan_ = controls.transport;
        }
        return std::exchange(controls.has_changed, false);
    });
    if (has_changed) {
        restart(now);
    }
    for (int count = 0; count < cues_a_feed; ++count) {
        if (marks_.size() > history && marks_[history].from <= now) {
            marks_.pop_front();
            tape_.drop_oldest();
        }
        if (!wants_more(now)) {
            return false;
        }
        tape_.append(next_cue());
    }
    return true;
}

void Replay::restart(Tick now) {
    const bool is_past_loop = plan_.loop && !plan_.is_paused && (plan_.has_ended || plan_.position > plan_.loop->end);
    origin_ = {now, is_past_loop ? plan_.loop->start : plan_.position, plan_.has_ended && !is_past_loop};
    cursor_.seek(origin_.position);
    next_ = origin_;
    marks_.clear();
    Cue first = next_cue();
    first.from = Cue::always;
    tape_.replace_all(first);
}

bool Replay::wants_more(Tick now) const {
    return next_ && marks_.size() < layer::Tape::most_cues &&
           (!plan_.is_paused || next_->from - holds_ahead * hold_length(options_) < now);
}

Cue Replay::next_cue() {
    const Mark mark = marks_.emplace_back(*next_);
    Cue cue{mark.from, Cue::forever};
    if (mark.is_end) {
        next_.reset();
        return cue;
    }
    const Frame& frame = cursor_.frame();
    const Time time = frame.time;
    cue.space = spaces_[frame.space];
    for (const Side side : both_sides) {
        cue.hands[side] = to_data(frame.hands[side], plan_.is_paused ? 0 : static_cast<float>(plan_.speed));
    }
    const auto tick_of = [&](Time position) {
        const auto since = static_cast<double>((position - origin_.position).count());
        return options_.lockstep ? mark.from + 1 : origin_.from + std::llround(std::min(since / plan_.speed, 1e18));
    };
    if (plan_.is_paused) {
        next_ = {mark.from + hold_length(options_), mark.position};
    } else if (cursor_.next(plan_.loop ? plan_.loop->end : Time::max())) {
        const Time following = cursor_.frame().time;
        has_met_damage_ = has_met_damage_ || (following - time > longest_interval &&
                                              recording()->chunk_at(following) > recording()->chunk_at(time) + 1);
        last_interval_ = std::clamp<Time>(following - time, 1ms, longest_interval);
        next_ = {tick_of(following), following};
    } else {
        // The last frame lasts as long as the one before it.
        const Tick end = tick_of(std::max(time, mark.position) + last_interval_);
        next_ = origin_ = plan_.loop ? Mark{end, plan_.loop->start} : Mark{end, recording()->end(), true};
        cursor_.seek(origin_.position);
    }
    cue.until = next_->from;
    return cue;
}

} // namespace handscope::attach
