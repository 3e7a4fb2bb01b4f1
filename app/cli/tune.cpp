#include "app/cli/input.hpp"
#include "app/cli/pinch.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/tuning/labels.hpp"
#include "core/tuning/tuner.hpp"

namespace handscope::cli {

namespace {

constexpr EnumNames<MistakeKind> count_keys{{"misses", "phantoms", "splits", "stuck", "loss_splits"}};

Take read_labelled(const TuneOptions& options, std::size_t index, const PinchSettings& settings) {
    const auto samples = std::make_shared<PinchSamples>(measures_of(for_both_hands(settings)));
    Take take{to_utf8(options.recordings[index]), samples};
    const auto read_with = [&](const ImportOptions& import) {
        return read_frames(options.recordings[index], import, [&](const Frame& frame) { samples->add(frame); }).labels;
    };
    try {
        take.labels = read_with(options.import);
    } catch (const UnclearLog&) {
        // Here --hand is the hand to tune, so it names a log's hand only where nothing else does.
        if (!options.hand || !samples->times().empty()) {
            throw;
        }
        ImportOptions import = options.import;
        import.hand = options.hand;
        take.labels = read_with(import);
    }
    if (!options.labels.empty()) {
        take.labels = read_labels(options.labels[index], samples->times().back());
    } else if (options.runtime_labels) {
        take.labels = labels_from_runtime(*samples);
        if (!take.labels) {
            fail("{}: it holds no pinch value of the runtime's to take labels from", take.name);
        }
    }
    return take;
}

Json tally_to_json(const Tally& tally) {
    const auto milliseconds = [](std::optional<double> seconds) {
        return seconds ? Json(std::round(*seconds * 1e4) / 10) : Json{};
    };
    Json json{{"errors", tally.counts().errors()}};
    for (const MistakeKind kind : all_mistake_kinds) {
        json[count_keys[kind]] = tally.counts()[kind];
    }
    json["press_latency_ms"] = milliseconds(tally.press_latency());
    json["release_latency_ms"] = milliseconds(tally.release_latency());
    return json;
}

Json contender_to_json(const Contender& contender) {
    Json json{{"name", contender.name},
              {"metric", metric_names[contender.metric]},
              {threshold_key("enter", contender.metric), contender.thresholds.enter},
              {threshold_key("release", contender.metric), contender.thresholds.release},
              {"pinches", contender.pinches ? Json(*contender.pinches) : Json{}}};
    if (contender.tally) {
        json.update(tally_to_json(*contender.tally));
    }
    return json;
}

void print_as_json(const Tuning& tuning, const std::filesystem::path& written) {
    Json json = settings_to_json(for_both_hands(tuning.settings));
    json[threshold_key("margin", tuning.settings.metric)] = tuning.margin;
    json["evidence"] = basis_names[tuning.evidence];
    json["confidence"] = confidence_names[tuning.confidence];
    json["pinches_seen"] = tuning.pinches;
    json["simulated"] = tuning.is_simulated;
    json["labels_look_incomplete"] = tuning.labels_look_incomplete;
    json["output"] = written.empty() ? Json{} : Json(to_utf8(written));
    json["notes"] = tuning.notes;
    json["recommended"] = contender_to_json(tuning.contenders.front());
    json["cross_validated"] = nullptr;
    if (const auto& validation = tuning.validation) {
        json["cross_validated"] = {{"folds", validation->folds},
                                   {"held_out", validation->holds_out_recordings ? "recordings" : "pinches"}};
        json["cross_validated"].update(tally_to_json(validation->tally));
    }
    for (const Contender& preset : std::span{tuning.contenders}.subspan(1)) {
        json["presets"].push_back(contender_to_json(preset));
    }
    print_json(json);
}

std::string tally_columns(const Tally& tally) {
    return fmt::format(" {:>8} {:>8} {:>8}", fmt::join(tally.counts(), " "), format_latency(tally.press_latency()),
                       format_latency(tally.release_latency()));
}

void print_table(const Tuning& tuning) {
    constexpr auto row = "{:16} {:10} {:>15} {:>8}{}\n";
    constexpr std::array headings{"misses", "phantoms", "splits", "stuck", "by loss", "press", "release"};
    fmt::print(row, "", "metric", "enter / release", "pinches",
               tuning.evidence == TuningBasis::labels ? fmt::format(" {:>8}", fmt::join(headings, " ")) : "");
    for (const Contender& contender : tuning.contenders) {
        fmt::print(row, contender.name, metric_names[contender.metric],
                   fmt::format("{:g} / {}", contender.thresholds.enter,
                               format_threshold(contender.thresholds.release, contender.metric)),
                   contender.pinches ? fmt::to_string(*contender.pinches) : "-",
                   contender.tally     ? tally_columns(*contender.tally)
                   : contender.pinches ? ""
                                       : "   its metric is unavailable here");
        if (tuning.validation && &contender == &tuning.contenders.front()) {
            fmt::print(row, " cross-validated", "", "", "", tally_columns(tuning.validation->tally));
        }
    }
}

void print_as_text(const Tuning& tuning) {
    constexpr EnumNames<Confidence> advice{{"Keep", "With low confidence, try", "Use"}};
    fmt::print("{} {}\n", advice[tuning.confidence], describe(tuning.settings));
    for (const std::string& note : tuning.notes) {
        fmt::print("{}\n", note);
    }
    fmt::print("\n");
    print_table(tuning);
}

} // namespace

int tune(const TuneOptions& options) {
    if (!options.labels.empty() && options.labels.size() != options.recordings.size()) {
        fail("--labels: give it once for each recording, in their order; there are {} for {}",
             counted(std::ssize(options.labels), "file", "files"),
             counted(std::ssize(options.recordings), "recording", "recordings"));
    }
    Preset preset = preset_from(options.settings);
    TuneRequest request{preset.hands[options.hand.value_or(Side::right)]};
    if (options.hand) {
        request.sides = {*options.hand};
    }
    if (!options.out.empty()) {
        for (const auto& inputs : {options.recordings, options.labels, {path_from_utf8(options.settings.preset)}}) {
            for (const std::filesystem::path& input : inputs) {
                refuse_to_overwrite_input(input, options.out);
            }
        }
        check_output(options.out, Overwrite{options.force});
    }

    std::vector<Take> takes;
    takes.reserve(options.recordings.size());
    for (std::size_t index = 0; index < options.recordings.size(); ++index) {
        takes.push_back(read_labelled(options, index, request.settings));
    }
    const Tuning tuning = [&] {
        ProgressLine progress{"Tuning"};
        return handscope::tune(takes, request, [&](double done) { progress.show(100 * done, "%"); });
    }();

    const bool is_withheld =
        !options.out.empty() && tuning.confidence != Confidence::good && !options.accepts_low_confidence;
    const std::filesystem::path written = is_withheld ? "" : options.out;
    if (!written.empty()) {
        preset.name = options.name.empty() ? to_utf8(options.out.stem()) : options.name;
        for (const Side side : request.sides) {
            preset.hands[side] = tuning.settings;
        }
        write_output(written, preset_to_json(preset), Overwrite{options.force});
    }
    if (options.json) {
        print_as_json(tuning, written);
    } else {
        print_as_text(tuning);
        if (!written.empty()) {
            fmt::print("\nSaved the preset to {}\n", to_utf8(written));
        }
    }
    if (is_withheld) {
        std::fflush(stdout);
        warn(fmt::format("{} was not written, as the evidence is too weak; pass --accept-low-confidence to save it "
                         "all the same",
                         to_utf8(options.out)));
    }
    return is_withheld ? exit_finding : exit_fine;
}

} // namespace handscope::cli
