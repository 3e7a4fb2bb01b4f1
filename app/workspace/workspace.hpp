#pragma once

#include "app/headset/link.hpp"
#include "app/inspection/inspection.hpp"
#include "app/lab/pinch_lab.hpp"
#include "app/state/capture.hpp"
#include "app/state/choices.hpp"
#include "app/state/model_saver.hpp"
#include "app/state/recovery.hpp"
#include "app/workspace/intent.hpp"

namespace handscope {

struct WorkspaceOptions {
    std::shared_ptr<LiveHands> live;
    std::shared_ptr<HeadsetLink> headset = std::make_shared<HeadsetLink>();
    Settings settings;
    bool verbose = false;
    /// For every recording whose format takes options.
    ImportOptions import;
    /// For every model that is opened.
    std::vector<std::filesystem::path> assets;
    std::vector<std::filesystem::path> recent_files;
    std::filesystem::path recordings_folder;
    /// Where unsaved work is kept, in order of preference.
    std::vector<std::filesystem::path> keeping_folders;
};

/// Holds the parts of the app's state, on the UI thread. Panels read them and answer with intents, and each intent
/// goes to the parts that have a handler for it.
class Workspace {
public:
    explicit Workspace(const WorkspaceOptions& options);

    void advance(Time elapsed);
    /// A failure becomes a message, and leaves what is shown as it was.
    void apply(const Intent& intent);
    void tell_error(std::string text) { services_.notices.tell_error(std::move(text)); }
    /// Waits for whatever is being saved or kept, and cancels other jobs. Returns what has failed.
    std::vector<std::string> finish_saving() { return recovery_.finish_saving(); }
    /// Throws an Error if the path is one of the files that are open.
    void protect_inputs(const std::filesystem::path& output) const;

    const Settings& settings() const { return inspection_.settings(); }
    const Inspection& inspection() const { return inspection_; }
    const Sources& sources() const { return sources_; }
    const Playhead& playhead() const { return sources_.playhead(); }
    const ModelShelf& shelf() const { return rigging_.shelf(); }
    const LoadedModel& chosen_model() const { return *rigging_.chosen_model(); }
    const std::optional<SavedRepair>& saved_repair() const { return model_saver_.saved_repair(); }
    const RecordingLoader& recordings() const { return recording_loader_; }
    const std::optional<ImportDraft>& import_draft() const { return importer_.draft(); }
    const Capture& capture() const { return capture_; }
    const PinchLab& lab() const { return lab_; }
    const Keeper& keeper() const { return services_.keeper; }
    const Jobs& jobs() const { return services_.jobs; }
    const std::vector<Message>& messages() const { return services_.notices.messages(); }
    const std::vector<std::filesystem::path>& recent_files() const { return services_.recent.paths; }
    HeadsetLink& headset() const { return *headset_; }

    std::vector<xr::StepResult> ladder() const;
    /// Whether the picture can change with no input from the user.
    bool is_moving() const;
    /// Whether a file is still being read or written.
    bool is_busy() const;

private:
    template <class Request>
    void deliver(const Request& request);
    void deliver(const intent::Open& open);
    void deliver(const intent::CancelJob& /*cancel*/) { services_.jobs.cancel(); }
    void deliver(const intent::ShowBoard& show);

    void attempt(const std::function<void()>& action);
    Settings gather_settings() const;
    /// Passes the settings and the models on to the inspection, the sources and the headset.
    void publish();

    Services services_;
    Choices choices_;
    Rigging rigging_;
    Inspection inspection_;
    std::shared_ptr<HeadsetLink> headset_;
    Sources sources_;
    ModelLoader model_loader_;
    ModelSaver model_saver_{services_, rigging_};
    Annotator annotator_{services_, sources_.playhead()};
    Importer importer_{services_};
    RecordingLoader recording_loader_;
    Capture capture_{services_, sources_, annotator_};
    Recovery recovery_{services_, rigging_, model_loader_, recording_loader_};
    PinchLab lab_;
};

enum class FileKind : std::uint8_t { model, recording, bone_map, layout, pinch_preset };
FileKind kind_of_file(const std::filesystem::path& path);

} // namespace handscope
