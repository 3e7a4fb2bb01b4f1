#include "core/rig/diagnosis.hpp"

#include "core/base/text.hpp"
#include "core/hand/anatomy.hpp"
#include "core/rig/axes.hpp"
#include "core/rig/chains.hpp"
#include "core/rig/engine_rules.hpp"

namespace handscope {

namespace {

using enum Severity;

constexpr const char* by_repair = "Repair the model (handscope fix), or";

/// A hand works without its palm, tips and finger metacarpals.
bool is_essential(Joint joint) {
    return joint != Joint::palm && !is_tip(joint) && (!is_metacarpal(joint) || joint == Joint::thumb_metacarpal);
}

struct MappedBone {
    const HandFit* hand;
    Joint joint;
    NodeIndex node;
};
using Bones = std::vector<MappedBone>;

class Doctor {
public:
    explicit Doctor(const Rig& rig)
        : rig_{rig}, model_{*rig.model}, imported_{engine::imported_names(model_)}, rest_{rest_pose(model_)} {
        for (const auto& hand : rig.hands) {
            for (const Joint joint : all_joints) {
                if (hand && hand->bones[joint]) {
                    bones_.push_back({&*hand, joint, *hand->bones[joint]});
                }
            }
            if (hand) {
                found_[hand->side] = engine::find_bones(model_, imported_, hand->side);
            }
        }
    }

    std::vector<RigFinding> examine() && {
        if (bones_.empty()) {
            add("no-hand", error, {}, fmt::format("No hand was found among the model's {} nodes.", model_.nodes.size()),
                "A hand needs a thumb and fingers, each a chain of bones. If the model has one, map it in the Rig "
                "panel or with --map.");
        } else if (const auto tangled = find_tangled_map(rig_)) {
            // Every other finding would follow from the wrong map.
            findings_.push_back(*tangled);
        } else {
            for (const auto check : {&Doctor::check_skin, &Doctor::check_names, &Doctor::check_missing,
                                     &Doctor::check_hierarchy, &Doctor::check_axes, &Doctor::check_scale,
                                     &Doctor::check_placement, &Doctor::check_bind_pose, &Doctor::check_proportions}) {
                (this->*check)();
            }
        }
        for (const std::string& note : model_.notes) {
            add("missing-texture", info, {}, note,
                "Put the image in the model's folder as PNG, JPEG or WebP, or embed it on export.");
        }
        std::ranges::stable_sort(findings_, {}, &RigFinding::severity);
        return std::move(findings_);
    }

private:
    void add(std::string_view code, Severity severity, const Bones& bones, std::string message, std::string remedy) {
        RigFinding& finding = findings_.emplace_back(code, severity, std::move(message), std::move(remedy));
        for (const MappedBone& bone : bones) {
            finding.bones.push_back(bone.node);
        }
    }

    Bones where(const auto& predicate) const {
        Bones chosen;
        std::ranges::copy_if(bones_, std::back_inserter(chosen), predicate);
        return chosen;
    }

    std::string listed(const Bones& bones, const auto& describe) const {
        std::vector<std::string> items(bones.size());
        std::ranges::transform(std::span{bones}.first(std::min<std::size_t>(3, bones.size())), items.begin(), describe);
        return first_few(items);
    }

    std::string name(NodeIndex node) const { return fmt::format("\"{}\"", printable(model_.nodes[node].name)); }
    std::string listed(const Bones& bones) const {
        return listed(bones, [&](const MappedBone& bone) { return name(bone.node); });
    }
    static std::string wanted_name(const MappedBone& bone) { return engine::bone_name(bone.hand->side, bone.joint); }
    bool shapes_the_hand(const MappedBone& bone) const {
        return is_essential(bone.joint) || model_.nodes[bone.node].is_weighted;
    }
    Severity gravity(const Bones& bones, Severity otherwise) const {
        return std::ranges::any_of(bones, [&](const MappedBone& bone) { return shapes_the_hand(bone); }) ? error
                                                                                                         : otherwise;
    }

