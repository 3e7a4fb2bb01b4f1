#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/import/assimp_scene.hpp"

#include <assimp/GltfMaterial.h>
#include <assimp/scene.h>

#include <algorithm>
#include <array>
#include <map>

namespace handscope {

namespace {

constexpr std::size_t most_texture_bytes = std::size_t{1} << 30U;

Texture texture_from(Bytes encoded, Pixels pixels, std::string file = {}) {
    return {decode_image(encoded, pixels), std::move(encoded), std::move(file)};
}

Texture embedded_texture(const aiTexture& texture, Pixels pixels) {
    if (texture.mHeight == 0) {
        const std::span encoded{reinterpret_cast<const std::byte*>(texture.pcData), texture.mWidth};
        return texture_from({encoded.begin(), encoded.end()}, pixels);
    }
    if (texture.mWidth == 0 || std::max(texture.mWidth, texture.mHeight) > largest_image_side) {
        fail("its size is outside 1 to {} pixels", largest_image_side);
    }
    Image image{texture.mWidth, texture.mHeight};
    for (const aiTexel& texel : std::span{texture.pcData, std::size_t{texture.mWidth} * texture.mHeight}) {
        image.rgba.insert(image.rgba.end(),
                          {std::byte{texel.r}, std::byte{texel.g}, std::byte{texel.b}, std::byte{texel.a}});
    }
    return {std::move(image)};
}

/// Exporters store the path on the artist's machine, so the file name is tried near the model too.
std::filesystem::path find_image(const std::string& reference, const ModelFolder& folder) {
    const std::string name = reference.substr(reference.find_last_of("/\\") + 1);
    for (const std::string& guess : {reference, name, "textures/" + name, "Textures/" + name, "../Textures/" + name}) {
        if (const auto file = folder.find(guess)) {
            return *file;
        }
    }
    for (const std::filesystem::path& assets : folder.assets()) {
        if (const auto file = folder.find(to_utf8(assets / path_from_utf8(name)))) {
            return *file;
        }
    }
    return folder.need(reference);
}

Texture texture_in_file(const std::string& reference, const ModelFolder& folder, Pixels pixels, ModelFiles& files) {
    const std::filesystem::path file = find_image(reference, folder);
    files.images.push_back(to_utf8(file));
    return texture_from(read_file(file, largest_model_file), pixels, to_utf8(file));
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

void convert_materials(const aiScene& scene, const ModelFolder& folder, Pixels pixels, Model& model) {
    std::map<std::string, std::optional<std::size_t>> loaded;
    std::size_t decoded = 0;
    const auto load = [&](const std::string& reference) -> std::optional<std::size_t> {
        try {
            if (decoded >= most_texture_bytes) {
                fail("the textures before it already take {} MiB", decoded >> 20U);
            }
            const aiTexture* embedded = scene.GetEmbeddedTexture(reference.c_str());
            const Texture& texture = model.textures.emplace_back(
                embedded != nullptr ? embedded_texture(*embedded, pixels)
                                    : texture_in_file(reference, folder, pixels, model.files));
            decoded += std::size_t{4} * texture.width * texture.height;
            return model.textures.size() - 1;
        } catch (const OutsideModelFolder& error) {
            model.notes.push_back(fmt::format("A texture is missing: {}", error.what()));
            model.files.reaches_outside = true;
            return std::nullopt;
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
