#include "core/import/import.hpp"

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/gltf/reader.hpp"
#include "core/import/assimp_scene.hpp"
#include "core/import/gltf_bridge.hpp"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace handscope {

namespace {

// Not LimitBoneWeights: it drops the bones that have no weights, such as fingertips.
// Not GenSmoothNormals: its search for neighbours grows faster than the mesh.
constexpr unsigned steps = aiProcess_Triangulate;

const aiScene& checked(const aiScene* scene, const Assimp::Importer& importer) {
    if (scene == nullptr || scene->mRootNode == nullptr) {
        fail("{}", printable(importer.GetErrorString()));
    }
    return *scene;
}

Model import_gltf(std::span<const std::byte> content, const std::filesystem::path& folder) {
    std::vector<std::string> notes;
    gltf::Document document = gltf::read_document(content, folder, notes);
    const gltf::Json source = document.json;
    const std::string glb = simplified_for_assimp(std::move(document));
    Assimp::Importer importer;
    const aiScene& scene = checked(importer.ReadFileFromMemory(glb.data(), glb.size(), steps, "glb"), importer);
    Model model = convert_scene(scene, folder);
    restore_from_gltf(source, model);
    model.notes.insert(model.notes.begin(), notes.begin(), notes.end());
    model.left_behind.clear();
    link_bones(model);
    return model;
}

Model import_other(const std::filesystem::path& path) {
    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    const aiScene* scene = importer.ReadFile(
        to_utf8(path), steps | aiProcess_TransformUVCoords | aiProcess_JoinIdenticalVertices | aiProcess_GlobalScale);
    Model model = convert_scene(checked(scene, importer), path.parent_path());
    // Assimp does not say which nodes the file calls bones, but engines keep unweighted end bones.
    for (Node& node : model.nodes) {
        node.is_bone = node.is_bone || (node.parent && model.nodes[*node.parent].is_bone && !node.has_mesh);
    }
    link_bones(model);
    return model;
}

/// Turns whatever the libraries throw into an Error that starts with `name`.
Model explained(const std::string& name, const auto& read) {
    try {
        return read();
    } catch (const gltf::Json::exception& error) {
        fail("{}: cannot read the model: malformed glTF: {}", name, json_error_text(error));
    } catch (const std::bad_alloc&) {
        fail("{}: cannot read the model: it needs more memory than there is", name);
    } catch (const std::exception& error) {
        fail("{}: cannot read the model: {}", name, error.what());
    }
}

} // namespace

Model import_model(const std::filesystem::path& path) {
    const Bytes content = read_file(path, largest_model_file);
    return explained(to_utf8(path), [&] {
        if (content.empty()) {
            fail("the file is empty");
        }
        return gltf::is_gltf(content, path) ? import_gltf(content, path.parent_path()) : import_other(path);
    });
}

Model import_glb(std::span<const std::byte> content, const std::string& name) {
    return explained(name, [&] { return import_gltf(content, {}); });
}

} // namespace handscope
