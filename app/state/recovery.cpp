#include "app/state/recovery.hpp"

#include "core/mapping/map_file.hpp"

namespace handscope {

void Recovery::handle(const intent::AnswerOffer& reply) {
    if (reply.answer == intent::AnswerOffer::Answer::restore) {
        restore(reply.work);
        return;
    }
    services_.keeper.withdraw_offer(reply.work.file);
    if (reply.answer == intent::AnswerOffer::Answer::discard) {
        discard(reply.work);
    }
}

void Recovery::restore(const KeptWork& work) {
    if (work.kind == WorkKind::annotations) {
        recordings_.load(work.file, [this, work] {
            services_.keeper.withdraw_offer(work.file);
            remove_note(work);
        });
    } else if (work.model.empty()) {
        rigging_.place(rigging_.shelf().built_in()[work.side], work.side);
        adopt_map(work);
    } else {
        for (const std::filesystem::path& folder : work.assets) {
            models_.allow_assets(work.model, folder);
        }
        models_.load(work.model, [this, work] { adopt_map(work); });
    }
}

void Recovery::adopt_map(const KeptWork& work) {
    rigging_.handle(intent::Remap{load_map(work.file, rigging_.chosen_model()->model())});
    services_.keeper.withdraw_offer(work.file);
    // The map is this window's unsaved work now, and has a new copy before the old one goes.
    services_.keeper.flush();
    if (services_.keeper.stranded().empty()) {
        discard(work);
    }
}

void Recovery::handle(const intent::SaveStranded& save) {
    if (const auto stranded = services_.keeper.stranded(); save.index < stranded.size()) {
        stranded[save.index].content.save(save.output, Overwrite::yes);
        services_.keeper.drop_stranded(save.index);
        services_.notices.tell(
            fmt::format("Saved the {} as {}.", stranded[save.index].work.description(), name_of(save.output)));
    }
}

std::vector<std::string> Recovery::finish_saving() {
    Keeper& keeper = services_.keeper;
    Jobs& jobs = services_.jobs;
    std::vector<std::string> problems;
    // First, since a job can take long and the process may not have long.
    keeper.flush();
    for (jobs.keep_only_saves(); jobs.is_busy(); std::this_thread::sleep_for(std::chrono::milliseconds{2})) {
        try {
            jobs.poll();
        } catch (const std::exception& error) {
            services_.notices.tell_error(problems.emplace_back(error.what()));
        }
    }
    keeper.flush();
    std::ranges::transform(keeper.stranded(), std::back_inserter(problems), &Keeper::Stranded::problem);
    return problems;
}

} // namespace handscope
