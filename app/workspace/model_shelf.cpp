#include "app/workspace/model_shelf.hpp"

namespace handscope {

namespace {

std::filesystem::file_time_type modified(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::last_write_time(path, missing);
}

} // namespace

Side ModelShelf::place(const std::shared_ptr<const LoadedModel>& model, Side fallback) {
    const auto& hands = model->rig.hands;
    const Side shown = hands[fallback] || !hands[opposite(fallback)] ? fallback : opposite(fallback);
    for (const Side side : both_sides) {
        if (hands[side] || side == shown) {
            models_[side] = model;
        } else if (models_[side]->path == model->path) {
            models_[side] = built_in_[side];
        }
    }
    watches_[model->path] = {modified(model->path), modified(model->path)};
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

std::shared_ptr<const LoadedModel> ModelShelf::find_changed_file() {
    for (const Side side : both_sides) {
        const auto& model = models_[side];
        if (model->path.empty() || (side == Side::right && model == models_[Side::left])) {
            continue;
        }
        Watch& watch = watches_[model->path];
        const auto now = modified(model->path);
        if (std::exchange(watch.seen, now) == now && now != std::filesystem::file_time_type::min() &&
            std::exchange(watch.loaded, now) != now) {
            return model;
        }
    }
    return nullptr;
}

BoneMaps carry_choices_over(const LoadedModel& old, const LoadedModel& fresh) {
    BoneMaps bones = fresh.automatic.bones;
    const std::vector<Node>& nodes = fresh.model().nodes;
    for (const Side side : both_sides) {
        for (const Joint joint : all_joints) {
            const auto chosen = old.mapping.bones[side][joint];
            if (chosen == old.automatic.bones[side][joint]) {
                continue;
            }
            const auto namesake =
                chosen ? std::ranges::find(nodes, old.model().nodes[*chosen].name, &Node::name) : nodes.end();
            bones = assign_bone(bones, side, joint,
                                namesake != nodes.end() ? std::optional<NodeIndex>{namesake - nodes.begin()}
                                                        : std::nullopt);
        }
    }
    return bones;
}

} // namespace handscope
