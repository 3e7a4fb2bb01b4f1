#include "app/platform/system.hpp"
#include "app/workspace/workspace.hpp"

namespace handscope {

LabHost Workspace::lab_host() {
    const auto show = [this](const std::filesystem::path& path, Time time) {
        const auto go_there = [this, time] { handle(intent::ShowMoment{time}); };
        if (path.empty()) {
            go_there();
        } else {
            load_recording(path, import_, go_there);
        }
    };
    const auto go_live = [this] {
        if (!can_calibrate()) {
            fail("Calibration needs live hands. The Runtime panel says why there are none.");
        }
        sources_.choose(SourceKind::live);
        return Details{.facts = sources_.live_details().facts, .clock_offset = sources_.live_details().clock_offset};
    };
    return {.change_pinch = [this](const PerSide<PinchSettings>& pinch) { settings_.pinch = pinch; },
            .change_labels = [this](std::optional<Labels> labels) { handle(intent::SetLabels{std::move(labels)}); },
            .show = show,
            .go_live = go_live,
            .tell = [this](std::string text, bool is_error) { tell(std::move(text), is_error); },
            .protect_inputs = [this](const std::filesystem::path& output) { protect_inputs(output); },
            .recordings_folder = platform::recordings_folder,
            .import = import_};
}

bool Workspace::can_calibrate() const {
    return sources_.is_receiving() && !(sources_.attached() && !sources_.attached()->replay.empty());
}

void Workspace::update_lab() {
    if (!sources_.is_receiving()) {
        lab_.interrupt();
    }
    const Clip* clip = sources_.clip();
    const auto name = [&] { return clip->name.empty() ? "The last two minutes" : clip->name; };
    lab_.update(clip != nullptr ? Specimen{clip->path, name(), clip->recording, clip->details.labels} : Specimen{},
                settings_.pinch);
}

void Workspace::log_lab() {
    const Calibration* calibration = lab_.calibration();
    log_.state("prompt", calibration != nullptr ? gesture_titles[calibration->prompt().gesture] : "");
    log_.state("mistakes", lab_.score() ? std::to_string(lab_.score()->mistakes.size()) : "");
    const Survey* survey = lab_.survey();
    log_.state("recommended",
               survey == nullptr
                   ? ""
                   : fmt::format("{:g} {:g} from {}, confidence {}", survey->tuning.settings.thresholds.enter,
                                 survey->tuning.settings.thresholds.release, survey->tuning.pinches,
                                 confidence_names[survey->tuning.confidence]));
}

} // namespace handscope
