#include "app/inspection/loaded_model.hpp"

#include "core/base/text.hpp"
#include "core/import/import.hpp"
#include "core/mapping/map_file.hpp"
#include "core/rig/cut.hpp"

#include <future>

namespace handscope {

namespace embedded {
std::span<const std::byte> hand_left();
std::span<const std::byte> hand_right();
} // namespace embedded

namespace {

LoadedModel assemble(std::shared_ptr<const Model> model, std::filesystem::path path, const Mapping& automatic,
                     const BoneMaps& bones) {
    LoadedModel loaded{std::move(path), automatic, with_bones(automatic, bones), make_rig(std::move(model), bones)};
    loaded.findings = diagnose(loaded.rig);
    return loaded;
}

} // namespace

std::string LoadedModel::title() const {
    return path.empty() ? "Handscope's own hand" : printable(to_utf8(path.filename()));
}

LoadedModel analyse(Model model, std::filesystem::path path, const std::filesystem::path& map) {
    const Mapping automatic = map_hands(model);
    const BoneMaps bones = map.empty() ? automatic.bones : load_map(map, model);
    return assemble(std::make_shared<Model>(std::move(model)), std::move(path), automatic, bones);
}

LoadedModel remapped(const LoadedModel& loaded, const BoneMaps& bones) {
    LoadedModel changed = assemble(loaded.rig.model, loaded.path, loaded.automatic, bones);
    changed.owner = loaded.owner;
    return changed;
}

void refuse_to_overwrite(const LoadedModel& model, const std::filesystem::path& output) {
    refuse_to_overwrite_input(model.path, output);
    for (const auto* files : {&model.model().files.data, &model.model().files.images}) {
        for (const std::string& file : *files) {
            refuse_to_overwrite_input(path_from_utf8(file), output);
        }
    }
}

std::shared_ptr<const LoadedModel> ready_to_draw(LoadedModel loaded) {
    for (const Side side : both_sides) {
        const bool is_cut = loaded.rig.hands[side] && loaded.rig.holds_more_than_a_hand();
        loaded.surfaces[side] = is_cut ? std::make_shared<Model>(cut_at_forearm(loaded.rig, side)) : loaded.rig.model;
    }
    return std::make_shared<LoadedModel>(std::move(loaded));
}

xr::StepResult model_step(const LoadedModel& model) {
    const auto is_mapped = [](const auto& bone) { return bone.has_value(); };
    const auto count = std::max(std::ranges::count_if(model.mapping.bones[Side::left], is_mapped),
                                std::ranges::count_if(model.mapping.bones[Side::right], is_mapped));
    return {xr::Step::model, count > 0, fmt::format("{}: {} of {} joints", model.title(), count, joint_count),
            count > 0 ? "" : "No hand was found in the model. Map its bones in the Rig panel, or open another model."};
}

LoadedModel built_in_hand(Side side) {
    return analyse(import_glb(side == Side::left ? embedded::hand_left() : embedded::hand_right()), {});
}

HandModels built_in_hands() {
    auto left = std::async(std::launch::async, [] { return ready_to_draw(built_in_hand(Side::left)); });
    const auto right = ready_to_draw(built_in_hand(Side::right));
    return {{left.get(), right}};
}

} // namespace handscope
