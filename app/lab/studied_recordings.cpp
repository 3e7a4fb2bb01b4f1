#include "app/lab/studied_recordings.hpp"

#include "core/recording/formats.hpp"
#include "core/recording/hands_file.hpp"
#include "core/tuning/labels.hpp"

namespace handscope {

namespace {

/// Files count from the first frame, which a look back at live hands does not.
Labels shifted(Labels labels, Time offset) {
    for (Label& label : labels.pinches) {
        label.start += offset;
        label.end += offset;
    }
    return labels;
}

Labels labels_for(const StudiedRecording& studied, const std::filesystem::path& path) {
    if (!studied.recording) {
        fail("{} is still being read", studied.take.name);
    }
    const Time start = studied.recording->start();
    return shifted(read_labels(path, studied.recording->end() - start), start);
}

Labels labels_from_detector(const PinchSamples& samples, const PerSide<PinchSettings>& settings) {
    Labels labels{"the detector's own pinches"};
    for (const Pinch& pinch : find_pinches({samples, settings}, settings)) {
        labels.pinches.push_back({pinch.side, pinch.start, pinch.end});
    }
    return labels;
}

StudiedRecording read_samples(StudiedRecording studied, const ImportOptions& options,
                              const PerSide<PinchMeasure>& measures, const Progress& progress) {
    if (!studied.recording) {
        studied.recording = open_recording(studied.path, options_for(studied.path, options), progress);
        studied.take.labels = studied.recording->details().labels;
    }
    const auto samples = std::make_shared<PinchSamples>(measures);
    for (const auto reader = read_range(studied.recording); const Frame* frame = reader->next();) {
        samples->add(*frame);
        progress(reader->progress());
    }
    studied.take.samples = samples;
    return studied;
}

bool is_same(const StudiedRecording& a, const StudiedRecording& b) {
    return a.path == b.path && a.recording == b.recording;
}

} // namespace

const StudiedRecording* StudiedRecordings::subject() const {
    const std::optional<StudiedRecording>& first = open_ ? open_ : calibrated_;
    return first ? &*first : nullptr;
}

const StudiedRecording& StudiedRecordings::need_subject() const {
    if (subject() == nullptr) {
        fail("open a recording first");
    }
    return *subject();
}

std::vector<StudiedRecording*> StudiedRecordings::all() {
    std::vector<StudiedRecording*> found;
    if (subject() != nullptr) {
        found.push_back(open_ ? &*open_ : &*calibrated_);
    }
    for (StudiedRecording& studied : added_) {
        // Counted twice, it would be on both sides of the cross-validation.
        if (subject() == nullptr || studied.path != subject()->path) {
            found.push_back(&studied);
        }
    }
    return found;
}

std::vector<Take> StudiedRecordings::takes() {
    std::vector<Take> takes;
    for (const StudiedRecording* studied : all()) {
        if (!studied->take.samples) {
            return {};
        }
        takes.push_back(studied->take);
    }
    return takes;
}

void StudiedRecordings::note_new_subject() {
    previous_labels_.reset();
    ++epoch_;
    ++revision_;
}

void StudiedRecordings::update(bool wants_samples) {
    const Clip* clip = sources_.playhead().clip();
    if ((clip != nullptr ? clip->recording : nullptr) != (open_ ? open_->recording : nullptr)) {
        open_.reset();
        if (clip != nullptr) {
            open_ = {clip->path, clip->recording, {clip->name.empty() ? "The last two minutes" : clip->name}};
        }
        note_new_subject();
    }
    if (open_) {
        const auto samples = wants_samples ? clip->tracks.finished_samples() : nullptr;
        if (open_->take.samples != samples || open_->take.labels != clip->details.labels) {
            open_->take.samples = samples;
            open_->take.labels = clip->details.labels;
            ++revision_;
        }
    }
    for (StudiedRecording* studied : all()) {
        if (studied->take.samples && !studied->take.samples->has(measures_of(setup_.both()))) {
            studied->take.samples.reset();
            ++revision_;
        }
    }
}

void StudiedRecordings::add_calibration(const std::filesystem::path& path) {
    calibrated_ = {path, nullptr, {name_of(path)}};
    if (open_) {
        // The user has turned to something else meanwhile, which Tune would go by.
        loader_.show(path, {});
    } else {
        note_new_subject();
    }
}

std::optional<std::pair<std::string, Jobs::Work>> StudiedRecordings::next_reading() {
    for (const StudiedRecording* studied : all()) {
        if (studied->take.samples || (open_ && studied == &*open_)) {
            continue;
        }
        const auto work = [this, waiting = *studied, options = loader_.options(),
                           measures = measures_of(setup_.both())](const Jobs::Control& control) -> Jobs::Completion {
            try {
                return [this, waiting, read = read_samples(waiting, options, measures, control.reporter())] {
                    take_read(waiting, read);
                };
            } catch (const Error& error) {
                return [this, waiting, cause = std::string{error.what()}] {
                    notices_.tell_error(cause);
                    if (std::erase_if(added_, [&](const StudiedRecording& each) { return is_same(each, waiting); }) ==
                        0) {
                        fail("{}", cause);
                    }
                };
            }
        };
        return std::pair{"Reading " + studied->take.name, work};
    }
    return std::nullopt;
}

void StudiedRecordings::take_read(const StudiedRecording& waiting, const StudiedRecording& read) {
    for (StudiedRecording* studied : all()) {
        if (!is_same(*studied, waiting)) {
            continue;
        }
        // The user may have changed the labels of one that was open before.
        if (studied->recording) {
            studied->take.samples = read.take.samples;
        } else {
            *studied = read;
        }
    }
    ++revision_;
}

void StudiedRecordings::handle(const lab::AddRecording& add) {
    const auto is_that_file = [&](const StudiedRecording* studied) {
        std::error_code missing;
        return std::filesystem::equivalent(studied->path, add.path, missing);
    };
    if (std::ranges::any_of(all(), is_that_file)) {
        fail("{} is already among the recordings", name_of(add.path));
    }
    added_.push_back({add.path, nullptr, {name_of(add.path)}});
    ++revision_;
}

void StudiedRecordings::handle(const lab::RemoveRecording& remove) {
    if (remove.index < added_.size()) {
        added_.erase(added_.begin() + static_cast<std::ptrdiff_t>(remove.index));
        ++epoch_;
        ++revision_;
    }
}

void StudiedRecordings::set_labels(std::optional<Labels> labels) {
    previous_labels_ = subject()->take.labels;
    if (open_) {
        annotator_.handle(intent::SetLabels{std::move(labels)});
        return;
    }
    Details before = calibrated_->recording->details();
    before.labels = calibrated_->take.labels;
    calibrated_->take.labels =
        update_annotations(calibrated_->path, before, {before.markers, std::move(labels)}).labels;
    ++revision_;
}

void StudiedRecordings::handle(const lab::LoadLabels& load) {
    if (!load.added) {
        set_labels(labels_for(need_subject(), load.path));
    } else if (*load.added < added_.size()) {
        added_[*load.added].take.labels = labels_for(added_[*load.added], load.path);
        ++revision_;
    }
}

void StudiedRecordings::handle(const lab::SaveLabels& save) {
    const StudiedRecording& studied = need_subject();
    if (!studied.take.labels) {
        fail("{} has no labels", studied.take.name);
    }
    write_file(save.output, labels_to_csv(shifted(*studied.take.labels, -studied.recording->start())), Overwrite::yes);
    notices_.tell(fmt::format("Saved the labels as {}.", name_of(save.output)));
}

void StudiedRecordings::handle(const lab::ReplaceLabels& replace) {
    const Take& take = need_subject().take;
    if (!take.samples) {
        fail("{} is still being read", take.name);
    }
    if (replace.source == lab::LabelSource::runtime && !has_runtime_pinch(*take.samples)) {
        fail("{} holds no pinch value of the runtime's", take.name);
    }
    switch (replace.source) {
    case lab::LabelSource::runtime: set_labels(labels_from_runtime(*take.samples)); break;
    case lab::LabelSource::detector: set_labels(labels_from_detector(*take.samples, setup_.both())); break;
    case lab::LabelSource::no_pinch: set_labels(Labels{"marked as having no pinch"}); break;
    case lab::LabelSource::none: set_labels(std::nullopt); break;
    case lab::LabelSource::previous: set_labels(previous_labels_); break;
    }
}

void StudiedRecordings::handle(const lab::ShowMoment& moment) {
    if (open_) {
        sources_.handle(intent::ShowMoment{moment.time});
    } else {
        loader_.show(need_subject().path, moment.time);
    }
}

} // namespace handscope
