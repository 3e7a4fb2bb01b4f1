#pragma once

#include "app/state/live_hands.hpp"
#include "core/xr/graphics.hpp"
#include "core/xr/live_source.hpp"

namespace handscope {

/// Live hands from our own session with the active OpenXR runtime.
class RuntimeHands final : public LiveHands {
public:
    RuntimeHands(xr::GraphicsApi graphics, bool headset_view, xr::LoaderLog loader_log = {})
        : graphics_{std::move(graphics)}, headset_view_{headset_view}, loader_log_{std::move(loader_log)} {}

    void advance(Time elapsed, const FrameSink& sink) override {
        if (source_) {
            source_->read_status(status_);
            source_->advance(elapsed, sink);
        }
    }

    void connect() override {
        if (!source_) {
            source_.emplace(graphics_, headset_view_, loader_log_).request(request_);
        }
    }

    void reconnect() override {
        if (source_ && !status_.running) {
            source_->reconnect();
        }
    }

    void request(const xr::TrackingRequest& request) override {
        request_ = request;
        if (source_) {
            source_->request(request);
        }
    }

    bool is_receiving() const override { return status_.running; }
    xr::SessionState session_state() const override { return status_.state; }
    Facts facts(const Frame& latest) const override { return xr::recording_facts(status_, latest); }
    std::vector<xr::StepResult> ladder(const Frame& latest, const xr::StepResult& model) const override {
        return xr::climb_ladder(status_, latest, model);
    }
    const xr::Status* runtime() const override { return source_ ? &status_ : nullptr; }

private:
    xr::GraphicsApi graphics_;
    bool headset_view_;
    xr::LoaderLog loader_log_;
    xr::TrackingRequest request_;
    xr::Status status_;
    std::optional<xr::LiveSource> source_;
};

} // namespace handscope
