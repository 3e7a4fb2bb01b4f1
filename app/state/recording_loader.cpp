#include "app/state/recording_loader.hpp"

#include "core/recording/formats.hpp"

namespace handscope {

namespace {

/// The window opens a hand of any size, and reports it.
ImportOptions options_to_inspect(const std::filesystem::path& path, ImportOptions options) {
    options.takes_any_size = true;
    return options_for(path, options);
}

} // namespace

void RecordingLoader::load(const std::filesystem::path& path, const std::function<void()>& then) {
    load_with(path, options_to_inspect(path, options_), then);
}

void RecordingLoader::show(const std::filesystem::path& path, Time time) {
    load(path, [this, time] { sources_.handle(intent::ShowMoment{time}); });
}

void RecordingLoader::load_with(const std::filesystem::path& path, const ImportOptions& options,
                                const std::function<void()>& then) {
    services_.jobs.add(
        "Loading " + name_of(path), [this, path, then, options](const Jobs::Control& control) -> Jobs::Completion {
            return [this, path, then, options, recording = open_recording(path, options, control.reporter())] {
                sources_.open(recording, path, options);
                services_.recent.add(path);
                if (const auto cut = how_it_was_cut_off(path, recording->details())) {
                    services_.notices.tell(fmt::format("{}: {}.", name_of(path), *cut));
                }
                if (then) {
                    then();
                }
            };
        });
}

std::optional<Unit> RecordingLoader::fitting_unit() const {
    if (sources_.kind() == SourceKind::recording) {
        const Clip& file = *sources_.file();
        for (const HandFinding& finding : file.tracks.health().findings) {
            if (const auto unit = unit_that_fits(finding, file.read_with);
                unit && format_of(file.path).takes_import_options) {
                return unit;
            }
        }
    }
    return std::nullopt;
}

void RecordingLoader::handle(const intent::ChooseUnit& choice) {
    if (const Clip* file = sources_.file()) {
        ImportOptions options = file->read_with;
        options.unit = choice.unit;
        load_with(file->path, options, [this, owner = file->owner, made = annotations_of(file->details)] {
            sources_.playhead().clip()->owner = owner;
            annotator_.change([&](Details& details) { set_annotations(details, made); });
        });
    }
}

void RecordingLoader::handle(const intent::Compare& compare) {
    compared_.reset();
    if (compare.path.empty()) {
        return;
    }
    const auto work = [this, path = compare.path, options = options_to_inspect(compare.path, options_)](
                          const Jobs::Control& control) -> Jobs::Completion {
        return [this, path, checked = check_recording(name_of(path), *open_reader(path, options), control.reporter())] {
            compared_ = {path, checked};
            services_.log.event("compared", checked.name);
        };
    };
    services_.jobs.add("Checking " + name_of(compare.path), work);
}

} // namespace handscope
