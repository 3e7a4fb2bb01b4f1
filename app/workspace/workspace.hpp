#pragma once

#include "app/headset/link.hpp"
#include "app/workspace/event_log.hpp"
#include "app/workspace/intents.hpp"
#include "app/workspace/jobs.hpp"
#include "app/workspace/model_shelf.hpp"
#include "app/workspace/pinch_history.hpp"
#include "core/repair/repair.hpp"
#include "core/xr/ladder.hpp"

namespace handscope {

struct Message {
    std::string text;
    bool is_error = false;
    /// Errors stay until they are dismissed.
    Time time_left = std::chrono::seconds{6};
};

struct SavedRepair {
    std::filesystem::path source;
    std::filesystem::path path;
    Repair repair;
};

/// All of the app's state, on the UI thread. Panels read it and answer with intents.
class Workspace {
public:
    Workspace(bool headset_view, bool verbose);

    void advance(Time elapsed);
    /// A failure becomes a message, and leaves what is shown as it was.
    void apply(const Intent& intent);
    void prefer_live() { sources_.prefer_live(); }

    const Settings& settings() const { return settings_; }
    const Inspection& inspection() const { return inspection_; }
    const PinchHistory& history() const { return history_; }
    const Sources& sources() const { return sources_; }
    const ModelShelf& shelf() const { return shelf_; }
    const LoadedModel& chosen_model() const { return *shelf_.models()[settings_.side]; }
    const Jobs& jobs() const { return jobs_; }
    const std::vector<Message>& messages() const { return messages_; }
    const std::optional<SavedRepair>& saved_repair() const { return saved_repair_; }
    HeadsetLink& headset() const { return *headset_; }
    std::vector<xr::Rung> ladder() const;
    /// Whether the picture can change with no input from the user.
    bool is_moving() const;

private:
    void handle(const intent::Change& change);
    void handle(const intent::ChooseJoint& choice);
    void handle(const intent::ChooseBone& choice);
    void handle(const intent::Open& open);
    void handle(const intent::ChooseSource& choice) { sources_.choose(choice.kind); }
    void handle(const intent::Pause& pause) { sources_.set_paused(pause.paused); }
    void handle(const intent::Seek& seek) { sources_.seek(seek.time); }
    void handle(const intent::Step& step) { sources_.step(step.frames); }
    void handle(const intent::Remap& remap);
    void handle(const intent::Undo& /*undo*/) { shelf_.undo(); }
    void handle(const intent::Redo& /*redo*/) { shelf_.redo(); }
    void handle(const intent::UseOwnHands& /*restore*/) { shelf_.restore_built_in(); }
    void handle(const intent::SaveMap& save);
    void handle(const intent::SaveRepaired& save);
    void handle(const intent::CancelJob& /*cancel*/) { jobs_.cancel(); }
    void handle(const intent::Dismiss& dismiss);
    void handle(const intent::Reconnect& reconnect);
    void handle(const intent::ShowBoard& show);

    void load_model(const std::filesystem::path& path, const std::shared_ptr<const LoadedModel>& previous);
    void attempt(const std::function<void()>& action);
    void tell(std::string text, bool is_error);
    void take_frame(const Frame& frame);
    /// Passes changed settings and models on to the inspection, the sources and the headset.
    void propagate();
    void log_state();

    EventLog log_;
    Settings settings_;
    ModelShelf shelf_;
    Inspection inspection_{settings_, shelf_.models()};
    PinchHistory history_;
    std::shared_ptr<HeadsetLink> headset_ = std::make_shared<HeadsetLink>();
    Sources sources_;
    std::vector<Message> messages_;
    std::optional<SavedRepair> saved_repair_;
    Time since_file_check_{};
    Jobs jobs_;
};

enum class FileKind : std::uint8_t { model, recording, bone_map };
FileKind kind_of_file(const std::filesystem::path& path);

/// The ladder's last step.
xr::Rung model_rung(const LoadedModel& model);

} // namespace handscope
