#pragma once

#include "core/gltf/document.hpp"

#include <glm/mat3x3.hpp>

namespace handscope::gltf {

/// Bakes a matrix into meshes: positions, normals, tangents and morph targets.
class MeshTransformer {
public:
    MeshTransformer(Document& document, const glm::mat4& matrix);

    /// `flip` reverses the winding.
    void transform(std::size_t mesh, bool flip);

private:
    void transform_attributes(Json& attributes, bool are_offsets);
    void flip_winding(Json& primitive);

    Document& document_;
    glm::mat4 matrix_;
    /// Primitives often share accessors, and go on sharing them.
    std::map<std::size_t, std::size_t> transformed_;
};

/// Mends what compression or a careless exporter left outside the specification: normals and
/// weights that are not normalised, joints with no weight, stale bounds, and empty lists.
void tidy(Document& document);

} // namespace handscope::gltf
