#include "app/state/rigging.hpp"

#include "core/base/paths.hpp"
#include "core/mapping/map_file.hpp"

#include <ranges>

namespace handscope {

void Rigging::place(const std::shared_ptr<const LoadedModel>& model, Side fallback) {
    change_models([&] { choose_side(shelf_.place(model, fallback)); });
}

void Rigging::reload(const std::shared_ptr<const LoadedModel>& old, const std::shared_ptr<const LoadedModel>& model) {
    change_models([&] { shelf_.reload(old, model); });
}

void Rigging::change_models(const std::function<void()>& change) {
    const auto before = chosen_model()->rig.model;
    change();
    if (chosen_model()->rig.model != before) {
        // Node indices mean nothing in another model.
        selection_.marked_bones.clear();
        selection_.bone.reset();
    }
    if (selection_.joint) {
        selection_.bone = bone_of_chosen_joint();
    } else if (selection_.bone) {
        selection_.joint = joint_of(chosen_model()->mapping.bones[selection_.side], *selection_.bone);
    }
    keep_maps();
}

void Rigging::keep_maps() {
    for (const auto& model : shelf_.models()) {
        if (model->mapping.bones == model->automatic.bones) {
            keeper_.forget(model->owner);
            continue;
        }
        const auto full_path = model->path.empty() ? model->path : absolute_path(model->path);
        // An edit can put one of our hands on the other side too.
        const Side own_side = is_empty(model->automatic.bones[Side::left]) ? Side::right : Side::left;
        keeper_.keep_map(model->owner,
                         {WorkKind::bone_map,
                          model->title(),
                          full_path,
                          own_side,
                          {std::from_range, std::views::transform(model->model().files.assets, path_from_utf8)}},
                         map_to_json(model->model(), model->mapping.bones));
    }
}

std::optional<NodeIndex> Rigging::bone_of_chosen_joint() const {
    return selection_.joint ? chosen_model()->mapping.bones[selection_.side][*selection_.joint] : std::nullopt;
}

void Rigging::choose_side(Side side) {
    if (std::exchange(selection_.side, side) != side) {
        selection_.marked_bones.clear();
    }
}

void Rigging::handle(const intent::ChooseJoint& choice) {
    choose_side(choice.side);
    selection_.joint = choice.joint;
    selection_.bone = bone_of_chosen_joint();
    selection_.marked_joints = {};
    selection_.is_assigning = false;
}

void Rigging::handle(const intent::ChooseBone& choice) {
    if (std::exchange(selection_.is_assigning, false) && selection_.joint &&
        shelf_.models()[choice.side] == chosen_model()) {
        handle(
            intent::Remap{assign_bone(chosen_model()->mapping.bones, selection_.side, *selection_.joint, choice.bone)});
    } else {
        choose_side(choice.side);
        selection_.joint = joint_of(chosen_model()->mapping.bones[choice.side], choice.bone);
    }
    selection_.bone = choice.bone;
}

void Rigging::handle(const intent::ShowFinding& show) {
    const bool names_joints = !show.joints.empty() && show.joints != JointSet::all();
    handle(intent::ChooseJoint{show.side.value_or(selection_.side),
                               names_joints ? std::optional{*show.joints.begin()} : std::nullopt});
    selection_.marked_joints = names_joints ? show.joints : JointSet{};
}

void Rigging::handle(const intent::Remap& remap) {
    if (const auto old = chosen_model(); remap.bones != old->mapping.bones) {
        change_models([&] { shelf_.edit(old, ready_to_draw(remapped(*old, remap.bones))); });
    }
}

void Rigging::handle(const intent::Undo& /*undo*/) {
    change_models([&] { shelf_.undo(); });
}

void Rigging::handle(const intent::Redo& /*redo*/) {
    change_models([&] { shelf_.redo(); });
}

void Rigging::handle(const intent::UseOwnHands& /*use*/) {
    change_models([&] { shelf_.restore_built_in(); });
}

} // namespace handscope
