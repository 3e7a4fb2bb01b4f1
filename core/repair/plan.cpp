#include "core/repair/plan.hpp"

#include "core/base/text.hpp"
#include "core/rig/engine_rules.hpp"

#include <set>

namespace handscope {

namespace {

class Planner {
public:
    explicit Planner(const Rig& rig) : rig_{rig}, model_{*rig.model}, plan_{.bones = rig.maps(), .scale = rig.scale} {
        for (const auto& hand : rig.hands) {
            if (hand) {
                hands_.push_back(&*hand);
            }
        }
    }

    RepairPlan plan() && {
        keep_nodes();
        for (const HandFit* hand : hands_) {
            add_missing_bones(*hand);
            link_bones(*hand);
        }
        if (!rig_.is_body) {
            hang_everything_from_the_wrists();
        }
        for (PlannedNode& node : plan_.nodes) {
            node.correction = node.carrier ? affine_inverse(scaled_bind(*node.carrier)) * node.world : glm::mat4{1};
        }
        rename();
        describe();
        return std::move(plan_);
    }

private:
    glm::mat4 scaled_bind(NodeIndex node) const { return uniform_scaling(rig_.scale) * model_.nodes[node].bind; }

    bool is_owned(NodeIndex node) const {
        return std::ranges::any_of(hands_, [&](const HandFit* hand) { return hand->owners[node].has_value(); });
    }

    /// Bones and what carries them lose their scale. Props keep their place and size.
    void keep_nodes() {
        carries_bones_.resize(model_.nodes.size());
        for (NodeIndex node = model_.nodes.size(); node-- > 0;) {
            const bool is_mapped = std::ranges::any_of(
                hands_, [&](const HandFit* hand) { return joint_of(hand->bones, node).has_value(); });
            carries_bones_[node] = carries_bones_[node] || model_.nodes[node].is_bone || is_mapped;
            if (const auto parent = model_.nodes[node].parent; parent && carries_bones_[node]) {
                carries_bones_[*parent] = true;
            }
        }
        for (NodeIndex index = 0; index < model_.nodes.size(); ++index) {
            const Node& node = model_.nodes[index];
            const bool is_frame =
                !node.gltf_index || (carries_bones_[index] && !node.is_bone && !rig_.is_body && !is_owned(index));
            // glTF ignores the transform of a skinned mesh's node, so it sits on its parent.
            const bool is_skinned_mesh = node.has_mesh && !carries_bones_[index] && !carries_rigid_mesh(index);
            const glm::mat4 world = is_frame || (is_skinned_mesh && !node.parent) ? glm::mat4{1}
                                    : is_skinned_mesh                             ? plan_.nodes[*node.parent].world
                                    : carries_bones_[index] ? to_matrix(decompose(scaled_bind(index)).pose)
                                                            : scaled_bind(index);
            plan_.nodes.push_back({node.name, node.parent, world, node.is_bone, index});
        }
    }

    /// The lowest node that all of a hand's bones hang from.
    std::optional<NodeIndex> common_parent(const HandFit& hand) const {
        std::optional<NodeIndex> common =
            std::ranges::find_if(hand.owners, [](const auto& owner) { return owner.has_value(); }) -
            hand.owners.begin();
        const auto is_below = [&](const std::optional<NodeIndex>& bone) {
            return !bone || is_ancestor(model_, *common, *bone);
        };
        while (common && !std::ranges::all_of(hand.bones, is_below)) {
            common = model_.nodes[*common].parent;
        }
        return common;
    }

    void add_missing_bones(const HandFit& hand) {
        BoneMap& bones = plan_.bones[hand.side];
        for (const Joint joint : joints_from_wrist) {
            const auto digit = digit_of(joint);
            const bool has_digit = digit && std::ranges::any_of(joints_of(*digit), [&](Joint other) {
                                       return hand.bones[other].has_value();
                                   });
            if (!bones[joint] && (!digit || (has_digit && (is_tip(joint) || is_metacarpal(joint))))) {
                const auto carrier = joint == Joint::wrist
                                         ? common_parent(hand)
                                         : plan_.nodes[*bones[mapped_parent_of(bones, joint)]].carrier;
                bones[joint] = plan_.nodes.size();
                plan_.nodes.push_back({.carrier = carrier});
            }
        }
    }

    void link_bones(const HandFit& hand) {
        const BoneMap& bones = plan_.bones[hand.side];
        for (const Joint joint : all_joints) {
            if (bones[joint]) {
                PlannedNode& node = plan_.nodes[*bones[joint]];
                node.name = engine::bone_name(hand.side, joint);
                node.world = to_matrix(hand.frames[joint]);
                node.is_bone = true;
                node.parent = joint == Joint::wrist ? common_parent(hand) : bones[mapped_parent_of(bones, joint)];
            }
        }
    }

