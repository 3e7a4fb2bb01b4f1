#include "app/state/model_shelf.hpp"

#include "core/mapping/map_file.hpp"

namespace handscope {

namespace {

std::optional<NodeIndex> namesake_in(const Model& model, const Model& old, NodeIndex bone) {
    std::size_t wanted = occurrence_of(old, bone).value_or(1);
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        if (model.nodes[node].name == old.nodes[bone].name && --wanted == 0) {
            return node;
        }
    }
    return std::nullopt;
}

} // namespace

std::shared_ptr<const LoadedModel> ModelShelf::find(const std::filesystem::path& path) const {
    const auto found = std::ranges::find(models_, path, &LoadedModel::path);
    return found != models_.end() ? *found : nullptr;
}

void ModelShelf::reload(const std::shared_ptr<const LoadedModel>& old,
                        const std::shared_ptr<const LoadedModel>& model) {
    const HandModels before = models_;
    const auto takes = [&](Side side) {
        return model->rig.hands[side] && (before[side] == old || before[side]->path.empty());
    };
    const bool has_a_place = std::ranges::any_of(both_sides, takes);
    for (const Side side : both_sides) {
        if (takes(side)) {
            models_[side] = model;
        } else if (before[side] == old) {
            models_[side] = has_a_place ? built_in_[side] : model;
        }
    }
    undo_.clear();
    redo_.clear();
}

Side ModelShelf::place(const std::shared_ptr<const LoadedModel>& model, Side fallback) {
    const auto& hands = model->rig.hands;
    const Side shown = hands[fallback] || !hands[opposite(fallback)] ? fallback : opposite(fallback);
    for (const Side side : both_sides) {
        if (hands[side] || side == shown) {
            models_[side] = model;
        } else if (!model->path.empty() && models_[side]->path == model->path) {
            models_[side] = built_in_[side];
        }
    }
    undo_.clear();
    redo_.clear();
    return shown;
}

void ModelShelf::edit(const std::shared_ptr<const LoadedModel>& old, const std::shared_ptr<const LoadedModel>& model) {
    undo_.push_back(models_);
    redo_.clear();
    const HandModels before = models_;
    for (const Side side : both_sides) {
        if (before[side] == old || (model->rig.hands[side] && !old->rig.hands[side])) {
            models_[side] = model;
        }
    }
}

void ModelShelf::restore_built_in() {
    models_ = built_in_;
    undo_.clear();
    redo_.clear();
}

void ModelShelf::undo() {
    if (can_undo()) {
        redo_.push_back(std::exchange(models_, undo_.back()));
        undo_.pop_back();
    }
}

void ModelShelf::redo() {
    if (can_redo()) {
        undo_.push_back(std::exchange(models_, redo_.back()));
        redo_.pop_back();
    }
}

LoadedModel carry_choices_over(const LoadedModel& old, LoadedModel fresh) {
    BoneMaps bones = fresh.automatic.bones;
    for (const Side side : both_sides) {
        for (const Joint joint : all_joints) {
            if (const auto chosen = old.mapping.bones[side][joint]; chosen != old.automatic.bones[side][joint]) {
                bones = assign_bone(bones, side, joint, chosen.and_then([&](NodeIndex bone) {
                    return namesake_in(fresh.model(), old.model(), bone);
                }));
            }
        }
    }
    fresh.owner = old.owner;
    return remapped(fresh, bones);
}

} // namespace handscope
