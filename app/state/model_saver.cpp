#include "app/state/model_saver.hpp"

#include "core/mapping/map_file.hpp"

namespace handscope {

void ModelSaver::handle(const intent::SaveMap& save) {
    const LoadedModel& model = *rigging_.chosen_model();
    const std::string map = map_to_json(model.model(), model.mapping.bones);
    write_file(save.output, map, Overwrite::yes);
    services_.keeper.note_saved(model.owner, map);
    services_.notices.tell(fmt::format("Saved the bone map as {}.", name_of(save.output)));
}

void ModelSaver::handle(const intent::SaveRepaired& save) {
    check_repair_name(save.output);
    const auto model = rigging_.chosen_model();
    const auto extract = save.extract ? std::optional{rigging_.selection().side} : std::nullopt;
    const auto work = [this, model, extract, path = save.output](const Jobs::Control& control) -> Jobs::Completion {
        SavedRepair saved{model->path, path, repair_and_check(*model, extract, path)};
        const std::string glb = std::exchange(saved.checked.repair.glb, {});
        if (!control.stop.stop_requested()) {
            write_file(path, glb, Overwrite::yes);
        }
        return [this, saved] {
            saved_repair_ = saved;
            const bool has_errors = !is_engine_ready(saved.checked.result.findings);
            services_.notices.add({fmt::format("Saved the repaired model as {}.{}", name_of(saved.path),
                                               has_errors ? fmt::format(" {}", saved.checked.verdict()) : ""),
                                   has_errors});
        };
    };
    services_.jobs.add_save("Repairing " + model->title(), work);
}

} // namespace handscope
