#include "app/platform/system.hpp"
#include "app/workspace/dated_path.hpp"
#include "app/workspace/workspace.hpp"
#include "core/base/text.hpp"
#include "core/recording/hands_file.hpp"

namespace handscope {

namespace {

ImportOptions options_for(const std::filesystem::path& path, const ImportOptions& options) {
    return is_csv_file(path) ? options : ImportOptions{};
}

} // namespace

void Workspace::load_recording(const std::filesystem::path& path, std::optional<Time> at) {
    jobs_.add("Loading " + name_of(path),
              [this, path, at, options = options_for(path, import_)](const Jobs::Control& control) -> Jobs::Completion {
                  return [this, path, at, recording = open_recording(path, options, control.reporter())] {
                      keep_unsaved_changes();
                      sources_.open(recording, path);
                      remember(path);
                      if (at) {
                          handle(intent::ShowMoment{*at});
                      }
                  };
              });
}

void Workspace::handle(const intent::Compare& compare) {
    compared_.reset();
    if (compare.path.empty()) {
        return;
    }
    jobs_.add("Checking " + name_of(compare.path),
              [this, path = compare.path,
               options = options_for(compare.path, import_)](const Jobs::Control& control) -> Jobs::Completion {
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
    store_details();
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
    store_details();
}

void Workspace::store_details() {
    if (Clip* clip = sources_.clip(); clip != nullptr && !clip->path.empty()) {
        clip->has_unsaved_changes = true;
        if (is_hands_file(clip->path)) {
            update_details(clip->path, clip->details);
            clip->has_unsaved_changes = false;
        }
    }
}

void Workspace::handle(const intent::Record& record) {
    if (Stream* stream = sources_.recorded(); stream != nullptr && !record.is_on) {
        const auto recorder = std::exchange(stream->recorder, nullptr);
        recorder->set_details(stream->details);
        jobs_.add(
            "Finishing " + name_of(stream->recorder_path),
            [this, recorder, saving = saving_, path = stream->recorder_path](const Jobs::Control&) -> Jobs::Completion {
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

Workspace::Excerpt Workspace::excerpt_to_save(std::optional<TimeSpan> span) const {
    const Clip* clip = sources_.clip();
    if (clip == nullptr && sources_.stream().history.empty()) {
        fail("There is no frame to save yet.");
    }
    return {clip != nullptr ? clip->recording : sources_.stream().history.snapshot({}), sources_.details(),
            span.value_or(sources_.extent())};
}

Time Workspace::Excerpt::save(const std::filesystem::path& path, Overwrite overwrite, const Progress& progress) const {
    Recorder recorder{path, overwrite, {}, Appear::when_whole};
    copy_frames(*read_range(recording, span.start, span.end), recorder, progress, excerpt(details, {}, span.end));
    return recorder.duration();
}

void Workspace::handle(const intent::SaveRecording& save) {
    const Excerpt part = excerpt_to_save(save.span);
    const auto path = save.path.empty() ? dated_path(platform::recordings_folder(), "moment") : save.path;
    if (sources_.file() != nullptr) {
        refuse_to_overwrite_input(sources_.file()->path, path);
    }
    if (const Stream* stream = sources_.recorded()) {
        refuse_to_overwrite_input(stream->recorder_path, path);
    }
    jobs_.add("Saving " + name_of(path),
              [this, part, path, saving = saving_,
               overwrite = Overwrite{!save.path.empty()}](const Jobs::Control& control) -> Jobs::Completion {
                  return [this, part, path, length = part.save(path, overwrite, control.reporter())] {
                      if (Clip* clip = sources_.clip(); clip != nullptr && clip->recording == part.recording &&
                                                        clip->details == part.details && clip->extent() == part.span) {
                          clip->has_unsaved_changes = false;
                      }
                      tell_saved(path, length);
                  };
              });
}

void Workspace::finish_saving() {
    handle(intent::Record{false});
    for (jobs_.poll(); saving_.use_count() > 1 && jobs_.is_busy(); jobs_.poll()) {
        std::this_thread::sleep_for(std::chrono::milliseconds{2});
    }
}

void Workspace::tell_saved(const std::filesystem::path& path, Time length) {
    remember(path);
    tell(fmt::format("Saved {:.1f} s as {}", to_seconds(length), to_utf8(path)), false);
}

std::optional<std::filesystem::path> Workspace::keep_unsaved_changes() {
    const Clip* file = sources_.file();
    if (file == nullptr || !file->has_unsaved_changes) {
        return std::nullopt;
    }
    auto path = dated_path(platform::recordings_folder(), to_utf8(file->path.stem()));
    Excerpt{file->recording, file->details, file->extent()}.save(path, Overwrite::no, {});
    remember(path);
    tell(fmt::format("Your markers and labels on {} are kept in {}", file->name, to_utf8(path)), false);
    return path;
}

} // namespace handscope
