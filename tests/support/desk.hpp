#pragma once

#include "app/workspace/workspace.hpp"
#include "tests/support/fixtures.hpp"

#include <gmock/gmock.h>

namespace handscope::test {

/// Live hands that deliver what a test queues.
class ScriptedHands final : public LiveHands {
public:
    void advance(Time /*elapsed*/, const FrameSink& sink) override {
        std::ranges::for_each(std::exchange(queued, {}), sink);
    }
    void connect() override { is_connected = true; }
    void request(const xr::TrackingRequest& wanted) override { requested = wanted; }
    bool is_receiving() const override { return is_running; }
    xr::SessionState session_state() const override { return xr::SessionState::focused; }
    Facts facts(const Frame& /*latest*/) const override { return {{key_of(Fact::runtime), "scripted"}}; }
    std::vector<xr::StepResult> ladder(const Frame& /*latest*/, const xr::StepResult& model) const override {
        return {model};
    }

    std::vector<Frame> queued;
    bool is_running = true;
    bool is_connected = false;
    xr::TrackingRequest requested;
};

/// A workspace with no window, driven by intents as the panels drive it.
class Desk : public testing::Test {
protected:
    WorkspaceOptions options() const {
        return {.live = live_, .recordings_folder = scratch_ / "recordings", .keeping_folders = {scratch_ / "kept"}};
    }

    void settle() {
        for (workspace_->advance({}); workspace_->is_busy() || workspace_->keeper().is_busy();
             workspace_->advance({})) {
            std::this_thread::sleep_for(std::chrono::milliseconds{1});
        }
    }

    void ask(const Intent& intent) {
        workspace_->apply(intent);
        settle();
    }

    /// The error that it causes, which is then dismissed.
    std::string refusal_of(const Intent& intent) {
        ask(intent);
        const auto& messages = workspace_->messages();
        if (messages.empty() || !messages.back().is_error) {
            return "no error";
        }
        std::string text = messages.back().text;
        ask(intent::Dismiss{messages.size() - 1});
        return text;
    }

    void run_for(Time time) {
        constexpr Time step = std::chrono::milliseconds{100};
        for (Time done{}; done < time; done += step) {
            workspace_->advance(step);
        }
    }

    std::vector<std::string> told() const {
        std::vector<std::string> texts;
        std::ranges::transform(workspace_->messages(), std::back_inserter(texts), &Message::text);
        return texts;
    }

    Scratch scratch_;
    std::shared_ptr<ScriptedHands> live_ = std::make_shared<ScriptedHands>();
    std::optional<Workspace> workspace_{std::in_place, options()};
};

} // namespace handscope::test
