#include "app/workspace/workspace.hpp"
#include "core/mapping/map_file.hpp"
#include "core/recording/hands_file.hpp"

#include <ranges>

namespace handscope {

void Workspace::keep_annotations() {
    Clip* const clip = sources_.clip();
    if (clip == nullptr || sources_.shows_the_past()) {
        keep_annotations(sources_.stream(), clip != nullptr ? clip->recording : sources_.stream().history.snapshot({}));
        return;
    }
    if (is_hands_file(clip->path)) {
        try {
            set_annotations(clip->stored, update_annotations(clip->path, clip->stored, annotations_of(clip->details)));
            clip->details = clip->stored;
        } catch (const Error& error) {
            tell(error.what(), true);
        }
    }
    if (clip->details == clip->stored) {
        keeper_.forget(clip->owner);
    } else {
        keeper_.keep_annotations(clip->owner, clip->name, {clip->recording, clip->details, clip->extent()});
    }
}

void Workspace::keep_annotations(const Stream& stream, const std::shared_ptr<const Recording>& frames) {
    const TimeSpan span{frames->start(), frames->end()};
    const Annotations made = annotations_within(annotations_of(stream.details), span.start, span.end);
    const Annotations recorded =
        stream.recorder ? annotations_within(made, stream.recorded_from, span.end) : Annotations{};
    if (made == recorded) {
        keeper_.forget(stream.owner, span.start);
    } else {
        keeper_.keep_annotations(stream.owner, sources_.title_of(stream), {frames, stream.details, span});
    }
}

void Workspace::keep_maps() {
    for (const Side side : both_sides) {
        const LoadedModel& model = *shelf_.models()[side];
        if (model.mapping.bones == model.automatic.bones) {
            keeper_.forget(model.owner);
            continue;
        }
        const auto full_path = model.path.empty() ? model.path : std::filesystem::absolute(model.path);
        // An edit can put one of our hands on the other side too.
        const Side own_side = is_empty(model.automatic.bones[Side::left]) ? Side::right : Side::left;
        keeper_.keep_map(model.owner,
                         {WorkKind::bone_map,
                          model.title(),
                          full_path,
                          own_side,
                          {std::from_range, std::views::transform(model.model().files.assets, path_from_utf8)}},
                         map_to_json(model.model(), model.mapping.bones));
    }
}

void Workspace::handle(const intent::AnswerOffer& reply) {
    const KeptWork work = reply.work;
    const auto settle = [this, work] {
        keeper_.withdraw_offer(work.file);
        if (work.kind == WorkKind::annotations) {
            remove_note(work);
            return;
        }
        // The map is unsaved work of this window's now, and has a new copy before the old one goes.
        keep_maps();
        keeper_.flush();
        if (keeper_.stranded().empty()) {
            discard(work);
        }
    };
    if (reply.answer != intent::AnswerOffer::Answer::restore) {
        keeper_.withdraw_offer(work.file);
        if (reply.answer == intent::AnswerOffer::Answer::discard) {
            discard(work);
        }
    } else if (work.kind == WorkKind::annotations) {
        load_recording(work.file, import_, settle);
    } else if (work.model.empty()) {
        const auto own = shelf_.built_in()[work.side];
        const BoneMaps bones = load_map(work.file, own->model());
        settings_.side = shelf_.place(own, work.side);
        handle(intent::Remap{bones});
        settle();
    } else {
        allowed_assets_[work.model] = work.assets;
        load_model(work.model, [this, work, settle] {
            handle(intent::Remap{load_map(work.file, chosen_model().model())});
            settle();
        });
    }
}

void Workspace::handle(const intent::SaveStranded& save) {
    if (const auto stranded = keeper_.stranded(); save.index < stranded.size()) {
        protect_inputs(save.path);
        stranded[save.index].content.save(save.path, Overwrite::yes);
        keeper_.drop_stranded(save.index);
        tell(fmt::format("Saved the {} as {}.", stranded[save.index].work.description(), name_of(save.path)), false);
    }
}

std::vector<std::string> Workspace::finish_saving() {
    std::vector<std::string> problems;
    // First, since a job can take long and the process may not have long.
    keeper_.flush();
    for (jobs_.keep_only_saves(); jobs_.is_busy(); std::this_thread::sleep_for(std::chrono::milliseconds{2})) {
        try {
            jobs_.poll();
        } catch (const std::exception& error) {
            tell(problems.emplace_back(error.what()), true);
        }
    }
    keeper_.flush();
    std::ranges::transform(keeper_.stranded(), std::back_inserter(problems), &Keeper::Stranded::problem);
    return problems;
}

} // namespace handscope
