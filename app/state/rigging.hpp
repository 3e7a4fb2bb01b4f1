#pragma once

#include "app/keeping/keeper.hpp"
#include "app/state/intents.hpp"
#include "app/state/model_shelf.hpp"

namespace handscope {

/// The model on each hand, what is chosen in it, and the user's changes to its bone map.
class Rigging {
public:
    Rigging(Keeper& keeper, Side side) : keeper_{keeper}, selection_{side} {}

    /// Puts a model on its hands, or on `fallback` if it has none, and chooses a hand that shows it.
    void place(const std::shared_ptr<const LoadedModel>& model, Side fallback);
    void reload(const std::shared_ptr<const LoadedModel>& old, const std::shared_ptr<const LoadedModel>& model);

    void handle(const intent::ChooseJoint& choice);
    void handle(const intent::ChooseBone& choice);
    void handle(const intent::ShowFinding& show);
    void handle(const intent::MarkBones& mark) { selection_.marked_bones = mark.bones; }
    void handle(const intent::PickBone& pick) { selection_.is_assigning = pick.is_on; }
    void handle(const intent::ShowModelBones& /*show*/) { selection_.is_assigning = false; }
    void handle(const intent::Remap& remap);
    void handle(const intent::Undo& undo);
    void handle(const intent::Redo& redo);
    void handle(const intent::UseOwnHands& use);

    const Selection& selection() const { return selection_; }
    const ModelShelf& shelf() const { return shelf_; }
    const std::shared_ptr<const LoadedModel>& chosen_model() const { return shelf_.models()[selection_.side]; }
    std::optional<NodeIndex> bone_of_chosen_joint() const;

private:
    void choose_side(Side side);
    /// Runs a change of the shelf, and then makes the chosen joint and bone agree again.
    void change_models(const std::function<void()>& change);
    /// Brings the kept copies of changed maps up to date.
    void keep_maps();

    Keeper& keeper_;
    ModelShelf shelf_;
    Selection selection_;
};

} // namespace handscope
