#pragma once

#include "app/layer/sample.hpp"

#include <algorithm>
#include <atomic>
#include <limits>

namespace handscope::layer {

/// The game's progress since its first locate call: nanoseconds of the times that it asks for, or in
/// lockstep its frames. Replay depends on nothing else, which makes it repeatable.
using Tick = std::int64_t;

class ReplayClock {
public:
    void count_frames() { counts_frames_ = 1; }

    /// `time` is positive.
    Tick tick(Side side, XrTime time) {
        const Tick now = counts_frames_ != 0 ? frame_of(side, time) : since_first(time);
        latest_ = now;
        has_started_ = 1;
        return now;
    }

    bool has_started() const { return has_started_ != 0; }
    Tick latest() const { return latest_; }

private:
    Tick since_first(XrTime time) {
        XrTime first = 0;
        return first_time_.compare_exchange_strong(first, time) ? 0 : time - first;
    }

    /// A hand moves on when it is located at a later time. One that was left out for a while catches up.
    Tick frame_of(Side side, XrTime time) {
        const Progress& other = hands_[opposite(side)];
        Progress& own = hands_[side];
        if (XrTime last = own.time; time > last && own.time.compare_exchange_strong(last, time)) {
            const Tick next = own.frames + 1;
            own.frames = next >= other.frames ? next : other.frames + (time > other.time ? 1 : 0);
        }
        return std::max<Tick>(own.frames - 1, 0);
    }

    struct Progress {
        std::atomic<XrTime> time;
        std::atomic<Tick> frames;
    };

    std::atomic<std::uint32_t> counts_frames_;
    std::atomic<std::uint32_t> has_started_;
    std::atomic<XrTime> first_time_;
    std::atomic<Tick> latest_;
    PerSide<Progress> hands_;
};

/// What the game is to get from one tick until another.
struct Cue {
    static constexpr Tick always = std::numeric_limits<Tick>::min();
    static constexpr Tick forever = std::numeric_limits<Tick>::max();

    Tick from;
    Tick until;
    /// The reference space that the hands are in. With any other they are handed over as they are.
    SpaceInfo space;
    PerSide<HandData> hands;
};

/// The next stretch of a replay. The inspector writes well ahead of the game, which only looks things up.
class Tape {
public:
    static constexpr std::uint32_t length = 4096;
    /// The rest is slack, so that a cue is not overwritten while a reader copies it.
    static constexpr std::uint32_t most_cues = length - 256;

    /// False where the tape does not reach.
    bool read(Tick tick, Side side, HandData& hand, SpaceInfo& space) const {
        for (int attempt = 0; attempt < 3; ++attempt) {
            const Window window = window_;
            std::uint32_t found = window.begin;
            for (std::uint32_t count = window.size(); count > 1; count -= count / 2) {
                found += at(found + count / 2).from <= tick ? count / 2 : 0;
            }
            const Cue& cue = at(found);
            const bool is_covered = window.size() > 0 && cue.from <= tick && tick < cue.until;
            hand = cue.hands[side];
            space = cue.space;
            std::atomic_thread_fence(std::memory_order_acquire);
            if (window_.load().end - window.begin < length) {
                return is_covered;
            }
        }
        return false;
    }

    // Only the inspector, from one thread, calls the functions below.

    std::uint32_t size() const { return window_.load().size(); }

    /// `cue` starts where the last one ends, and size() is below most_cues.
    void append(const Cue& cue) {
        const Window window = window_;
        cues_[window.end % length] = cue;
        window_ = {window.begin, window.end + 1};
    }

    void replace_all(const Cue& cue) {
        const std::uint32_t end = window_.load().end;
        cues_[end % length] = cue;
        window_ = {end, end + 1};
    }

    void drop_oldest() {
        const Window window = window_;
        window_ = {window.begin + 1, window.end};
    }

private:
    struct alignas(8) Window {
        std::uint32_t size() const { return end - begin; }

        std::uint32_t begin;
        std::uint32_t end;
    };
    static_assert(std::atomic<Window>::is_always_lock_free);

    const Cue& at(std::uint32_t index) const { return cues_[index % length]; }

    std::atomic<Window> window_;
    std::array<Cue, length> cues_;
};

} // namespace handscope::layer
