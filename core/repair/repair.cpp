#include "core/repair/repair.hpp"

#include "core/base/json.hpp"
#include "core/gltf/mesh_edits.hpp"
#include "core/gltf/pruning.hpp"
#include "core/gltf/reader.hpp"
#include "core/gltf/writer.hpp"
#include "core/repair/extract.hpp"
#include "core/repair/extract_materials.hpp"
#include "core/repair/rewrite.hpp"
#include "core/repair/vrm.hpp"
#include "core/rig/diagnosis.hpp"

#include <ranges>
#include <set>

namespace handscope {

namespace {

/// The import may have read only a texture's header, and a damaged one must not go into the GLB.
void drop_damaged_textures(Model& model, std::vector<std::string>& left_behind) {
    const std::vector<Texture> textures = std::exchange(model.textures, {});
    std::map<std::size_t, std::optional<std::size_t>> kept;
    const auto keep = [&](const Texture& texture, const Material& material) -> std::optional<std::size_t> {
        try {
            std::ignore = texture.rgba.empty() ? decode_image(texture.encoded) : Image{};
        } catch (const Error& error) {
            left_behind.push_back(fmt::format("The texture of {}: {}", printable(material.name), error.what()));
            return std::nullopt;
        }
        model.textures.push_back(texture);
        return model.textures.size() - 1;
    };
    for (Material& material : model.materials) {
        if (material.texture) {
            const auto [entry, is_new] = kept.try_emplace(*material.texture);
            material.texture = entry->second = is_new ? keep(textures[entry->first], material) : entry->second;
        }
    }
}

/// Writes the rig's model as a new document, and makes the rig describe that document.
gltf::Document write_anew(Rig& rig, gltf::Document materials, std::vector<std::string>& left_behind) {
    Model model = *rig.model;
    if (!materials.json.contains("materials")) {
        drop_damaged_textures(model, left_behind);
    }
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

std::vector<std::string> embedded_files(const gltf::Document& document) {
    std::set<std::string> files{std::from_range, document.buffer_files};
    for (const gltf::Json& image : gltf::elements(document.json, "images")) {
        const auto file =
            image.contains("bufferView") ? document.image_files.find(image["bufferView"]) : document.image_files.end();
        if (file != document.image_files.end()) {
            files.insert(file->second);
        }
    }
    return {std::from_range, files};
}

Repair repair_document(Rig rig, const Bytes& content, const std::filesystem::path& source,
                       std::optional<Side> extract) {
    rig = extract ? std::move(rig) : in_own_proportions(std::move(rig));
    Repair result{.scale = rig.scale, .left_behind = rig.model->left_behind};
    const ModelFiles files = rig.model->files;
    const std::vector<std::filesystem::path> assets{std::from_range,
                                                    std::views::transform(files.assets, path_from_utf8)};
    gltf::MissingImages missing;
    const bool is_gltf = gltf::is_gltf(content, source);
    gltf::Document document =
        is_gltf ? gltf::read_document(content, {source, assets}, missing) : gltf::Document{.buffer_files = files.data};
    result.left_behind.append_range(is_gltf ? missing.notes : rig.model->notes);
    const auto make_plain_gltf = [&] {
        if (drop_vrm_data(document.json)) {
            result.left_behind.emplace_back(
                "VRM data: the result is plain glTF, as its hands no longer rest as VRM requires");
        }
    };
    if (extract) {
        result.changes.push_back(fmt::format("Cut the {} hand out, scaled it by {:.6g} and centred it on the palm.",
                                             side_names[*extract], rig.scale));
        rig = extract_hand(rig, *extract);
        make_plain_gltf();
        keep_only_materials(document.json, *rig.model, result.left_behind);
    }
    if (extract || !is_gltf) {
        document = write_anew(rig, std::move(document), result.left_behind);
        gltf::drop_unused_materials(document.json);
    }
    for (const BoneMap& bones : rig.maps()) {
        if (std::ranges::any_of(bones, [&](const auto& bone) { return bone && !rig.model->nodes[*bone].gltf_index; })) {
            fail("the map gives a joint to the scene itself, which is no node of the file");
        }
    }
    const RepairPlan plan = plan_repair(rig);
    if (!plan.changes.empty()) {
        make_plain_gltf();
        Rewrite rewrite{document, *rig.model, plan};
        rewrite.animations();
        rewrite.skins();
        rewrite.nodes();
        result.changes.insert(result.changes.end(), plan.changes.begin(), plan.changes.end());
    }
    if (!result.changes.empty()) {
        gltf::tidy(document);
    }
    result.embedded = embedded_files(document);
    result.glb = document.to_glb();
    return result;
}

} // namespace

Repair repair(const Rig& rig, const std::filesystem::path& source, std::optional<Side> extract) {
    if (extract ? !rig.hands[*extract] : rig.maps() == BoneMaps{}) {
        fail("{}: no {}hand was found in the model, so there is nothing to repair", to_utf8(source),
             extract ? fmt::format("{} ", side_names[*extract]) : "");
    }
    if (const auto tangled = find_tangled_map(rig)) {
        fail("{}: nothing is repaired. {} {}", to_utf8(source), tangled->message, tangled->remedy);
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
