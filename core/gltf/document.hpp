#pragma once

#include "core/base/files.hpp"
#include "core/gltf/json.hpp"
#include "core/model/transform.hpp"

#include <map>
#include <optional>

namespace handscope::gltf {

enum class Component : std::uint16_t { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };
enum class Usage : std::uint16_t { other = 0, vertices = 34962, indices = 34963 };

/// A glTF file whose buffers and images all lie in one block, as in a GLB. Whatever we do not
/// understand stays in `json` as it came. Reads are checked: a bad index or range throws.
struct Document {
    Json json = {{"asset", {{"version", "2.0"}}}};
    Bytes binary;
    /// The other files whose content is in `binary`: buffers, and images by their buffer view.
    std::vector<std::string> buffer_files;
    std::map<std::size_t, std::string> image_files;

    std::span<const std::byte> view_bytes(std::size_t view) const;
    std::size_t add_view(std::span<const std::byte> bytes, Usage usage);

    /// Every component of an accessor, with normalisation and sparse values applied.
    std::vector<float> read(std::size_t accessor) const;
    /// The same for indices and joints, which floats would round.
    std::vector<std::uint32_t> read_integers(std::size_t accessor) const;
    /// Throws where read() would, without reading.
    void check_accessor(std::size_t accessor) const;

    /// Stores the data and returns the JSON of an accessor for it. `type` is "VEC3" or the like.
    Json store(std::span<const std::byte> bytes, Component component, std::string_view type, Usage usage);
    /// As above, with the bounds that positions and key times need.
    Json store(std::span<const float> values, std::string_view type, Usage usage);

    /// Appends to a top-level array such as "nodes", and returns the index.
    std::size_t add(const char* array, Json element);

    /// Leaves out accessors and buffer views that nothing refers to.
    std::string to_glb() const;
};

std::size_t components_in(std::string_view type);
std::size_t size_of(Component component);

/// A node's matrix, or its translation, rotation and scale.
Transform local_transform(const Json& node);
void set_local_matrix(Json& node, const glm::mat4& matrix);

} // namespace handscope::gltf
