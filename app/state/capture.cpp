#include "app/state/capture.hpp"

#include "app/keeping/dated_path.hpp"

namespace handscope {

void Capture::poll() {
    if (Feed* feed = sources_.recorded(); feed != nullptr && feed->recorder->failure()) {
        stop(*feed);
    }
}

bool Capture::can_record() const {
    return sources_.kind() == SourceKind::live ? sources_.live().is_receiving() : sources_.playhead().clip() == nullptr;
}

void Capture::handle(const intent::Record& record) {
    if (Feed* feed = sources_.recorded(); feed != nullptr && !record.is_on) {
        stop(*feed);
    } else if (feed == nullptr && record.is_on) {
        start();
    }
}

void Capture::start() {
    if (!can_record()) {
        fail("There are no hands to record: turn to a live session or the simulator.");
    }
    Feed& feed = *sources_.playhead().feed();
    feed.recorder_path = dated_path(services_.recordings_folder, feed.is_live ? "hands" : "simulated");
    feed.recorder = std::make_shared<Recorder>(feed.recorder_path, Overwrite::no, feed.details);
}

void Capture::stop(Feed& feed) {
    const auto recorder = std::exchange(feed.recorder, nullptr);
    recorder->set_details(feed.details);
    feed.recorded_from = Time::max();
    if (recorder->failure() && !feed.history.empty()) {
        annotator_.keep(feed, feed.history.snapshot({}));
    }
    const auto work = [this, recorder, path = feed.recorder_path](const Jobs::Control&) -> Jobs::Completion {
        recorder->finish();
        return [this, path, length = recorder->duration()] { tell_saved(path, length); };
    };
    services_.jobs.add_save("Finishing " + name_of(feed.recorder_path), work);
}

void Capture::handle(const intent::SaveRecording& save) {
    const Playhead& playhead = sources_.playhead();
    const Clip* clip = playhead.clip();
    if (clip == nullptr && playhead.feed()->history.empty()) {
        fail("There is no frame to save yet.");
    }
    const Excerpt part{clip != nullptr ? clip->recording : playhead.feed()->history.snapshot({}), playhead.details(),
                       save.span.value_or(playhead.extent())};
    const auto path = save.output.empty() ? dated_path(services_.recordings_folder, "moment") : save.output;
    const auto work = [this, part, path, owner = playhead.owner(),
                       overwrite = Overwrite{!save.output.empty()}](const Jobs::Control& control) -> Jobs::Completion {
        return [this, part, path, owner, length = part.save(path, overwrite, control.reporter())] {
            services_.keeper.note_saved(owner, part);
            tell_saved(path, length);
        };
    };
    services_.jobs.add_save("Saving " + name_of(path), work);
}

void Capture::tell_saved(const std::filesystem::path& path, Time length) {
    services_.recent.add(path);
    services_.notices.tell(fmt::format("Saved {:.1f} s as {}", to_seconds(length), to_utf8(path)));
}

} // namespace handscope