    void check_skin() {
        const bool has_rigid_parts = std::ranges::any_of(model_.meshes, [&](const Mesh& mesh) {
            return std::ranges::any_of(bones_, [&](const MappedBone& bone) {
                return model_.nodes[bone.node].is_bone && bone.hand->owners[mesh.vertices.front().nodes[0]];
            });
        });
        if (std::ranges::none_of(model_.meshes, &Mesh::is_skinned) && !has_rigid_parts) {
            add("no-skin", error, {}, "The model has no skinned mesh, so the engine builds no skeleton to drive.",
                "Bind the mesh to the armature, and export with skinning enabled.");
            return;
        }
        const auto moves_skin = [&](const MappedBone& bone) {
            for (NodeIndex node = bone.node; node < model_.nodes.size(); ++node) {
                if (bone.hand->owners[node] == bone.joint &&
                    (model_.nodes[node].is_weighted || model_.nodes[node].has_mesh)) {
                    return true;
                }
            }
            return false;
        };
        const auto is_phalanx = [](const MappedBone& bone) {
            return is_essential(bone.joint) && bone.joint != Joint::wrist && !is_metacarpal(bone.joint);
        };
        const Bones idle = where([&](const MappedBone& bone) { return is_phalanx(bone) && !moves_skin(bone); });
        if (!idle.empty()) {
            add("unweighted", idle.size() == where(is_phalanx).size() ? error : warning, idle,
                fmt::format("Driven bones that move no vertex: {}.", listed(idle)),
                "Paint skin weights for them in your modelling tool.");
        }
    }

    void check_names() {
        const auto has_wanted_name = [&](const MappedBone& bone) {
            return model_.nodes[bone.node].name == wanted_name(bone);
        };
        if (const Bones wrong = where([&](const MappedBone& bone) {
                return imported_[bone.node] != wanted_name(bone) && !has_wanted_name(bone);
            });
            !wrong.empty()) {
            add("wrong-name", gravity(wrong, warning), wrong,
                fmt::format("The engine finds bones by exact name, and misses {} of {}: {}.", wrong.size(),
                            bones_.size(),
                            listed(wrong,
                                   [&](const MappedBone& bone) {
                                       return name(bone.node) + " should be " + wanted_name(bone);
                                   })),
                fmt::format("{} rename them.", by_repair));
        }
        if (const Bones renamed =
                where([&](const MappedBone& bone) { return imported_[bone.node] != model_.nodes[bone.node].name; });
            !renamed.empty()) {
            add("import-rename", std::ranges::any_of(renamed, has_wanted_name) ? error : warning, renamed,
                fmt::format("The importer will change these names: {}.",
                            listed(renamed,
                                   [&](const MappedBone& bone) {
                                       return fmt::format("{} to \"{}\"", name(bone.node),
                                                          printable(imported_[bone.node]));
                                   })),
                fmt::format("{} give every node, meshes too, a name of its own with no ':' or '/'.", by_repair));
        }
    }

    void check_missing() {
        for (const bool essential : {true, false}) {
            std::vector<std::string> missing;
            for (const auto& hand : rig_.hands) {
                for (const Joint joint : all_joints) {
                    const auto node = hand ? hand->bones[joint] : std::nullopt;
                    const bool is_plain_node =
                        node && !model_.nodes[*node].is_bone && std::ranges::any_of(model_.nodes, &Node::is_bone);
                    const bool lacks_digit = hand && digit_of(joint) && !hand->bones[joints_of(*digit_of(joint))[1]];
                    if (hand && (!node || is_plain_node) && (is_essential(joint) || lacks_digit) == essential) {
                        missing.push_back(engine::bone_name(hand->side, joint));
                    }
                }
            }
            if (!missing.empty()) {
                add("missing-bone", essential ? warning : info, {},
                    fmt::format("There is no bone for {}.", first_few(missing)),
                    essential ? "The engine skips them with a warning. Repair adds a wrist and metacarpals; a phalanx "
                                "needs a bone and weights from you."
                              : "The hand works without them. Repair adds them, which silences the engine's warnings.");
            }
        }
    }

    void check_hierarchy() {
        const Bones undriven = where([&](const MappedBone& bone) {
            const BoneMap& found = found_[bone.hand->side];
            return !engine::reference_joint(model_, found[bone.joint] == bone.node ? found : bone.hand->bones,
                                            bone.node);
        });
        const auto describe = [&](const MappedBone& bone) {
            return name(bone.node) + " under " + name(*model_.nodes[bone.node].parent);
        };
        Bones left_to_arm;
        Bones stuck;
        for (const MappedBone& bone : undriven) {
            auto& group = bone.joint == Joint::wrist && rig_.is_body ? left_to_arm : stuck;
            group.push_back(bone);
        }
        if (!stuck.empty()) {
            add("undriven-bone", gravity(stuck, warning), stuck,
                fmt::format("The engine silently skips a bone whose parent bone is unmapped, and its children inherit "
                            "the error: {}.",
                            listed(stuck, describe)),
                fmt::format("{} parent each one directly to a mapped bone, and the wrist to none.", by_repair));
        }
        if (!left_to_arm.empty()) {
            add("undriven-bone", info, left_to_arm,
                fmt::format("The engine leaves the wrist to the arm: {}.", listed(left_to_arm, describe)),
                "Pose the arm with IK, or cut a standalone hand out with fix --extract.");
        }
    }

