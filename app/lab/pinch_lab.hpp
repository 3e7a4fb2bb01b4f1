#pragma once

#include "app/lab/calibration_run.hpp"
#include "app/lab/heat_map.hpp"
#include "app/lab/intents.hpp"
#include "app/workspace/file_name.hpp"
#include "app/workspace/jobs.hpp"
#include "core/tuning/tuner.hpp"

namespace handscope {

/// What the lab may do to the rest of the app.
struct LabHost {
    std::function<void(const PerSide<PinchSettings>&)> change_pinch;
    /// Those of the open recording.
    std::function<void(std::optional<Labels>)> change_labels;
    /// Pauses at that time in the file, or with no path in the open recording.
    std::function<void(const std::filesystem::path&, Time)> show;
    /// Turns to the live hands and describes their session, or throws an Error that says why not.
    std::function<Details()> go_live;
    std::function<void(std::string, bool is_error)> tell;
    /// Throws an Error if the path is one of the files that are open.
    std::function<void(const std::filesystem::path&)> protect_inputs;
    std::function<std::filesystem::path()> recordings_folder;
    /// For added CSV recordings.
    ImportOptions import;
};

/// A recording that the lab draws evidence from.
struct Specimen {
    /// Empty for one that is not saved.
    std::filesystem::path path;
    std::string name;
    /// Null until an added file has been opened.
    std::shared_ptr<const Recording> recording;
    std::optional<Labels> labels;
    /// Null until it has been read.
    std::shared_ptr<const Take> take;
};

struct Survey {
    Tuning tuning;
    HeatMap heat_map{tuning.errors};
};

/// Keeps the tuner's findings level with the recordings, labels and settings, on a worker of its own.
class PinchLab {
public:
    explicit PinchLab(LabHost host) : host_{std::move(host)} {}
    PinchLab(const PinchLab&) = delete;
    PinchLab& operator=(const PinchLab&) = delete;

    /// Call it after every change and in every frame. `open` has no recording while hands are live or simulated.
    void update(const Specimen& open, const PerSide<PinchSettings>& settings);
    /// Every live frame, and then the end of the session or the turn to another source.
    void add_frame(const Frame& frame);
    void interrupt();
    /// Throws an Error if it cannot be done.
    void apply(const LabIntent& intent);
    /// Throws an Error if the path is one of its recordings.
    void protect_inputs(const std::filesystem::path& output) const;

    bool is_awake() const { return is_awake_; }
    /// Empty for both, which then have the same settings.
    std::optional<Side> hand() const { return hand_; }
    const PinchSettings& settings() const { return settings_[hand_.value_or(Side::right)]; }

    /// The open recording, or else the latest calibration. Null if there is neither.
    const Specimen* subject() const { return open_ ? &*open_ : calibrated_ ? &*calibrated_ : nullptr; }
    const std::vector<Specimen>& added() const { return added_; }
    bool has_evidence() const { return subject() != nullptr || !added_.empty(); }
    /// The present settings on the subject, once that is read and if it has labels.
    const std::optional<Score>& score() const { return score_; }
    bool has_runtime_pinch() const { return has_runtime_pinch_; }
    bool has_previous_labels() const { return previous_labels_.has_value(); }

    /// Over all the recordings. It can lag behind a change while the worker is busy, but never be of another metric.
    const Survey* survey() const { return survey_.get(); }
    /// Why there is no survey and none is coming.
    const std::string& problem() const { return problem_; }
    const Jobs& jobs() const { return jobs_; }

    /// How often Tune has given its result.
    int tunings() const { return tunings_; }
    bool can_undo_tune() const { return undo_ && undo_->second == settings_; }

    /// Null unless one is running.
    const Calibration* calibration() const { return run_ ? &run_->calibration() : nullptr; }

private:
    void handle(const lab::Wake& /*wake*/) { is_awake_ = true; }
    void handle(const lab::ChooseHand& choice);
    void handle(const lab::Configure& change) { configure(change.settings); }
    void handle(const lab::Tune& tune);
    void handle(const lab::UseRecommendation& use);
    void handle(const lab::UndoTune& undo);
    void handle(const lab::Cancel& cancel);
    void handle(const lab::ShowMoment& moment);
    void handle(const lab::AddRecording& add);
    void handle(const lab::RemoveRecording& remove);
    void handle(const lab::LoadLabels& load);
    void handle(const lab::SaveLabels& wish);
    void handle(const lab::ReplaceLabels& replace);
    void handle(const lab::StartCalibration& start);
    void handle(const lab::StopCalibration& /*stop*/) { run_.reset(); }
    void handle(const lab::LoadPreset& load);
    void handle(const lab::SavePreset& wish);
    void handle(const lab::ExportCode& code);

    /// All that a survey depends on besides the specimens.
    struct Question {
        PinchSettings settings;
        std::optional<Side> hand;

        bool operator==(const Question&) const = default;
    };
    Question question() const;
    std::vector<Side> sides() const;
    PerSide<Digit> fingers() const { return {{settings_[Side::left].finger, settings_[Side::right].finger}}; }
    std::vector<Specimen*> specimens();
    const Specimen& need_subject() const;

    void configure(const PinchSettings& settings);
    void change_settings(const PerSide<PinchSettings>& settings);
    void take_settings(const PerSide<PinchSettings>& settings);
    void take_open(const Specimen& open);
    void set_labels(std::optional<Labels> labels);
    /// The survey that is shown or under way is out of date. With `is_misleading`, it must not even be shown.
    void outdate(bool is_misleading);
    void finish_calibration();
    void start_next_job();
    void start_reading(const Specimen& specimen);
    void start_survey();
    void rescore();
    void finish_tuning();
    void save(const std::filesystem::path& path, std::string_view content, std::string_view what);

    LabHost host_;
    bool is_awake_ = false;
    std::optional<Side> hand_;
    PerSide<PinchSettings> settings_;
    std::string preset_name_;
    std::optional<Specimen> open_;
    std::optional<Specimen> calibrated_;
    std::vector<Specimen> added_;
    /// The subject's, from before the lab last replaced them. An open file is changed at once.
    std::optional<Labels> previous_labels_;

    std::optional<Score> score_;
    bool needs_score_ = false;
    bool has_runtime_pinch_ = false;
    std::shared_ptr<const Survey> survey_;
    /// Counts the changes of evidence and question. The survey is of `surveyed_`.
    int revision_ = 0;
    int surveyed_ = -1;
    /// Rather than reading, if the worker is busy.
    bool is_surveying_ = false;
    std::string problem_;
    bool wants_tuning_ = false;
    int tunings_ = 0;
    /// The settings before and after the last Tune.
    std::optional<std::pair<PerSide<PinchSettings>, PerSide<PinchSettings>>> undo_;

    std::unique_ptr<CalibrationRun> run_;
    Jobs jobs_;
};

} // namespace handscope