    /// The engine drives the wrist only if it has no parent bone, so root bones, forearms and
    /// loose parts go under it instead.
    void hang_everything_from_the_wrists() {
        std::optional<NodeIndex> holder;
        for (const HandFit* hand : hands_) {
            auto& parent = plan_.nodes[*plan_.bones[hand->side][Joint::wrist]].parent;
            while (parent && (model_.nodes[*parent].is_bone || is_owned(*parent))) {
                parent = model_.nodes[*parent].parent;
            }
            if (!holder) {
                holder = parent;
            }
        }
        if (hands_.size() == 2) {
            // The joints of one skin need a common root.
            if (!holder || !model_.nodes[*holder].gltf_index) {
                holder = plan_.nodes.size();
                plan_.nodes.push_back({.name = "Hands"});
            }
            for (const HandFit* hand : hands_) {
                plan_.nodes[*plan_.bones[hand->side][Joint::wrist]].parent = holder;
            }
        }
        std::vector<bool> has_moved(model_.nodes.size());
        for (NodeIndex index = 0; index < model_.nodes.size(); ++index) {
            const Node& node = model_.nodes[index];
            if (node.parent && has_moved[*node.parent]) {
                has_moved[index] = true;
            } else if (!is_owned(index) && (node.is_bone || (!carries_bones_[index] && carries_rigid_mesh(index)))) {
                const HandFit* nearest = std::ranges::min(hands_, {}, [&](const HandFit* hand) {
                    return glm::distance(hand->frames[Joint::wrist].position, glm::vec3{plan_.nodes[index].world[3]});
                });
                plan_.nodes[index].parent = plan_.bones[nearest->side][Joint::wrist];
                has_moved[index] = true;
            }
        }
    }

    bool carries_rigid_mesh(NodeIndex node) const {
        return std::ranges::any_of(model_.meshes, [&](const Mesh& mesh) {
            return !mesh.is_skinned && mesh.vertices.front().nodes[0] == node;
        });
    }

    /// No other node may take an engine name, whether as it stands or after import.
    void rename() {
        std::set<std::string> reserved;
        for (const Side side : both_sides) {
            for (const Joint joint : all_joints) {
                if (rig_.hands[side] || !rig_.is_body) {
                    reserved.insert(engine::bone_name(side, joint));
                }
            }
        }
        for (NodeIndex node = 0; node < model_.nodes.size(); ++node) {
            const bool is_hand_bone = std::ranges::any_of(
                plan_.bones, [&](const BoneMap& bones) { return joint_of(bones, node).has_value(); });
            if (!is_hand_bone && reserved.contains(plan_.nodes[node].name)) {
                plan_.nodes[node].name += model_.nodes[node].has_mesh ? "Mesh" : "Unmapped";
            }
        }
    }

    /// In full, since scripts and animations elsewhere refer to bones by name.
    void list_new_names() {
        std::vector<std::string> renamed;
        std::vector<std::string> added;
        for (NodeIndex node = 0; node < plan_.nodes.size(); ++node) {
            const std::string name = printable(plan_.nodes[node].name);
            if (node >= model_.nodes.size()) {
                added.push_back(name);
            } else if (plan_.nodes[node].name != model_.nodes[node].name) {
                renamed.push_back(fmt::format("\"{}\" to {}", printable(model_.nodes[node].name), name));
            }
        }
        for (const auto& [what, names] : {std::pair{"Renamed", renamed}, {"Added", added}}) {
            if (!names.empty()) {
                plan_.changes.push_back(fmt::format("{}: {}.", what, fmt::join(names, ", ")));
            }
        }
    }

    void describe() {
        const std::vector<glm::mat4> rest = rest_pose(model_);
        const auto report = [&](std::string_view what, const auto& applies) {
            std::vector<std::string> names;
            for (NodeIndex node = 0; node < model_.nodes.size(); ++node) {
                if (model_.nodes[node].gltf_index && applies(node, model_.nodes[node], plan_.nodes[node])) {
                    names.push_back(printable(plan_.nodes[node].name));
                }
            }
            if (!names.empty()) {
                plan_.changes.push_back(fmt::format("{}: {}.", what, first_few(names)));
            }
        };
        const auto is_placed = [&](NodeIndex node) { return carries_bones_[node]; };
        if (rig_.scale != 1) {
            plan_.changes.push_back(fmt::format("Scaled the model by {:.6g}, to metres.", rig_.scale));
        }
        list_new_names();
        report("Made into bones",
               [](NodeIndex, const Node& was, const PlannedNode& now) { return was.is_bone != now.is_bone; });
        report("Moved to another parent",
               [](NodeIndex, const Node& was, const PlannedNode& now) { return was.parent != now.parent; });
        report("Turned to humanoid axes", [&](NodeIndex node, const Node&, const PlannedNode& now) {
            return now.is_bone &&
                   angle_between(authored_axes(model_, node), decompose(now.world).pose.orientation) > 1e-3F;
        });
        report("Applied the transform of", [&](NodeIndex node, const Node& was, const PlannedNode& now) {
            return is_placed(node) && !now.is_bone && !nearly_equal(was.local, plan_.local(node), 1e-3F);
        });
        report("Applied the scale of", [&](NodeIndex node, const Node& was, const PlannedNode& now) {
            return now.is_bone && glm::distance(glm::abs(decompose(rest[node]).scale), glm::vec3{1}) > 1e-3F &&
                   was.is_bone;
        });
        report("Removed the mirroring of", [&](NodeIndex node, const Node& was, const PlannedNode&) {
            return is_placed(node) && is_mirrored(was.bind);
        });
        report("Returned to the bind pose", [&](NodeIndex node, const Node& was, const PlannedNode& now) {
            return now.is_bone && !nearly_equal(affine_inverse(was.bind) * rest[node], glm::mat4{1}, 2e-3F);
        });
    }

    const Rig& rig_;
    const Model& model_;
    std::vector<const HandFit*> hands_;
    std::vector<bool> carries_bones_;
    RepairPlan plan_;
};

} // namespace

RepairPlan plan_repair(const Rig& rig) {
    return Planner{rig}.plan();
}

} // namespace handscope
