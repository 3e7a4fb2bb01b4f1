#include "core/repair/extract.hpp"

#include "core/rig/cut.hpp"

namespace handscope {

Rig extract_hand(const Rig& rig, Side side) {
    const HandFit& source = *rig.hands[side];
    const Pose recentre = inverse(source.frames[Joint::palm]);
    const glm::mat4 to_model = to_matrix(recentre) * uniform_scaling(rig.scale);
    Model model = cut_at_forearm(rig, side);
    const std::vector<Node> whole = std::exchange(model.nodes, {});

    HandFit fit{.side = side, .owners = {Joint::wrist}};
    for (const Joint joint : all_joints) {
        fit.frames[joint] = recentre * source.frames[joint];
        fit.geometric_axes[joint] = recentre.orientation * source.geometric_axes[joint];
    }
    // The wrist is node 0, and takes over from every node outside the hand.
    constexpr NodeIndex wrist = 0;
    const auto old_wrist = source.bones[Joint::wrist];
    model.nodes.push_back({.name = old_wrist ? whole[*old_wrist].name : "Wrist",
                           .bind = to_matrix(fit.frames[Joint::wrist]),
                           .is_bone = true});
    model.nodes[wrist].local = model.nodes[wrist].bind;
    std::vector<NodeIndex> renumbered(whole.size(), wrist);
    for (NodeIndex node = 0; node < whole.size(); ++node) {
        if (source.owners[node] && node != old_wrist) {
            const NodeIndex parent = whole[node].parent ? renumbered[*whole[node].parent] : wrist;
            const glm::mat4 bind = to_matrix(decompose(to_model * whole[node].bind).pose);
            renumbered[node] = model.nodes.size();
            model.nodes.push_back(
                {whole[node].name, parent, affine_inverse(model.nodes[parent].bind) * bind, bind, true});
            fit.owners.push_back(source.owners[node]);
        }
    }
    for (const Joint joint : all_joints) {
        fit.bones[joint] = source.bones[joint].transform([&](NodeIndex node) { return renumbered[node]; });
    }
    fit.bones[Joint::wrist] = wrist;
    for (Mesh& mesh : model.meshes) {
        for (Vertex& vertex : mesh.vertices) {
            const Vertex before =
                std::exchange(vertex, {to_model * glm::vec4{vertex.position, 1}, recentre.orientation * vertex.normal,
                                       vertex.uv, glm::u16vec4{0}, glm::vec4{0}});
            float on_wrist = 0;
            for (int slot = 0; slot < 4; ++slot) {
                const NodeIndex node = renumbered[before.nodes[slot]];
                on_wrist += node == wrist ? before.weights[slot] : 0;
                add_influence(vertex, node, node == wrist ? 0 : before.weights[slot]);
            }
            add_influence(vertex, wrist, on_wrist);
        }
    }
    Rig hand{.model = std::make_shared<Model>(std::move(model)), .size = rig.size * rig.scale};
    hand.hands[side] = std::move(fit);
    return hand;
}

} // namespace handscope
