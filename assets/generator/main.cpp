#include "assets/generator/hand_mesh.hpp"
#include "core/gltf/writer.hpp"
#include "core/rig/engine_rules.hpp"

#include <fmt/format.h>

namespace handscope::assets {

namespace {

/// The wrist must come first, since parents precede children.
NodeIndex node_of(Joint joint) {
    return std::ranges::find(joints_from_wrist, joint) - joints_from_wrist.begin();
}

Model make_hand(Side side, Mesh mesh) {
    const PerJoint<Pose> joints = pose_hand(shapes::open(), side);
    // The engine's root follows the palm, so the model rests in the palm's humanoid frame.
    const Pose to_model = inverse(to_humanoid_axes(joints[Joint::palm]));
    Model model{.materials = {{.name = "Skin", .base_color = {0.3F, 0.335F, 0.4F, 1}}}};
    for (const Joint joint : joints_from_wrist) {
        const Pose pose = to_humanoid_axes(joints[joint]);
        const auto parent = parent_of(joint);
        model.nodes.push_back(
            {.name = engine::bone_name(side, joint),
             .parent = parent.transform(node_of),
             .local = to_matrix((parent ? inverse(to_humanoid_axes(joints[*parent])) : to_model) * pose),
             .bind = to_matrix(to_model * pose),
             .is_bone = true});
    }
    const glm::vec3 flip{side == Side::left ? -1 : 1, 1, 1};
    for (Vertex& vertex : mesh.vertices) {
        vertex.position = to_model * (vertex.position * flip);
        vertex.normal = to_model.orientation * (vertex.normal * flip);
        for (int slot = 0; slot < 4; ++slot) {
            vertex.nodes[slot] = static_cast<std::uint16_t>(node_of(all_joints[vertex.nodes[slot]]));
        }
    }
    if (side == Side::left) {
        std::ranges::reverse(mesh.indices);
    }
    mesh.name = fmt::format("{}Skin", side_titles[side]);
    model.meshes.push_back(std::move(mesh));
    return model;
}

void write_hands(const std::filesystem::path& folder) {
    const Mesh mesh = build_hand_mesh(pose_hand(shapes::open(), Side::right));
    for (const Side side : both_sides) {
        write_file(folder / fmt::format("hand_{}.glb", side_names[side]),
                   gltf::write_document(make_hand(side, mesh)).to_glb(), Overwrite::yes);
    }
}

} // namespace

} // namespace handscope::assets

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::fputs("usage: generate_hands FOLDER\n", stderr);
        return 2;
    }
    handscope::assets::write_hands(argv[1]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
