#include "core/import/import.hpp"

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/base/paths.hpp"
#include "core/gltf/reader.hpp"
#include "core/import/animations.hpp"
#include "core/import/assimp_files.hpp"
#include "core/import/assimp_scene.hpp"
#include "core/import/gltf_bridge.hpp"

#include <assimp/Importer.hpp>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <array>
#include <ranges>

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

Model import_gltf(std::span<const std::byte> content, const ModelFolder& folder, const ModelImport& options) {
    gltf::MissingImages missing;
    gltf::Document document = gltf::read_document(content, folder, missing);
    const gltf::Json source = document.json;
    const ModelFiles files{.data = document.buffer_files,
                           .images = {std::from_range, std::views::values(document.image_files)},
                           .reaches_outside = missing.some_are_outside};
    const auto with_keyframes = options.reads_keyframes ? std::optional{document} : std::nullopt;
    const std::string glb = simplified_for_assimp(std::move(document));
    Assimp::Importer importer;
    const aiScene& scene = checked(importer.ReadFileFromMemory(glb.data(), glb.size(), steps, "glb"), importer);
    Model model = convert_scene(scene, {}, options.pixels);
    restore_from_gltf(source, model);
    add_animations(source, with_keyframes ? &*with_keyframes : nullptr, model);
    model.notes.insert(model.notes.begin(), missing.notes.begin(), missing.notes.end());
    model.left_behind.clear();
    model.files = files;
    link_bones(model);
    return model;
}

bool holds_only_materials(const std::string& reference) {
    constexpr std::array<std::string_view, 14> extensions{".mtl", ".material", ".shader", ".skin", ".lmp",
                                                          ".png", ".jpg",      ".jpeg",   ".webp", ".tga",
                                                          ".bmp", ".dds",      ".tif",    ".tiff"};
    return std::ranges::contains(extensions, extension_of(path_from_utf8(reference)));
}

/// The root of a BVH file is a bone like the rest, where that of any other file is its scene.
void put_under_a_scene(Model& model) {
    for (Node& node : model.nodes) {
        node.parent = node.parent ? *node.parent + 1 : 0;
        node.is_bone = true;
    }
    model.nodes.insert(model.nodes.begin(), {.name = "Scene"});
}

Model import_other(const std::filesystem::path& path, const ModelFolder& folder, const ModelImport& options) {
    const std::string name = to_utf8(folder.own() / path.filename());
    AssimpRequests requests;
    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
    importer.SetIOHandler(std::make_unique<AssimpFiles>(name, folder, requests).release());
    const aiScene* scene = importer.ReadFile(name, steps | aiProcess_TransformUVCoords |
                                                       aiProcess_JoinIdenticalVertices | aiProcess_GlobalScale);
    // Assimp goes on without a file that it cannot open, and would give part of a model for the whole.
    for (const std::string& reference : requests.refused) {
        if (!holds_only_materials(reference)) {
            throw OutsideModelFolder{ModelFolder::refusal(reference)};
        }
    }
    Model model = convert_scene(checked(scene, importer), folder, options.pixels);
    if (extension_of(path) == ".bvh" && model.meshes.empty()) {
        put_under_a_scene(model);
    }
    add_animations(*scene, options.reads_keyframes, model);
    for (const std::string& reference : requests.refused) {
        model.notes.push_back(fmt::format("Materials are missing: {}", ModelFolder::refusal(reference)));
        model.files.reaches_outside = true;
    }
    std::ranges::transform(requests.opened, std::back_inserter(model.files.data), to_utf8);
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
    } catch (const OutsideModelFolder& error) {
        throw OutsideModelFolder{fmt::format("{}: cannot read the model: {}", name, error.what())};
    } catch (const std::bad_alloc&) {
        fail("{}: cannot read the model: it needs more memory than there is", name);
    } catch (const std::exception& error) {
        fail("{}: cannot read the model: {}", name, error.what());
    }
}

} // namespace

Model import_model(const std::filesystem::path& path, const ModelImport& options) {
    const Bytes content = read_file(path, largest_model_file);
    const ModelFolder folder{path, options.assets};
    Model model = explained(to_utf8(path), [&] {
        if (content.empty()) {
            fail("the file is empty");
        }
        return gltf::is_gltf(content, path) ? import_gltf(content, folder, options)
                                            : import_other(path, folder, options);
    });
    for (const std::filesystem::path& assets : options.assets) {
        model.files.assets.push_back(to_utf8(absolute_path(assets)));
    }
    return model;
}

Model import_glb(std::span<const std::byte> content, const std::string& name, Pixels pixels) {
    return explained(name, [&] { return import_gltf(content, {}, {.pixels = pixels}); });
}

} // namespace handscope
