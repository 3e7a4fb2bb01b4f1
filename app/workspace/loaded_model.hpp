#pragma once

#include "core/mapping/mapper.hpp"
#include "core/rig/diagnosis.hpp"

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

    const Model& model() const { return *rig.model; }
    std::string title() const;
};

using HandModels = PerSide<std::shared_ptr<const LoadedModel>>;

/// Maps and diagnoses. `map` is a bone map file, or empty.
LoadedModel analyse(Model model, std::filesystem::path path, const std::filesystem::path& map = {});
LoadedModel remapped(const LoadedModel& loaded, const BoneMaps& bones);
/// Fills `surfaces`, which only drawing needs.
std::shared_ptr<const LoadedModel> ready_to_draw(LoadedModel loaded);

LoadedModel built_in_hand(Side side);
HandModels built_in_hands();

} // namespace handscope
