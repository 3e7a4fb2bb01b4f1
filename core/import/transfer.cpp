#include "core/import/transfer.hpp"

#include "core/base/error.hpp"

#include <cstring>

namespace handscope {

namespace {

/// One list of members serves both directions. Vertices and pixels cross as single blocks.
template <class Value, class Channel>
void transfer(Value& value, Channel& channel) {
    using Plain = std::remove_const_t<Value>;
    const auto members = [&](auto&... member) { (transfer(member, channel), ...); };
    if constexpr (std::is_trivially_copyable_v<Plain>) {
        channel.block(std::span{&value, 1});
    } else if constexpr (std::is_same_v<Plain, Node>) {
        members(value.name, value.parent, value.local, value.bind, value.is_bone, value.has_mesh, value.is_weighted,
                value.gltf_index);
    } else if constexpr (std::is_same_v<Plain, Mesh>) {
        members(value.name, value.vertices, value.indices, value.material, value.is_skinned, value.gltf_material);
    } else if constexpr (std::is_same_v<Plain, Material>) {
        members(value.name, value.base_color, value.texture, value.alpha_cutoff);
    } else if constexpr (std::is_same_v<Plain, Texture>) {
        members(value.width, value.height, value.rgba, value.encoded, value.file);
    } else if constexpr (std::is_same_v<Plain, ModelFiles>) {
        members(value.assets, value.data, value.images, value.reaches_outside);
    } else if constexpr (std::is_same_v<Plain, HumanoidBone>) {
        members(value.role, value.node);
    } else if constexpr (std::is_same_v<Plain, Animation>) {
        members(value.name, value.nodes);
    } else if constexpr (std::is_same_v<Plain, NodeTracks>) {
        for (auto& track : value.tracks) {
            std::conditional_t<std::is_const_v<Value>, const Keyframes, Keyframes> keys = track.value_or(Keyframes{});
            members(keys.times, keys.values, keys.interpolation, keys.width);
            if constexpr (!std::is_const_v<Value>) {
                track = keys.times.empty() ? std::nullopt : std::optional{std::move(keys)};
            }
        }
    } else if constexpr (std::is_same_v<Plain, Model>) {
        members(value.nodes, value.meshes, value.materials, value.textures, value.humanoid_bones, value.animations,
                value.notes, value.left_behind, value.files);
    } else {
        channel.length(value);
        if constexpr (std::is_trivially_copyable_v<typename Plain::value_type>) {
            channel.block(std::span{value});
        } else {
            for (auto& element : value) {
                transfer(element, channel);
            }
        }
    }
}

struct Packer {
    std::string packed;

    void block(auto values) { packed += as_text(std::as_bytes(values)); }
    void length(const auto& sequence) {
        const std::size_t size = sequence.size();
        transfer(size, *this);
    }
};

struct Unpacker {
    std::string_view packed;

    void need(std::size_t bytes) const {
        if (bytes > packed.size()) {
            fail("the importer's answer was cut short");
        }
    }
    void block(auto values) {
        need(values.size_bytes());
        if (!values.empty()) {
            std::memcpy(std::as_writable_bytes(values).data(), std::to_address(packed.begin()), values.size_bytes());
        }
        packed.remove_prefix(values.size_bytes());
    }
    void length(auto& sequence) {
        std::size_t size = 0;
        transfer(size, *this);
        need(size);
        sequence.resize(size);
    }
};

} // namespace

std::string pack_model(const Model& model) {
    Packer packer;
    transfer(model, packer);
    return std::move(packer.packed);
}

Model unpack_model(std::string_view packed) {
    Model model;
    Unpacker unpacker{packed};
    transfer(model, unpacker);
    return model;
}

} // namespace handscope
