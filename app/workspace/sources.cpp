#include "app/workspace/sources.hpp"

namespace handscope {

using namespace std::chrono_literals;

Sources::Sources(LiveFactory make_live, FrameSink sink, std::function<void()> restart)
    : make_live_{std::move(make_live)}, sink_{std::move(sink)}, restart_{std::move(restart)} {}

void Sources::choose(SourceKind kind) {
    if (kind == SourceKind::recording && !playback_) {
        return;
    }
    before_wiggle_ = kind_ == SourceKind::wiggle ? before_wiggle_ : kind_;
    kind_ = kind;
    awaits_live_ = false;
    if (kind == SourceKind::live && !live_) {
        live_ = make_live_();
    }
    if (!replay()) {
        restart_();
    }
}

void Sources::prefer_live() {
    live_ = make_live_();
    awaits_live_ = true;
}

void Sources::open(std::string name, Recording recording) {
    recording_name_ = std::move(name);
    playback_.emplace(std::move(recording));
    paused_ = false;
    choose(SourceKind::recording);
}

void Sources::advance(Time elapsed) {
    if (live_) {
        live_status_ = live_->status();
        if (awaits_live_ && live_status_.running) {
            choose(SourceKind::live);
        }
        live_->advance(elapsed, [this](const Frame& frame) {
            latest_live_ = frame;
            if (kind_ == SourceKind::live) {
                sink_(frame);
            }
        });
    }
    // After a stall, carry on from where the picture stood.
    elapsed = is_paused() ? Time{} : std::min<Time>(elapsed, 250ms);
    if (kind_ == SourceKind::simulator) {
        simulator_clock_ += elapsed;
        simulator_->advance(elapsed, sink_);
    } else if (kind_ == SourceKind::wiggle) {
        wiggle_.advance(elapsed, sink_);
    } else if (kind_ == SourceKind::recording && playback_->finished() && !paused_) {
        seek({});
    } else if (kind_ == SourceKind::recording) {
        playback_->advance(elapsed, sink_);
    }
}

Time Sources::position() const {
    return kind_ == SourceKind::recording ? playback_->position() : simulator_clock_;
}

void Sources::seek(Time time) {
    time = std::max(time, Time{});
    if (kind_ == SourceKind::recording) {
        if (time <= position()) {
            playback_->rewind();
            restart_();
        }
        playback_->advance(time - position(), sink_);
    } else if (kind_ == SourceKind::simulator) {
        // The script repeats, so two cycles give any moment its whole history.
        simulator_clock_ = time < 2 * Simulator::cycle ? time : Simulator::cycle + time % Simulator::cycle;
        restart_();
        simulator_.emplace().advance(simulator_clock_, sink_);
    }
}

void Sources::step(int frames) {
    paused_ = true;
    seek(kind_ == SourceKind::recording ? playback_->neighbour(frames)
                                        : simulator_clock_ + Time{1s} * frames / Simulator::rate_hz);
}

bool Sources::replay() {
    if (can_pause()) {
        seek(position());
    }
    return can_pause();
}

} // namespace handscope
