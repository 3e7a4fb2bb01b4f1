#include "core/repair/repair.hpp"

#include "core/base/json.hpp"
#include "core/gltf/mesh_edits.hpp"
#include "core/gltf/pruning.hpp"
#include "core/gltf/reader.hpp"
#include "core/gltf/writer.hpp"
#include "core/repair/extract.hpp"
#include "core/repair/extract_materials.hpp"
#include "core/repair/rewrite.hpp"

namespace handscope {

namespace {

/// Writes the rig's model as a new document, and makes the rig describe that document.
gltf::Document write_anew(Rig& rig, gltf::Document materials) {
    Model model = *rig.model;
    for (Mesh& mesh : model.meshes) {
        if (!std::exchange(mesh.is_skinned, true)) {
            model.nodes[mesh.vertices.front().nodes[0]].is_bone = true;
        }
    }
    link_bones(model);
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        model.nodes[node].gltf_index = node;
    }
    rig.model = std::make_shared<Model>(std::move(model));
    return gltf::write_document(*rig.model, std::move(materials));
}

Repair repair_document(Rig rig, const Bytes& content, const std::filesystem::path& source,
                       std::optional<Side> extract) {
    Repair result{.scale = rig.scale, .left_behind = rig.model->left_behind};
    std::vector<std::string> missing_images;
    const bool is_gltf = gltf::is_gltf(content, source);
    gltf::Document document =
        is_gltf ? gltf::read_document(content, source.parent_path(), missing_images) : gltf::Document{};
    for (const std::string& note : is_gltf ? missing_images : rig.model->notes) {
        result.left_behind.push_back(note);
    }
    if (extract) {
        result.changes.push_back(fmt::format("Cut the {} hand out, scaled it by {:.6g} and centred it on the palm.",
                                             side_names[*extract], rig.scale));
        rig = extract_hand(rig, *extract);
        keep_only_materials(document.json, *rig.model, result.left_behind);
    }
    if (extract || !is_gltf) {
        document = write_anew(rig, std::move(document));
        gltf::drop_unused_materials(document.json);
    }
    for (const BoneMap& bones : rig.maps()) {
        if (std::ranges::any_of(bones, [&](const auto& bone) { return bone && !rig.model->nodes[*bone].gltf_index; })) {
            fail("the map gives a joint to the scene itself, which is no node of the file");
        }
    }
    const RepairPlan plan = plan_repair(rig);
    if (!plan.changes.empty()) {
        Rewrite rewrite{document, *rig.model, plan};
        rewrite.animations();
        rewrite.skins();
        rewrite.nodes();
        result.changes.insert(result.changes.end(), plan.changes.begin(), plan.changes.end());
    }
    if (!result.changes.empty()) {
        gltf::tidy(document);
    }
    result.glb = document.to_glb();
    return result;
}

} // namespace

Repair repair(const Rig& rig, const std::filesystem::path& source, std::optional<Side> extract) {
    if (extract ? !rig.hands[*extract] : rig.maps() == BoneMaps{}) {
        fail("{}: no {}hand was found in the model, so there is nothing to repair", to_utf8(source),
             extract ? fmt::format("{} ", side_names[*extract]) : "");
    }
    const Bytes content = read_file(source, largest_model_file);
    try {
        return repair_document(rig, content, source, extract);
    } catch (const gltf::Json::exception& error) {
        fail("{}: cannot repair the model: malformed glTF: {}", to_utf8(source), json_error_text(error));
    } catch (const std::exception& error) {
        fail("{}: cannot repair the model: {}", to_utf8(source), error.what());
    }
}

} // namespace handscope
