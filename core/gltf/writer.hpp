#pragma once

#include "core/gltf/document.hpp"
#include "core/model/model.hpp"

namespace handscope::gltf {

/// The model as glTF, with each node at its own index and one skin over all the bones. Every
/// vertex must follow bones.
/// `document` may already hold a source file's materials; Mesh::gltf_material then refers to them.
Document write_document(const Model& model, Document document = {});

} // namespace handscope::gltf
