#include "app/platform/isolated_import.hpp"
#include "app/workspace/workspace.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/mapping/map_file.hpp"
#include "core/recording/iwer_reader.hpp"

namespace handscope {

FileKind kind_of_file(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".hands" || extension == ".csv" || extension == ".tsv" || extension == ".txt" ||
        (extension == ".json" && is_iwer_capture(path))) {
        return FileKind::recording;
    }
    if (extension == ".json") {
        return is_preset_file(path) ? FileKind::pinch_preset : FileKind::bone_map;
    }
    return FileKind::model;
}

void Workspace::handle(const intent::Open& open) {
    const std::filesystem::path path = open.path;
    switch (kind_of_file(path)) {
    case FileKind::model: load_model(path); break;
    case FileKind::recording: load_recording(path, import_); break;
    case FileKind::pinch_preset:
        update_lab();
        lab_.apply(lab::LoadPreset{path});
        break;
    case FileKind::bone_map:
        // Queued, so that it meets a model that was opened just before it.
        jobs_.add("Loading " + name_of(path), [this, path](const Jobs::Control&) -> Jobs::Completion {
            return [this, path] {
                const auto model = shelf_.models()[settings_.side];
                const BoneMaps bones = load_map(path, model->model());
                keeper_.note_saved(model->owner, map_to_json(model->model(), bones));
                handle(intent::Remap{bones});
            };
        });
        break;
    }
}

void Workspace::remember(const std::filesystem::path& path) {
    constexpr std::size_t most = 10;
    const auto full = std::filesystem::absolute(path).lexically_normal();
    std::erase(recent_files_, full);
    recent_files_.insert(recent_files_.begin(), full);
    recent_files_.resize(std::min(recent_files_.size(), most));
}

ModelImport Workspace::import_options_for(const std::filesystem::path& model) const {
    ModelImport options{assets_};
    if (const auto allowed = allowed_assets_.find(model); allowed != allowed_assets_.end()) {
        options.assets.append_range(allowed->second);
    }
    return options;
}

void Workspace::read_model(const std::filesystem::path& path,
                           const std::function<Jobs::Completion(LoadedModel)>& prepare) {
    jobs_.add(
        "Loading " + name_of(path),
        [this, path, prepare, options = import_options_for(path)](const Jobs::Control& control) -> Jobs::Completion {
            try {
                return prepare(analyse(import_in_child(path, options, control.stop), path));
            } catch (const OutsideModelFolder& error) {
                return [this, path, cause = std::string{error.what()}] {
                    tell(cause, true);
                    messages_.back().confined_model = path;
                };
            }
        });
}

void Workspace::load_model(const std::filesystem::path& path, const std::function<void()>& then) {
    read_model(path, [this, then](LoadedModel loaded) {
        return [this, then, model = ready_to_draw(std::move(loaded))] {
            settings_.side = shelf_.place(model, settings_.side);
            remember(model->path);
            if (then) {
                then();
            } else if (model->mapping.bones == BoneMaps{}) {
                tell(fmt::format("No hand was found in {}. You can map one yourself in the Rig panel.", model->title()),
                     false);
            }
        };
    });
}

void Workspace::reload_model(const std::shared_ptr<const LoadedModel>& previous) {
    read_model(previous->path, [this, previous](const LoadedModel& fresh) {
        return [this, previous, fresh, model = ready_to_draw(carry_choices_over(*previous, fresh))] {
            // The user may have changed the map, or opened another model, while the file was being read.
            if (const auto shown = shelf_.find(previous->path)) {
                shelf_.reload(shown, shown == previous ? model : ready_to_draw(carry_choices_over(*shown, fresh)));
                tell(fmt::format("Reloaded {}.", model->title()), false);
            }
        };
    });
}

void Workspace::handle(const intent::AllowAssets& allow) {
    if (std::error_code missing; !std::filesystem::is_directory(allow.folder, missing)) {
        fail("{}: there is no such folder", to_utf8(allow.folder));
    }
    allowed_assets_[allow.model].push_back(allow.folder);
    std::erase_if(messages_, [&](const Message& message) { return message.confined_model == allow.model; });
    if (const auto shown = shelf_.find(allow.model)) {
        reload_model(shown);
    } else {
        load_model(allow.model);
    }
}

void Workspace::protect_inputs(const std::filesystem::path& output) const {
    for (const auto& model : shelf_.models()) {
        refuse_to_overwrite(*model, output);
    }
    if (sources_.file() != nullptr) {
        refuse_to_overwrite_input(sources_.file()->path, output);
    }
    if (const Stream* stream = sources_.recorded()) {
        refuse_to_overwrite_input(stream->recorder_path, output);
    }
    if (compared_) {
        refuse_to_overwrite_input(compared_->path, output);
    }
    lab_.protect_inputs(output);
}

void Workspace::handle(const intent::SaveMap& save) {
    const LoadedModel& model = chosen_model();
    protect_inputs(save.path);
    const std::string map = map_to_json(model.model(), model.mapping.bones);
    write_file(save.path, map, Overwrite::yes);
    keeper_.note_saved(model.owner, map);
    tell(fmt::format("Saved the bone map as {}.", name_of(save.path)), false);
}

void Workspace::handle(const intent::SaveRepaired& save) {
    const auto model = shelf_.models()[settings_.side];
    const auto extract = save.extract ? std::optional{settings_.side} : std::nullopt;
    check_repair_name(save.path);
    // An earlier repair that is being shown may be replaced by the next.
    if (!saved_repair_ || saved_repair_->path != save.path) {
        protect_inputs(save.path);
    }
    jobs_.add_save("Repairing " + model->title(),
                   [this, model, extract, path = save.path](const Jobs::Control& control) -> Jobs::Completion {
                       SavedRepair saved{model->path, path, repair_and_check(*model, extract, path)};
                       const std::string glb = std::exchange(saved.checked.repair.glb, {});
                       if (!control.stop.stop_requested()) {
                           write_file(path, glb, Overwrite::yes);
                       }
                       return [this, saved] {
                           saved_repair_ = saved;
                           const bool has_errors = !is_engine_ready(saved.checked.result.findings);
                           tell(fmt::format("Saved the repaired model as {}.{}", name_of(saved.path),
                                            has_errors ? fmt::format(" {}", saved.checked.verdict()) : ""),
                                has_errors);
                       };
                   });
}

} // namespace handscope
