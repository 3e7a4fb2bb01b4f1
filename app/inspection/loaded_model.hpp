#pragma once

#include "core/mapping/mapper.hpp"
#include "core/playback/work_owner.hpp"
#include "core/rig/diagnosis.hpp"
#include "core/xr/ladder.hpp"

namespace handscope {

/// A model with all that follows from its bone map. Immutable: another map makes another one.
struct LoadedModel {
    /// Empty for our own hands.
    std::filesystem::path path;
    Mapping automatic;
    Mapping mapping;
    Rig rig;
    std::vector<RigFinding> findings;
    /// What to draw for each hand.
    PerSide<std::shared_ptr<const Model>> surfaces;
    /// It stays the same through edits of the map and reloads of the file.
    WorkOwner owner;

    const Model& model() const { return *rig.model; }
    std::string title() const;
};

using HandModels = PerSide<std::shared_ptr<const LoadedModel>>;

/// Maps and diagnoses. `map` is a bone map file, or empty.
LoadedModel analyse(Model model, std::filesystem::path path, const std::filesystem::path& map = {});
LoadedModel remapped(const LoadedModel& loaded, const BoneMaps& bones);
/// Fills `surfaces`, which only drawing needs.
std::shared_ptr<const LoadedModel> ready_to_draw(LoadedModel loaded);

/// Throws an Error if `output` is the model's file, or one that it was read from.
void refuse_to_overwrite(const LoadedModel& model, const std::filesystem::path& output);

/// The last step of the "I see no hand" ladder.
xr::StepResult model_step(const LoadedModel& model);

LoadedModel built_in_hand(Side side);
HandModels built_in_hands();

} // namespace handscope
