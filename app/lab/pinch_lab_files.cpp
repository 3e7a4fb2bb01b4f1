#include "app/lab/pinch_lab.hpp"
#include "core/base/text.hpp"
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

Labels labels_for(const Specimen& specimen, const std::filesystem::path& path) {
    if (!specimen.recording) {
        fail("{} is still being read", specimen.name);
    }
    const Time start = specimen.recording->start();
    return shifted(read_labels(path, specimen.recording->end() - start), start);
}

} // namespace

const Specimen& PinchLab::need_subject() const {
    if (subject() == nullptr) {
        fail("open a recording first");
    }
    return *subject();
}

void PinchLab::handle(const lab::AddRecording& add) {
    const auto is_same = [&](const Specimen* specimen) {
        std::error_code missing;
        return std::filesystem::equivalent(specimen->path, add.path, missing);
    };
    if (std::ranges::any_of(specimens(), is_same)) {
        fail("{} is already among the recordings", name_of(add.path));
    }
    added_.push_back({add.path, name_of(add.path)});
    outdate(false);
}

void PinchLab::handle(const lab::RemoveRecording& remove) {
    if (remove.index < added_.size()) {
        added_.erase(added_.begin() + static_cast<std::ptrdiff_t>(remove.index));
        jobs_.cancel();
        outdate(true);
    }
}

void PinchLab::set_labels(std::optional<Labels> labels) {
    previous_labels_ = subject()->labels;
    if (open_) {
        host_.change_labels(std::move(labels));
    } else {
        Details before = calibrated_->recording->details();
        before.labels = calibrated_->labels;
        calibrated_->labels = update_annotations(calibrated_->path, before, {before.markers, std::move(labels)}).labels;
        outdate(false);
    }
}

void PinchLab::handle(const lab::LoadLabels& load) {
    if (!load.added) {
        set_labels(labels_for(need_subject(), load.path));
    } else if (*load.added < added_.size()) {
        added_[*load.added].labels = labels_for(added_[*load.added], load.path);
        outdate(false);
    }
}

void PinchLab::handle(const lab::SaveLabels& wish) {
    const Specimen& specimen = need_subject();
    if (!specimen.labels) {
        fail("{} has no labels", specimen.name);
    }
    save(wish.path, labels_to_csv(shifted(*specimen.labels, -specimen.recording->start())), "the labels");
}

void PinchLab::handle(const lab::ReplaceLabels& replace) {
    const Specimen& specimen = need_subject();
    if (!specimen.take) {
        fail("{} is still being read", specimen.name);
    }
    std::optional<Labels> labels;
    if (replace.source == lab::LabelSource::runtime) {
        labels = labels_from_runtime(specimen.take->traces[Metric::center]);
        if (!labels) {
            fail("{} holds no pinch value of the runtime's", specimen.name);
        }
    } else if (replace.source == lab::LabelSource::detector) {
        labels = Labels{"the detector's own pinches"};
        for (const Side side : both_sides) {
            for (const Pinch& pinch : find_pinches(specimen.take->traces[settings_[side].metric], settings_)) {
                if (pinch.side == side) {
                    labels->pinches.push_back({side, pinch.start, pinch.end});
                }
            }
        }
    } else if (replace.source == lab::LabelSource::no_pinch) {
        labels = Labels{"marked as having no pinch"};
    } else if (replace.source == lab::LabelSource::previous) {
        labels = previous_labels_;
    }
    set_labels(std::move(labels));
}

void PinchLab::handle(const lab::LoadPreset& load) {
    const Preset preset = read_preset(load.path);
    change_settings(preset.hands);
    preset_name_ = preset.name;
    host_.tell(fmt::format("Loaded the preset {}.", printable(preset.name)), false);
}

void PinchLab::handle(const lab::SavePreset& wish) {
    const Preset preset{to_utf8(wish.path.stem()), settings_};
    save(wish.path, preset_to_json(preset), "the preset");
    preset_name_ = preset.name;
}

void PinchLab::handle(const lab::ExportCode& code) {
    const Preset preset{preset_name_.empty() ? "custom" : preset_name_, settings_};
    save(code.path, export_detector(preset, code.language, code.engine),
         fmt::format("the {} class PinchDetector", language_titles[code.language]));
}

void PinchLab::protect_inputs(const std::filesystem::path& output) const {
    if (subject() != nullptr) {
        refuse_to_overwrite_input(subject()->path, output);
    }
    for (const Specimen& specimen : added_) {
        refuse_to_overwrite_input(specimen.path, output);
    }
}

void PinchLab::save(const std::filesystem::path& path, std::string_view content, std::string_view what) {
    host_.protect_inputs(path);
    write_file(path, content, Overwrite::yes);
    host_.tell(fmt::format("Saved {} as {}.", what, name_of(path)), false);
}

} // namespace handscope
