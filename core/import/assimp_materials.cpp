#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/import/assimp_scene.hpp"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <algorithm>
#include <map>

namespace handscope {

namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_texture_bytes = std::size_t{1} << 30U;

Image embedded_image(const aiTexture& texture) {
    if (texture.mHeight == 0) {
        return decode_image({reinterpret_cast<const std::byte*>(texture.pcData), texture.mWidth});
    }
    if (texture.mWidth == 0 || std::max(texture.mWidth, texture.mHeight) > largest_image_side) {
        fail("its size is outside 1 to {} pixels", largest_image_side);
    }
    Image image{texture.mWidth, texture.mHeight};
    for (const aiTexel& texel : std::span{texture.pcData, std::size_t{texture.mWidth} * texture.mHeight}) {
        image.rgba.insert(image.rgba.end(),
                          {std::byte{texel.r}, std::byte{texel.g}, std::byte{texel.b}, std::byte{texel.a}});
    }
    return image;
}

/// Exporters store the path on the artist's machine, so the file name is tried near the model too.
Image outside_image(std::string reference, const fs::path& folder) {
    std::ranges::replace(reference, '\\', '/');
    const fs::path stated = path_from_utf8(reference);
    for (const fs::path& place :
         {stated.parent_path(), fs::path{}, fs::path{"textures"}, fs::path{"Textures"}, fs::path{"../Textures"}}) {
        if (std::error_code ignored; fs::is_regular_file(folder / place / stated.filename(), ignored)) {
            return decode_image(read_file(folder / place / stated.filename(), largest_model_file));
        }
    }
    fail("it was not found beside the model");
}

bool has_other_maps(const aiMaterial& material) {
    constexpr std::array others{aiTextureType_NORMALS,          aiTextureType_HEIGHT,  aiTextureType_SPECULAR,
                                aiTextureType_EMISSIVE,         aiTextureType_OPACITY, aiTextureType_METALNESS,
                                aiTextureType_DIFFUSE_ROUGHNESS};
    return std::ranges::any_of(others, [&](aiTextureType type) { return material.GetTextureCount(type) > 0; });
}

float alpha_cutoff(const aiMaterial& material) {
    aiString mode;
    float cutoff = 0.5F;
    material.Get(AI_MATKEY_GLTF_ALPHAMODE, mode);
    material.Get(AI_MATKEY_GLTF_ALPHACUTOFF, cutoff);
    return mode == aiString{"MASK"} ? cutoff : mode == aiString{"BLEND"} ? 0.1F : 0.0F;
}

} // namespace

void convert_materials(const aiScene& scene, const fs::path& folder, Model& model) {
    std::map<std::string, std::optional<std::size_t>> loaded;
    std::size_t decoded = 0;
    const auto load = [&](const std::string& reference) -> std::optional<std::size_t> {
        try {
            if (decoded >= most_texture_bytes) {
                fail("the textures before it already take {} MiB", decoded >> 20U);
            }
            const aiTexture* embedded = scene.GetEmbeddedTexture(reference.c_str());
            model.textures.push_back(embedded != nullptr ? embedded_image(*embedded)
                                                         : outside_image(reference, folder));
            decoded += model.textures.back().rgba.size();
            return model.textures.size() - 1;
        } catch (const std::exception& error) {
            model.notes.push_back(fmt::format("The texture {} is not shown: {}", printable(reference), error.what()));
            return std::nullopt;
        }
    };
    const std::span sources{scene.mMaterials, scene.mNumMaterials};
    for (const aiMaterial* source : sources) {
        Material& material = model.materials.emplace_back(source->GetName().C_Str());
        aiColor4D color{0.8F, 0.8F, 0.8F, 1};
        const bool is_pbr = source->Get(AI_MATKEY_BASE_COLOR, color) == aiReturn_SUCCESS;
        if (!is_pbr) {
            source->Get(AI_MATKEY_COLOR_DIFFUSE, color);
        }
        material.base_color = {color.r, color.g, color.b, color.a};
        material.alpha_cutoff = alpha_cutoff(*source);
        aiString path;
        if (source->GetTexture(aiTextureType_BASE_COLOR, 0, &path) == aiReturn_SUCCESS ||
            source->GetTexture(aiTextureType_DIFFUSE, 0, &path) == aiReturn_SUCCESS) {
            const auto [entry, is_new] = loaded.try_emplace(path.C_Str());
            material.texture = entry->second = is_new ? load(entry->first) : entry->second;
            // Outside PBR a texture replaces the colour, which exporters then often leave black.
            material.base_color =
                is_pbr ? material.base_color : glm::vec4{glm::vec3{material.texture ? 1.0F : 0.7F}, 1};
        }
    }
    if (std::ranges::any_of(sources, [](const aiMaterial* source) { return has_other_maps(*source); })) {
        model.left_behind.emplace_back("texture maps other than the base colour");
    }
}

} // namespace handscope