    void check_axes() {
        const auto error_of = [&](const MappedBone& bone) {
            return axis_error(authored_axes(model_, bone.node), bone.hand->geometric_axes[bone.joint]);
        };
        const Bones astray =
            where([&](const MappedBone& bone) { return shapes_the_hand(bone) && !aims_along_bone(error_of(bone)); });
        if (!astray.empty()) {
            add("bone-axis", error, astray,
                fmt::format(
                    "+Y does not point towards the fingertip, so the engine will bend the mesh out of shape: {}.",
                    listed(astray,
                           [&](const MappedBone& bone) {
                               return fmt::format("{} is {:.0f}° off", name(bone.node), error_of(bone).aim);
                           })),
                fmt::format("{} turn each bone so that +Y runs along it and +Z out of the palm.", by_repair));
        }
        const Bones rolled = where([&](const MappedBone& bone) {
            return shapes_the_hand(bone) && aims_along_bone(error_of(bone)) && !follows_convention(error_of(bone));
        });
        if (!rolled.empty()) {
            add("bone-roll", error, rolled,
                fmt::format("+Z does not point out of the palm, so the engine will twist the mesh: {}.",
                            listed(rolled,
                                   [&](const MappedBone& bone) {
                                       return fmt::format("{} is rolled {:.0f}°", name(bone.node), error_of(bone).roll);
                                   })),
                fmt::format("{} set each bone's roll so that +Z points the way that it bends.", by_repair));
        }
    }

    void check_scale() {
        const auto scale_of = [&](const MappedBone& bone) { return glm::abs(decompose(rest_[bone.node]).scale); };
        const Bones scaled =
            where([&](const MappedBone& bone) { return glm::distance(scale_of(bone), glm::vec3{1}) > 0.02F; });
        if (rig_.scale != 1 || !scaled.empty()) {
            const std::string units = rig_.scale == 1
                                          ? ""
                                          : fmt::format("The hand is {:.3g} m long where about {:.2f} m is usual. ",
                                                        hand_length(rig_.size), hand_length(1));
            const std::string unapplied = scaled.empty() ? ""
                                                         : fmt::format("{} carries an unapplied scale of {:.3g}. ",
                                                                       name(scaled[0].node), scale_of(scaled[0]).y);
            add("scale", error, scaled, units + unapplied + "The engine writes bone positions in metres.",
                fmt::format("{} export in metres with all scales applied.", by_repair));
        }
        if (const Bones flipped = where([&](const MappedBone& bone) {
                return is_mirrored(rest_[bone.node]) || is_mirrored(model_.nodes[bone.node].bind);
            });
            !flipped.empty()) {
            add("mirrored", error, flipped,
                fmt::format("A negative scale mirrors {}, so the engine will move the hand the wrong way round.",
                            listed(flipped)),
                fmt::format("{} apply the scale and flip the normals.", by_repair));
        }
    }

    void check_placement() {
        if (rig_.is_body) {
            return;
        }
        if (rig_.holds_more_than_a_hand()) {
            add("two-hands", info, {}, "The file holds both hands, but a model's root can follow only one palm.",
                "Make a file for each with fix --extract.");
        }
        for (const MappedBone& bone : where([](const MappedBone& any) { return any.joint == Joint::wrist; })) {
            const glm::vec3 wanted = inverse(bone.hand->frames[Joint::palm]) * bone.hand->frames[Joint::wrist].position;
            if (const float away = glm::distance(wanted, bone.hand->frames[Joint::wrist].position);
                away > 0.03F && !rig_.holds_more_than_a_hand()) {
                add("wrist-offset", info, {bone},
                    fmt::format("With Rotation Only, the hand will float {:.0f} mm from the tracked one: the model's "
                                "origin follows the palm, and {} keeps its offset from there.",
                                away * 1000, name(bone.node)),
                    "Use Full bone update, or centre the hand on its palm with fix --extract.");
            }
        }
        NodeIndex top = bones_.front().node;
        while (model_.nodes[top].parent && model_.nodes[top].is_bone) {
            top = *model_.nodes[top].parent;
        }
        const Pose offset = decompose(rest_[top]).pose;
        const float degrees = glm::degrees(angle_between(offset.orientation, no_rotation));
        const float millimetres = glm::length(offset.position) * rig_.scale * 1000;
        if (model_.nodes[bones_.front().node].is_bone && !model_.nodes[top].is_bone && !is_mirrored(rest_[top]) &&
            (degrees > 1 || millimetres > 1)) {
            add("root-offset", error, {},
                fmt::format("The skeleton sits in {}, which is turned {:.0f}° and moved {:.0f} mm. The engine adds "
                            "that to the tracked hand.",
                            name(top), degrees, millimetres),
                fmt::format("{} apply the armature's location and rotation.", by_repair));
        }
    }

