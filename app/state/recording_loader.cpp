#include "app/state/recording_loader.hpp"

#include "app/platform/isolated_import.hpp"
#include "core/logs/layout_file.hpp"
#include "core/recording/formats.hpp"

namespace handscope {

namespace {

/// The window opens a hand of any size, and reports it.
ImportOptions for_the_window(ImportOptions options) {
    options.takes_any_size = true;
    options.read_animation = read_animation_in_child;
    return options;
}

} // namespace

RecordingLoader::RecordingLoader(Services& services, Sources& sources, Annotator& annotator, Importer& importer,
                                 const ImportOptions& options)
    : services_{services}, sources_{sources}, annotator_{annotator}, importer_{importer},
      options_{for_the_window(options)} {}

void RecordingLoader::load(const std::filesystem::path& path, const std::function<void()>& then) {
    load_with(path, options_for(path, options_), then);
}

void RecordingLoader::show(const std::filesystem::path& path, Time time) {
    load(path, [this, time] { sources_.handle(intent::ShowMoment{time}); });
}

void RecordingLoader::load_with(const std::filesystem::path& path, const ImportOptions& options,
                                const std::function<void()>& then) {
    services_.jobs.add(
        "Loading " + name_of(path), [this, path, then, options](const Jobs::Control& control) -> Jobs::Completion {
            try {
                return [this, path, then, options, recording = open_recording(path, options, control.reporter())] {
                    importer_.handle(intent::CancelImport{});
                    sources_.open(recording, path, options);
                    services_.recent.add(path);
                    tell_how_it_was_read(path, recording->details());
                    if (then) {
                        then();
                    }
                };
            } catch (const UnclearLog&) {
                return [this, path, options] { importer_.handle(intent::DraftImport{path, options}); };
            }
        });
}

void RecordingLoader::tell_how_it_was_read(const std::filesystem::path& path, const Details& details) {
    if (const auto cut = how_it_was_cut_off(path, details)) {
        services_.notices.tell(fmt::format("{}: {}.", name_of(path), *cut));
    }
    if (format_of(path).takes_import_options && details.derived[Derived::axes]) {
        services_.notices.tell(fmt::format(
            "The layout of {} was inferred. File > Import settings shows how, and changes it.", name_of(path)));
    }
}

void RecordingLoader::load_layout(const std::filesystem::path& path) {
    // Queued, so that it meets a log that was opened just before it.
    services_.jobs.add("Loading " + name_of(path), [this, path](const Jobs::Control&) -> Jobs::Completion {
        return [this, path] {
            const Clip* file = sources_.file();
            if (const auto& draft = importer_.draft()) {
                importer_.handle(intent::DraftImport{draft->path, with_layout({}, path)});
            } else if (file != nullptr && file->is_log) {
                handle(intent::Import{file->path, with_layout({}, path)});
            } else {
                fail("{}: this is a layout, which says how to read a log; open the log first", to_utf8(path));
            }
        };
    });
}

std::optional<Unit> RecordingLoader::fitting_unit() const {
    if (sources_.kind() == SourceKind::recording) {
        const Clip& file = *sources_.file();
        for (const HandFinding& finding : file.tracks.health().findings) {
            if (const auto unit = unit_that_fits(finding, file.read_with); unit && file.is_log) {
                return unit;
            }
        }
    }
    return std::nullopt;
}

void RecordingLoader::handle(const intent::Import& import) {
    const ImportOptions options = for_the_window(import.options);
    const Clip* file = sources_.file();
    if (file == nullptr || file->path != import.path || file->read_with.animation != options.animation) {
        load_with(import.path, options, {});
        return;
    }
    load_with(file->path, options, [this, owner = file->owner, made = annotations_of(file->details)] {
        sources_.playhead().clip()->owner = owner;
        if (annotations_of(sources_.playhead().details()) != made) {
            annotator_.change([&](Details& details) { set_annotations(details, made); });
        }
    });
}

void RecordingLoader::handle(const intent::ChooseUnit& choice) {
    if (const Clip* file = sources_.file()) {
        intent::Import import{file->path, file->read_with};
        import.options.unit = choice.unit;
        handle(import);
    }
}

void RecordingLoader::handle(const intent::Compare& compare) {
    compared_.reset();
    if (compare.path.empty()) {
        return;
    }
    const auto work = [this, path = compare.path, options = options_for(compare.path, options_)](
                          const Jobs::Control& control) -> Jobs::Completion {
        return [this, path, checked = check_recording(name_of(path), *open_reader(path, options), control.reporter())] {
            compared_ = {path, checked};
            services_.log.event("compared", checked.name);
        };
    };
    services_.jobs.add("Checking " + name_of(compare.path), work);
}

} // namespace handscope
