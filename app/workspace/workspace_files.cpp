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
    case FileKind::model: load_model(path, nullptr); break;
    case FileKind::recording: load_recording(path); break;
    case FileKind::pinch_preset:
        update_lab();
        lab_.apply(lab::LoadPreset{path});
        break;
    case FileKind::bone_map:
        // Queued, so that it meets a model that was opened just before it.
        jobs_.add("Loading " + name_of(path), [this, path](const Jobs::Control&) -> Jobs::Completion {
            return [this, path] { handle(intent::Remap{load_map(path, chosen_model().model())}); };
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

void Workspace::load_model(const std::filesystem::path& path, const std::shared_ptr<const LoadedModel>& previous) {
    jobs_.add("Loading " + name_of(path), [this, path, previous](const Jobs::Control& control) -> Jobs::Completion {
        LoadedModel loaded = analyse(import_in_child(path, control.stop), path);
        const auto model =
            ready_to_draw(previous ? remapped(loaded, carry_choices_over(*previous, loaded)) : std::move(loaded));
        return [this, model, is_reload = previous != nullptr] {
            settings_.side = shelf_.place(model, settings_.side);
            remember(model->path);
            if (is_reload) {
                tell(fmt::format("Reloaded {}.", model->title()), false);
            } else if (model->mapping.bones == BoneMaps{}) {
                tell(fmt::format("No hand was found in {}. You can map one yourself in the Rig panel.", model->title()),
                     false);
            }
        };
    });
}

void Workspace::handle(const intent::SaveMap& save) {
    const LoadedModel& model = chosen_model();
    refuse_to_overwrite_input(model.path, save.path);
    write_file(save.path, map_to_json(model.model(), model.mapping.bones), Overwrite::yes);
    tell(fmt::format("Saved the bone map as {}.", name_of(save.path)), false);
}

void Workspace::handle(const intent::SaveRepaired& save) {
    const auto model = shelf_.models()[settings_.side];
    const auto extract = save.extract ? std::optional{settings_.side} : std::nullopt;
    refuse_to_overwrite_input(model->path, save.path);
    jobs_.add("Repairing " + model->title(),
              [this, model, extract, path = save.path](const Jobs::Control& control) -> Jobs::Completion {
                  SavedRepair saved{model->path, path, repair(model->rig, model->path, extract)};
                  const std::string glb = std::exchange(saved.repair.glb, {});
                  if (!control.stop.stop_requested()) {
                      write_file(path, glb, Overwrite::yes);
                  }
                  return [this, saved] {
                      saved_repair_ = saved;
                      tell(fmt::format("Saved the repaired model as {}.", name_of(saved.path)), false);
                  };
              });
}

} // namespace handscope