    void check_bind_pose() {
        const auto turned = [&](const MappedBone& bone) {
            return glm::degrees(
                angle_between(decompose(rest_[bone.node]).pose.orientation, authored_axes(model_, bone.node)));
        };
        const auto moved = [&](const MappedBone& bone) {
            return glm::distance(glm::vec3{rest_[bone.node][3]}, bind_position(model_, bone.node)) * rig_.scale * 1000;
        };
        if (const Bones posed = where([&](const MappedBone& bone) { return turned(bone) > 2 || moved(bone) > 2; });
            !posed.empty()) {
            const MappedBone worst = std::ranges::max(posed, {}, turned);
            add("bind-pose", warning, posed,
                fmt::format("The file is saved in another pose than the mesh was bound in: {} is {:.0f}° and {:.0f} mm "
                            "away. Bones that the engine does not drive stay so.",
                            name(worst.node), turned(worst), moved(worst)),
                fmt::format("{} export in the rest pose.", by_repair));
        }
    }

    void check_proportions() {
        const PerJoint<Pose> average = pose_hand(shapes::open(), Side::right);
        const auto stretch = [&](const MappedBone& bone) {
            // Knuckles are measured from the wrist, since metacarpals start anywhere.
            const Joint parent = is_metacarpal(*parent_of(bone.joint)) ? Joint::wrist : *parent_of(bone.joint);
            return glm::distance(bone.hand->frames[bone.joint].position, bone.hand->frames[parent].position) /
                   glm::distance(average[bone.joint].position, average[parent].position);
        };
        const Bones odd = where([&](const MappedBone& bone) {
            return digit_of(bone.joint) > Digit::thumb && is_essential(bone.joint) &&
                   (stretch(bone) < 0.62F || stretch(bone) > 1.6F);
        });
        if (!odd.empty()) {
            add("proportions", warning, odd,
                fmt::format("Bones are far from a human hand's lengths, so full update will stretch the mesh: {}.",
                            listed(odd,
                                   [&](const MappedBone& bone) {
                                       return fmt::format("{:.0f}% up to {}", 100 * stretch(bone), name(bone.node));
                                   })),
                "Set the modifier's bone update to Rotation Only.");
        }
    }

    const Rig& rig_;
    const Model& model_;
    std::vector<std::string> imported_;
    std::vector<glm::mat4> rest_;
    Bones bones_;
    BoneMaps found_;
    std::vector<RigFinding> findings_;
};

} // namespace

std::vector<RigFinding> diagnose(const Rig& rig) {
    return Doctor{in_own_proportions(rig)}.examine();
}

std::optional<RigFinding> find_tangled_map(const Rig& rig) {
    const BoneMaps maps = rig.maps();
    RigFinding finding{.code = crossed_map_code,
                       .severity = error,
                       .remedy = "Give each joint a bone of its own finger, in order from the wrist to the tip. Reset "
                                 "in the Rig panel brings the automatic map back."};
    const auto describe = [&](const HandJoint& at) {
        const auto bone = maps[at.side][at.joint];
        if (bone && !std::ranges::contains(finding.bones, *bone)) {
            finding.bones.push_back(*bone);
        }
        return fmt::format("{} {} ({})", side_names[at.side], joint_names[at.joint],
                           bone ? fmt::format("\"{}\"", printable(rig.model->nodes[*bone].name)) : "no bone");
    };
    std::vector<std::string> causes;
    for (const auto& [first, second, runs_backwards] : find_tangles(*rig.model, maps, 1 / rig.size)) {
        const std::string from = describe(first);
        causes.push_back(
            fmt::format("{} {} {}", from, runs_backwards ? "is out of order with" : "crosses", describe(second)));
    }
    if (causes.empty()) {
        return std::nullopt;
    }
    finding.message = fmt::format("The bone map would mangle the hand: {}.", first_few(causes));
    return finding;
}

} // namespace handscope
