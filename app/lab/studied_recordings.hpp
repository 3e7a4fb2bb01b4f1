#pragma once

#include "app/lab/pinch_setup.hpp"
#include "app/state/recording_loader.hpp"
#include "core/tuning/take.hpp"

namespace handscope {

/// A recording that the lab draws evidence from.
struct StudiedRecording {
    /// Empty for one that is not saved.
    std::filesystem::path path;
    /// Null until an added file has been opened.
    std::shared_ptr<const Recording> recording;
    /// Its samples are null until they have been read for the present settings.
    Take take;
};

/// The recordings that the tuner goes by, with their labels: the open one or the latest calibration, and any others
/// that the user adds.
class StudiedRecordings {
public:
    StudiedRecordings(Notices& notices, Sources& sources, Annotator& annotator, RecordingLoader& loader,
                      const PinchSetup& setup)
        : notices_{notices}, sources_{sources}, annotator_{annotator}, loader_{loader}, setup_{setup} {}

    /// Follows the timeline and the settings. With `wants_samples`, it takes those that the timeline has read.
    void update(bool wants_samples);
    void add_calibration(const std::filesystem::path& path);
    /// The job that reads the next recording which is not under the timeline and lacks samples, if there is one.
    std::optional<std::pair<std::string, Jobs::Work>> next_reading();

    void handle(const lab::AddRecording& add);
    void handle(const lab::RemoveRecording& remove);
    void handle(const lab::LoadLabels& load);
    void handle(const lab::SaveLabels& save);
    void handle(const lab::ReplaceLabels& replace);
    void handle(const lab::ShowMoment& moment);

    /// The open recording, or else the latest calibration. Null if there is neither.
    const StudiedRecording* subject() const;
    bool has_open_recording() const { return open_.has_value(); }
    const std::vector<StudiedRecording>& added() const { return added_; }
    bool empty() const { return subject() == nullptr && added_.empty(); }
    /// Empty unless every one has been read.
    std::vector<Take> takes();
    bool has_previous_labels() const { return previous_labels_.has_value(); }

    /// Counts every change of the evidence.
    int revision() const { return revision_; }
    /// Counts the times that a recording was replaced or removed, after which an older result would mislead.
    int epoch() const { return epoch_; }

private:
    std::vector<StudiedRecording*> all();
    const StudiedRecording& need_subject() const;
    void note_new_subject();
    void set_labels(std::optional<Labels> labels);
    void take_read(const StudiedRecording& waiting, const StudiedRecording& read);

    Notices& notices_;
    Sources& sources_;
    Annotator& annotator_;
    RecordingLoader& loader_;
    const PinchSetup& setup_;

    std::optional<StudiedRecording> open_;
    std::optional<StudiedRecording> calibrated_;
    std::vector<StudiedRecording> added_;
    /// The subject's, from before the lab last replaced them.
    std::optional<Labels> previous_labels_;
    int revision_ = 0;
    int epoch_ = 0;
};

} // namespace handscope
