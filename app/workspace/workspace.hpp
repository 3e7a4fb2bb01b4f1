#pragma once

#include "app/headset/link.hpp"
#include "app/keeping/keeper.hpp"
#include "app/lab/pinch_lab.hpp"
#include "app/workspace/checked_repair.hpp"
#include "app/workspace/event_log.hpp"
#include "app/workspace/file_name.hpp"
#include "app/workspace/inspection.hpp"
#include "app/workspace/intents.hpp"
#include "app/workspace/jobs.hpp"
#include "app/workspace/model_shelf.hpp"
#include "core/health/comparison.hpp"
#include "core/import/import.hpp"
#include "core/xr/ladder.hpp"

namespace handscope {

struct Message {
    std::string text;
    bool is_error = false;
    /// Errors stay until they are dismissed.
    Time time_left = std::chrono::seconds{6};
    /// A model that would load if it could read outside its folder.
    std::filesystem::path confined_model;
};

struct SavedRepair {
    std::filesystem::path source;
    std::filesystem::path path;
    /// Without the GLB itself.
    CheckedRepair checked;
};

struct Compared {
    std::filesystem::path path;
    Checked checked;
};

struct WorkspaceOptions {
    bool headset_view = true;
    bool verbose = false;
    /// For every CSV recording that is opened.
    ImportOptions import;
    /// For every model that is opened.
    std::vector<std::filesystem::path> assets;
    std::vector<std::filesystem::path> recent_files;
    /// Where unsaved work is kept, in order of preference.
    std::vector<std::filesystem::path> keeping_folders;
    /// It must outlive the workspace.
    attach::Attachment* attachment = nullptr;
};

/// All of the app's state, on the UI thread. Panels read it and answer with intents.
class Workspace {
public:
    explicit Workspace(const WorkspaceOptions& options);

    void advance(Time elapsed);
    /// A failure becomes a message, and leaves what is shown as it was.
    void apply(const Intent& intent);
    void prefer_live() { sources_.prefer_live(); }
    void tell(std::string text, bool is_error);
    /// Waits for whatever is being saved or kept, and cancels other jobs. Returns what has failed.
    std::vector<std::string> finish_saving();
    /// Throws an Error if the path is one of the files that are open.
    void protect_inputs(const std::filesystem::path& output) const;

    const Settings& settings() const { return settings_; }
    const Inspection& inspection() const { return inspection_; }
    const Sources& sources() const { return sources_; }
    const ModelShelf& shelf() const { return shelf_; }
    const LoadedModel& chosen_model() const { return *shelf_.models()[settings_.side]; }
    const PinchLab& lab() const { return lab_; }
    const Keeper& keeper() const { return keeper_; }
    const Jobs& jobs() const { return jobs_; }
    const std::vector<Message>& messages() const { return messages_; }
    const std::optional<SavedRepair>& saved_repair() const { return saved_repair_; }
    HeadsetLink& headset() const { return *headset_; }
    std::vector<xr::Rung> ladder() const;
    /// Whether the picture can change with no input from the user.
    bool is_moving() const;
    /// Whether a file is still being read or written.
    bool is_busy() const { return jobs_.is_busy() || lab_.jobs().is_busy() || sources_.overview().progress(); }
    bool can_record() const;
    bool can_calibrate() const;
    /// For an open CSV recording whose hand has the wrong size.
    std::optional<Unit> fitting_unit() const;
    const std::optional<Compared>& compared() const { return compared_; }
    const std::vector<std::filesystem::path>& recent_files() const { return recent_files_; }

private:
    void handle(const intent::Change& change);
    void handle(const intent::ChooseJoint& choice);
    void handle(const intent::ChooseBone& choice);
    void handle(const intent::Open& open);
    void handle(const intent::ChooseSource& choice) { sources_.choose(choice.kind); }
    void handle(const intent::SetPlayback& change) { sources_.set_playback(change.playback); }
    void handle(const intent::Resume& /*resume*/) { sources_.resume(); }
    void handle(const intent::ShowMoment& moment);
    void handle(const intent::ShowFinding& show);
    void handle(const intent::SetMarkers& change);
    void handle(const intent::SetLabels& change);
    void handle(const intent::Record& record);
    void handle(const intent::SaveRecording& save);
    void handle(const intent::Compare& compare);
    void handle(const intent::Seek& seek) { sources_.seek(seek.time); }
    void handle(const intent::Step& step) { sources_.step(step.frames); }
    void handle(const intent::Remap& remap);
    void handle(const intent::Undo& undo);
    void handle(const intent::Redo& redo);
    void handle(const intent::AllowAssets& allow);
    void handle(const intent::ChooseUnit& choice);
    void handle(const intent::SaveStranded& save);
    void handle(const intent::AnswerOffer& reply);
    void handle(const intent::UseOwnHands& /*restore*/) { shelf_.restore_built_in(); }
    void handle(const intent::SaveMap& save);
    void handle(const intent::SaveRepaired& save);
    void handle(const intent::CancelJob& /*cancel*/) { jobs_.cancel(); }
    void handle(const intent::Dismiss& dismiss);
    void handle(const intent::Reconnect& reconnect);
    void handle(const intent::ShowBoard& show);
    void handle(const LabIntent& wish) { lab_.apply(wish); }

    LabHost lab_host();
    void update_lab();
    void log_lab();

    Excerpt excerpt_to_save(std::optional<TimeSpan> span) const;
    void tell_saved(const std::filesystem::path& path, Time length);
    /// Writes changed markers and labels into the open file where it can take them, and else keeps a copy.
    void keep_annotations();
    void keep_annotations(const Stream& stream, const std::shared_ptr<const Recording>& frames);
    void keep_maps();
    /// `then` runs once the file is shown.
    void load_recording(const std::filesystem::path& path, ImportOptions options,
                        const std::function<void()>& then = {});
    void remember(const std::filesystem::path& path);
    std::optional<NodeIndex> bone_of_chosen_joint() const;
    /// Makes the chosen joint and the chosen bone agree again after the map has changed.
    void follow_map();
    void load_model(const std::filesystem::path& path, const std::function<void()>& then = {});
    void reload_model(const std::shared_ptr<const LoadedModel>& previous);
    ModelImport import_options_for(const std::filesystem::path& model) const;
    /// Reads a model on the worker, and gives it to `prepare` there.
    void read_model(const std::filesystem::path& path, const std::function<Jobs::Completion(LoadedModel)>& prepare);
    void attempt(const std::function<void()>& action);
    void take_frame(const Frame& frame);
    /// Passes changed settings and models on to the inspection, the sources and the headset.
    void propagate();
    void log_state();

    EventLog log_;
    ImportOptions import_;
    std::vector<std::filesystem::path> assets_;
    /// What the user has allowed single models in the window.
    std::map<std::filesystem::path, std::vector<std::filesystem::path>> allowed_assets_;
    Keeper keeper_;
    std::vector<std::filesystem::path> recent_files_;
    Settings settings_;
    ModelShelf shelf_;
    Inspection inspection_{settings_, shelf_.models()};
    std::shared_ptr<HeadsetLink> headset_ = std::make_shared<HeadsetLink>();
    PinchLab lab_{lab_host()};
    Sources sources_;
    std::vector<Message> messages_;
    std::optional<SavedRepair> saved_repair_;
    std::optional<Compared> compared_;
    Time since_file_check_{};
    Jobs jobs_;
};

enum class FileKind : std::uint8_t { model, recording, bone_map, pinch_preset };
FileKind kind_of_file(const std::filesystem::path& path);

/// The ladder's last step.
xr::Rung model_rung(const LoadedModel& model);

} // namespace handscope
