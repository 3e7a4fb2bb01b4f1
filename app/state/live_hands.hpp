#pragma once

#include "app/attach/status.hpp"
#include "core/playback/playhead.hpp"
#include "core/xr/ladder.hpp"

namespace handscope {

/// A recording that is being played into another program.
struct RemoteReplay {
    std::shared_ptr<const Recording> recording;
    std::string name;
    bool loops = false;
    RemotePlayer* player = nullptr;
};

/// Where live hands come from: our own OpenXR session, or another program's.
class LiveHands : public HandSource {
public:
    /// Starts looking for hands, unless it already is. It goes on whichever source is shown.
    virtual void connect() {}
    /// Starts over, unless hands are arriving. This launches a runtime that has gone, so only the user may ask for it.
    virtual void reconnect() {}
    virtual void request(const xr::TrackingRequest& /*request*/) {}
    virtual std::optional<RemoteReplay> replay() { return std::nullopt; }

    virtual bool is_receiving() const = 0;
    virtual xr::SessionState session_state() const = 0;
    /// What a recording should say about these hands.
    virtual Facts facts(const Frame& latest) const = 0;
    virtual std::vector<xr::StepResult> ladder(const Frame& latest, const xr::StepResult& model) const = 0;

    /// Null unless our own session has been asked for.
    virtual const xr::Status* runtime() const { return nullptr; }
    /// Null unless the hands are another program's.
    virtual const attach::Status* program() const { return nullptr; }
};

} // namespace handscope
