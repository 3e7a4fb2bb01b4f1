#include "core/rig/engine_rules.hpp"

#include <numeric>
#include <unordered_map>

namespace handscope::engine {

std::string bone_name(Side side, Joint joint) {
    std::string name{side_titles[side]};
    bool starts_word = true;
    for (const char letter : joint == Joint::wrist ? "hand" : joint_names[joint]) {
        if (letter != '_') {
            name += starts_word ? static_cast<char>(letter - 'a' + 'A') : letter;
        }
        starts_word = letter == '_';
    }
    return name;
}

std::vector<std::string> imported_names(const Model& model) {
    std::vector<NodeIndex> file_order(model.nodes.size());
    std::ranges::iota(file_order, NodeIndex{0});
    // Meshes and plain nodes take their names before the skeleton is built.
    std::ranges::stable_sort(file_order, {}, [&](NodeIndex node) {
        return std::pair{model.nodes[node].is_bone, model.nodes[node].gltf_index};
    });
    std::vector<std::string> names(model.nodes.size());
    std::unordered_map<std::string, int> last_suffix;
    for (const NodeIndex node : file_order) {
        std::string plain = model.nodes[node].name;
        std::ranges::replace_if(plain, [](char c) { return c == ':' || c == '/'; }, '_');
        std::string name = plain;
        while (!last_suffix.try_emplace(name, 1).second) {
            name = plain + "_" + std::to_string(++last_suffix[plain]);
        }
        names[node] = std::move(name);
    }
    return names;
}

BoneMap find_bones(const Model& model, const std::vector<std::string>& names, Side side) {
    BoneMap bones;
    for (const Joint joint : all_joints) {
        const auto node = static_cast<NodeIndex>(std::ranges::find(names, bone_name(side, joint)) - names.begin());
        if (node < names.size() && model.nodes[node].is_bone) {
            bones[joint] = node;
        }
    }
    return bones;
}

std::optional<Joint> reference_joint(const Model& model, const BoneMap& bones, NodeIndex bone) {
    const auto parent = model.nodes[bone].parent;
    return parent && model.nodes[*parent].is_bone ? joint_of(bones, *parent) : Joint::palm;
}

} // namespace handscope::engine
