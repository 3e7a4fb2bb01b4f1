#pragma once

#include "app/attach/attachment.hpp"
#include "app/attach/ladder.hpp"
#include "app/state/live_hands.hpp"
#include "core/base/text.hpp"

namespace handscope {

/// The hands that another program gets, and the controls of a replay into it.
class ProgramHands final : public LiveHands, RemotePlayer {
public:
    /// The attachment must outlive this.
    explicit ProgramHands(attach::Attachment& attachment) : attachment_{attachment}, status_{attachment.status()} {}

    void advance(Time elapsed, const FrameSink& sink) override {
        status_ = attachment_.status();
        attachment_.advance(elapsed, sink);
    }

    std::optional<RemoteReplay> replay() override {
        const attach::Replay* replay = attachment_.replay();
        if (replay == nullptr) {
            return std::nullopt;
        }
        return RemoteReplay{replay->recording(), printable(status_.replay), replay->transport().loop.has_value(), this};
    }

    bool is_receiving() const override { return status_.is_receiving; }
    xr::SessionState session_state() const override {
        return status_.instance ? status_.instance->state : xr::SessionState::none;
    }
    Facts facts(const Frame& /*latest*/) const override { return attach::recording_facts(status_); }
    std::vector<xr::StepResult> ladder(const Frame& /*latest*/, const xr::StepResult& model) const override {
        return attach::climb_ladder(status_, model);
    }
    const attach::Status* program() const override { return &status_; }

private:
    void set_playback(const Playback& playback, TimeSpan played) override {
        attach::Replay& replay = *attachment_.replay();
        replay.pause(playback.is_paused);
        replay.set_speed(playback.speed);
        replay.set_loop(playback.loops ? std::optional{played} : std::nullopt);
    }

    void seek(Time time) override { attachment_.replay()->seek(time); }

    std::optional<Time> position() const override {
        const attach::Transport transport = attachment_.replay()->transport();
        return transport.has_ended ? std::nullopt : std::optional{transport.position};
    }

    attach::Attachment& attachment_;
    attach::Status status_;
};

} // namespace handscope
