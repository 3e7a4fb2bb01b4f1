#include "app/workspace/workspace.hpp"

#include "app/workspace/state_log.hpp"
#include "core/logs/layout_file.hpp"
#include "core/recording/formats.hpp"
#include "core/tuning/preset.hpp"

namespace handscope {

namespace {

template <class Part, class Request>
concept Handles = requires(Part& part, const Request& request) { part.handle(request); };

template <class Request, class Part>
void offer(const Request& request, Part& part) {
    if constexpr (Handles<Part, Request>) {
        part.handle(request);
    }
}

/// In the order given. A part that throws stops the rest.
template <class Request, class... Parts>
void offer_to_all(const Request& request, Parts&... parts) {
    static_assert((Handles<Parts, Request> || ...), "no part handles this intent");
    (offer(request, parts), ...);
}

} // namespace

FileKind kind_of_file(const std::filesystem::path& path) {
    if (is_recording_file(path)) {
        return FileKind::recording;
    }
    if (extension_of(path) == ".json") {
        return is_preset_file(path)   ? FileKind::pinch_preset
               : is_layout_file(path) ? FileKind::layout
                                      : FileKind::bone_map;
    }
    return FileKind::model;
}

Workspace::Workspace(const WorkspaceOptions& options)
    : services_{EventLog{options.verbose},
                Keeper{options.keeping_folders},
                {options.recent_files},
                options.recordings_folder},
      choices_{options.settings.preferences, options.settings.tools},
      rigging_{services_.keeper, options.settings.selection.side}, inspection_{options.settings, shelf().models()},
      headset_{options.headset}, sources_{inspection_, options.live},
      model_loader_{services_, rigging_, options.assets},
      recording_loader_{services_, sources_, annotator_, importer_, options.import},
      lab_{services_, sources_, annotator_, recording_loader_, options.settings.pinch} {
    publish();
}

void Workspace::advance(Time elapsed) {
    model_loader_.advance(elapsed);
    attempt([&] { services_.jobs.poll(); });
    attempt([&] {
        sources_.advance(elapsed, [&](const Frame& frame) {
            lab_.calibrator.add(frame);
            log_live_frame(services_.log, *this);
        });
    });
    attempt([&] { lab_.calibrator.advance(); });
    attempt([&] { lab_.search.advance(); });
    attempt([&] { services_.keeper.poll(); });
    attempt([&] { capture_.poll(); });
    services_.notices.advance(elapsed);
    log_state(services_.log, *this);
}

template <class Request>
void Workspace::deliver(const Request& request) {
    if constexpr (requires { request.output; }) {
        // An earlier repair that is being shown may be replaced by the next.
        const bool replaces_a_repair =
            std::is_same_v<Request, intent::SaveRepaired> && saved_repair() && saved_repair()->path == request.output;
        if (!replaces_a_repair) {
            protect_inputs(request.output);
        }
    }
    offer_to_all(request, choices_, sources_, rigging_, model_loader_, model_saver_, annotator_, importer_,
                 recording_loader_, capture_, recovery_, lab_.setup, lab_.recordings, lab_.search, lab_.calibrator,
                 services_.notices);
}

void Workspace::deliver(const intent::Open& open) {
    switch (kind_of_file(open.path)) {
    case FileKind::model: model_loader_.load(open.path); break;
    case FileKind::bone_map: model_loader_.load_map(open.path); break;
    case FileKind::recording: recording_loader_.load(open.path); break;
    case FileKind::layout: recording_loader_.load_layout(open.path); break;
    case FileKind::pinch_preset: lab_.setup.handle(lab::LoadPreset{open.path}); break;
    }
}

void Workspace::deliver(const intent::ShowBoard& show) {
    headset_->board_request = show.shown ? BoardRequest::recall : BoardRequest::hide;
}

void Workspace::apply(const Intent& intent) {
    attempt([&] { std::visit([this](const auto& request) { deliver(request); }, intent); });
}

void Workspace::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        tell_error(error.what());
    }
    if (gather_settings() != settings() || shelf().models() != inspection_.models()) {
        publish();
    }
    lab_.search.notice_changes();
}

Settings Workspace::gather_settings() const {
    return {lab_.setup.both(), choices_.preferences, rigging_.selection(), choices_.tools};
}

void Workspace::publish() {
    inspection_.configure(gather_settings(), shelf().models());
    sources_.configure(settings());
    headset_->snapshot.exchange(std::make_shared<HeadsetSnapshot>(settings(), shelf().models()));
}

void Workspace::protect_inputs(const std::filesystem::path& output) const {
    const auto protect = [&](const std::filesystem::path& input) { refuse_to_overwrite_input(input, output); };
    for (const auto& model : shelf().models()) {
        refuse_to_overwrite(*model, output);
    }
    if (const Clip* file = sources_.file()) {
        protect(file->path);
    }
    if (const Feed* feed = sources_.recorded()) {
        protect(feed->recorder_path);
    }
    if (const auto& compared = recording_loader_.compared()) {
        protect(compared->path);
    }
    if (const StudiedRecording* subject = lab_.recordings.subject()) {
        protect(subject->path);
    }
    for (const StudiedRecording& added : lab_.recordings.added()) {
        protect(added.path);
    }
}

std::vector<xr::StepResult> Workspace::ladder() const {
    return sources_.live().ladder(sources_.live_feed().latest, model_step(chosen_model()));
}

bool Workspace::is_moving() const {
    const bool has_fading_message = !std::ranges::all_of(messages(), &Message::is_error);
    return !playhead().is_paused() || is_busy() || has_fading_message || import_draft() ||
           sources_.recorded() != nullptr || lab_.calibrator.calibration() != nullptr;
}

bool Workspace::is_busy() const {
    return jobs().is_busy() || lab_.search.jobs().is_busy() || playhead().tracks().progress();
}

} // namespace handscope
