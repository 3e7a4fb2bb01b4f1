#include "app/keeping/dated_path.hpp"
#include "app/platform/system.hpp"
#include "app/workspace/workspace.hpp"
#include "core/base/text.hpp"

namespace handscope {

namespace {

/// The window opens a hand of any size, and reports it.
ImportOptions options_to_inspect(const std::filesystem::path& path, ImportOptions options) {
    options.takes_any_size = true;
    return options_for(path, options);
}

} // namespace

void Workspace::load_recording(const std::filesystem::path& path, ImportOptions options,
                               const std::function<void()>& then) {
    options = options_to_inspect(path, options);
    jobs_.add(
        "Loading " + name_of(path), [this, path, then, options](const Jobs::Control& control) -> Jobs::Completion {
            return [this, path, then, options, recording = open_recording(path, options, control.reporter())] {
                sources_.open(recording, path, options);
                remember(path);
                if (const auto cut = is_csv_file(path) ? find_fact(recording->details(), cut_off_fact) : std::nullopt) {
                    tell(fmt::format("{}: {}.", name_of(path), *cut), false);
                }
                if (then) {
                    then();
                }
            };
        });
}

std::optional<Unit> Workspace::fitting_unit() const {
    const Clip* file = sources_.kind() == SourceKind::recording ? sources_.file() : nullptr;
    if (file != nullptr) {
        for (const HandFinding& finding : file->overview.health().findings) {
            if (const auto unit = unit_that_fits(finding, file->read_with); unit && is_csv_file(file->path)) {
                return unit;
            }
        }
    }
    return std::nullopt;
}

void Workspace::handle(const intent::ChooseUnit& choice) {
    if (const Clip* file = sources_.file()) {
        ImportOptions options = file->read_with;
        options.unit = choice.unit;
        load_recording(file->path, options, [this, owner = file->owner, made = annotations_of(file->details)] {
            sources_.clip()->owner = owner;
            sources_.annotate([&](Details& details) { set_annotations(details, made); });
            keep_annotations();
        });
    }
}

void Workspace::handle(const intent::Compare& compare) {
    compared_.reset();
    if (compare.path.empty()) {
        return;
    }
    jobs_.add("Checking " + name_of(compare.path),
              [this, path = compare.path,
               options = options_to_inspect(compare.path, import_)](const Jobs::Control& control) -> Jobs::Completion {
                  return [this, path,
                          checked = check_recording(name_of(path), *open_reader(path, options), control.reporter())] {
                      compared_ = {path, checked};
                      log_.event("compared", checked.name);
                  };
              });
}

void Workspace::handle(const intent::ShowMoment& moment) {
    if (moment.time < sources_.extent().start) {
        fail("That was more than two minutes ago, and is no longer kept. Record to keep everything.");
    }
    sources_.seek(moment.time);
    Playback playback = sources_.playback();
    playback.is_paused = true;
    sources_.set_playback(playback);
}

void Workspace::handle(const intent::ShowFinding& show) {
    // A finding on a stream may have begun before the part that is kept.
    const auto [start, end] = show.span;
    handle(intent::ShowMoment{end >= sources_.extent().start ? std::max(start, sources_.extent().start) : start});
    const bool names_joints = !show.joints.empty() && show.joints != JointSet::all();
    handle(intent::ChooseJoint{show.side.value_or(settings_.side),
                               names_joints ? std::optional{*show.joints.begin()} : std::nullopt});
    settings_.marked_joints = names_joints ? show.joints : JointSet{};
}

void Workspace::handle(const intent::SetMarkers& change) {
    sources_.annotate([&](Details& details) {
        details.markers = change.markers;
        std::ranges::stable_sort(details.markers, {}, &Marker::time);
    });
    keep_annotations();
}

void Workspace::handle(const intent::SetLabels& change) {
    if (sources_.clip() == nullptr) {
        fail("Pause the hands or open a recording first: labels belong to a recording.");
    }
    sources_.annotate([&](Details& details) {
        details.labels = change.labels;
        if (details.labels) {
            std::ranges::stable_sort(details.labels->pinches, {}, &Label::start);
        }
    });
    keep_annotations();
}

void Workspace::handle(const intent::Record& record) {
    if (Stream* stream = sources_.recorded(); stream != nullptr && !record.is_on) {
        const auto recorder = std::exchange(stream->recorder, nullptr);
        recorder->set_details(stream->details);
        stream->recorded_from = Time::max();
        if (recorder->failure() && !stream->history.empty()) {
            keep_annotations(*stream, stream->history.snapshot({}));
        }
        jobs_.add_save("Finishing " + name_of(stream->recorder_path),
                       [this, recorder, path = stream->recorder_path](const Jobs::Control&) -> Jobs::Completion {
                           recorder->finish();
                           return [this, path, length = recorder->duration()] { tell_saved(path, length); };
                       });
    } else if (stream == nullptr && record.is_on) {
        if (!can_record()) {
            fail("There are no hands to record: turn to a live session or the simulator.");
        }
        stream = &sources_.stream();
        stream->recorder_path =
            dated_path(platform::recordings_folder(), sources_.kind() == SourceKind::live ? "hands" : "simulated");
        stream->recorder = std::make_shared<Recorder>(stream->recorder_path, Overwrite::no, stream->details);
    }
}

bool Workspace::can_record() const {
    return sources_.kind() == SourceKind::live ? sources_.is_receiving() : sources_.clip() == nullptr;
}

Excerpt Workspace::excerpt_to_save(std::optional<TimeSpan> span) const {
    const Clip* clip = sources_.clip();
    if (clip == nullptr && sources_.stream().history.empty()) {
        fail("There is no frame to save yet.");
    }
    return {clip != nullptr ? clip->recording : sources_.stream().history.snapshot({}), sources_.details(),
            span.value_or(sources_.extent())};
}

void Workspace::handle(const intent::SaveRecording& save) {
    const Excerpt part = excerpt_to_save(save.span);
    const auto path = save.path.empty() ? dated_path(platform::recordings_folder(), "moment") : save.path;
    protect_inputs(path);
    jobs_.add_save("Saving " + name_of(path),
                   [this, part, path, owner = sources_.owner(),
                    overwrite = Overwrite{!save.path.empty()}](const Jobs::Control& control) -> Jobs::Completion {
                       return [this, part, path, owner, length = part.save(path, overwrite, control.reporter())] {
                           keeper_.note_saved(owner, part);
                           tell_saved(path, length);
                       };
                   });
}

void Workspace::tell_saved(const std::filesystem::path& path, Time length) {
    remember(path);
    tell(fmt::format("Saved {:.1f} s as {}", to_seconds(length), to_utf8(path)), false);
}

} // namespace handscope
