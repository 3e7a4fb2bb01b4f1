#pragma once

#include "app/layer/tape.hpp"
#include "core/base/guarded.hpp"
#include "core/recording/recording.hpp"

#include <deque>

namespace handscope::attach {

struct ReplayOptions {
    std::shared_ptr<const Recording> recording;
    /// Shown in messages.
    std::string name;
    bool loop = false;
    /// One recorded frame for each of the program's frames, whatever its pace.
    bool lockstep = false;
    /// In place of the space that the recording names.
    std::optional<Space> space;
};

struct Transport {
    /// What the program gets now.
    Time position{};
    /// False until the program's first locate call.
    bool has_started = false;
    /// Past the end, so the program's hands are inactive.
    bool has_ended = false;
    bool is_paused = false;
    double speed = 1;
    std::optional<TimeSpan> loop;
};

/// Keeps the tape filled with what the program is to get. The controls never block, may be used from
/// any thread, and show in transport() at once.
class Replay {
public:
    static constexpr double slowest = 0.01;
    static constexpr double fastest = 100;

    /// Fills the tape, so that the program can start.
    Replay(ReplayOptions options, layer::Tape& tape, layer::ReplayClock& clock);

    /// A paused program gets the frame at the position again and again, with velocities of zero.
    void pause(bool is_paused);
    void seek(Time position);
    /// Has no effect in lockstep.
    void set_speed(double speed);
    void set_loop(std::optional<TimeSpan> range);
    Transport transport() const { return controls_.get().transport; }
    const std::shared_ptr<const Recording>& recording() const { return options_.recording; }

    /// Call often, from one thread. Returns whether there is more to write.
    bool feed();
    /// Whether a damaged part of the recording has been passed over. For the thread that feeds.
    bool has_met_damage() const { return has_met_damage_; }

private:
    using Tick = layer::Tick;

    struct Controls {
        Transport transport;
        bool has_changed = true;
        bool has_moved = true;
    };

    /// A cue on the tape: the recording is at `position` at the tick `from`.
    struct Mark {
        Tick from = 0;
        Time position{};
        bool is_end = false;
    };

    template <class Change>
    void change(Change apply);
    Time within_recording(Time time) const;
    Mark mark_at(Tick tick) const;
    void restart(Tick now);
    bool wants_more(Tick now) const;
    layer::Cue next_cue();

    ReplayOptions options_;
    layer::Tape& tape_;
    layer::ReplayClock& clock_;
    EnumArray<Space, layer::SpaceInfo> spaces_;
    Guarded<Controls> controls_;

    /// The rest belongs to the thread that feeds.
    Transport plan_;
    Cursor cursor_;
    /// Where the present pass began. Ticks are counted from here, so that rounding does not add up.
    Mark origin_;
    /// Where the next cue begins. Empty once the end is on the tape.
    std::optional<Mark> next_;
    Time last_interval_;
    bool has_met_damage_ = false;
    std::deque<Mark> marks_;
};

} // namespace handscope::attach
