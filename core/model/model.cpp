#include "core/model/model.hpp"

namespace handscope {

std::vector<glm::mat4> rest_pose(const Model& model) {
    std::vector<glm::mat4> poses;
    poses.reserve(model.nodes.size());
    for (const Node& node : model.nodes) {
        poses.push_back(node.parent ? poses[*node.parent] * node.local : node.local);
    }
    return poses;
}

std::vector<std::vector<NodeIndex>> children_by_node(const Model& model) {
    std::vector<std::vector<NodeIndex>> children(model.nodes.size());
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        if (const auto parent = model.nodes[node].parent) {
            children[*parent].push_back(node);
        }
    }
    return children;
}

bool is_ancestor(const Model& model, NodeIndex ancestor, NodeIndex node) {
    auto above = model.nodes[node].parent;
    while (above && *above > ancestor) {
        above = model.nodes[*above].parent;
    }
    return above == ancestor;
}

void link_bones(Model& model) {
    std::vector<bool> under_bone;
    under_bone.reserve(model.nodes.size());
    for (const Node& node : model.nodes) {
        under_bone.push_back(node.parent && (under_bone[*node.parent] || model.nodes[*node.parent].is_bone));
    }
    for (NodeIndex index = model.nodes.size(); index-- > 0;) {
        const Node& node = model.nodes[index];
        if (node.is_bone && node.parent && under_bone[*node.parent]) {
            model.nodes[*node.parent].is_bone = true;
        }
    }
}

void add_influence(Vertex& vertex, NodeIndex node, float weight) {
    auto index = static_cast<std::uint16_t>(node);
    for (int slot = 0; slot < 4; ++slot) {
        if (weight > vertex.weights[slot]) {
            std::swap(weight, vertex.weights[slot]);
            std::swap(index, vertex.nodes[slot]);
        }
    }
}

void normalize_weights(Vertex& vertex) {
    vertex.weights /= glm::dot(vertex.weights, glm::vec4{1});
}

} // namespace handscope
