#include "core/repair/vrm.hpp"

namespace handscope {

bool drop_vrm_data(gltf::Json& json) {
    bool was_vrm = false;
    for (const char* name : {"VRM", "VRMC_vrm"}) {
        gltf::forget_extension(json, name);
        auto vrm = gltf::take_extension(json, name);
        was_vrm = was_vrm || vrm;
        gltf::Json* meta = vrm ? gltf::find(*vrm, "/meta") : nullptr;
        if (meta != nullptr && meta->is_object() && json["asset"].value("extras", gltf::Json::object()).is_object()) {
            // These two are indices into lists that the repair may have renumbered.
            meta->erase("texture");
            meta->erase("thumbnailImage");
            json["asset"]["extras"]["sourceMeta"] = std::move(*meta);
        }
    }
    for (const char* name : {"VRMC_springBone", "VRMC_springBone_extended_collider", "VRMC_node_constraint"}) {
        gltf::forget_extension(json, name);
        was_vrm = gltf::take_extension(json, name) || was_vrm;
        for (gltf::Json& node : gltf::elements(json, "nodes")) {
            was_vrm = gltf::take_extension(node, name) || was_vrm;
        }
    }
    return was_vrm;
}

} // namespace handscope
