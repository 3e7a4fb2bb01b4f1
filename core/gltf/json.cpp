#include "core/gltf/json.hpp"

namespace handscope::gltf {

std::span<Json> elements(Json& object, const char* key) {
    return object.contains(key) ? std::span{object[key].get_ref<Json::array_t&>()} : std::span<Json>{};
}

std::span<const Json> elements(const Json& object, const char* key) {
    return object.contains(key) ? std::span{object[key].get_ref<const Json::array_t&>()} : std::span<const Json>{};
}

Json* find(Json& object, const char* pointer) {
    const Json::json_pointer path{pointer};
    return object.contains(path) ? &object[path] : nullptr;
}

const Json* find(const Json& object, const char* pointer) {
    const Json::json_pointer path{pointer};
    return object.contains(path) ? &object[path] : nullptr;
}

void keep_only(Json& object, std::initializer_list<std::string_view> keys) {
    std::erase_if(object.get_ref<Json::object_t&>(),
                  [&](const auto& member) { return !std::ranges::contains(keys, member.first); });
}

void forget_extension(Json& json, std::string_view name) {
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        if (json.contains(list)) {
            std::erase(json[list].get_ref<Json::array_t&>(), Json(name));
        }
    }
}

std::optional<Json> take_extension(Json& object, const char* name) {
    if (!object.contains("extensions") || !object["extensions"].contains(name)) {
        return std::nullopt;
    }
    Json extension = std::move(object["extensions"][name]);
    object["extensions"].erase(name);
    if (object["extensions"].empty()) {
        object.erase("extensions");
    }
    return std::make_optional(std::move(extension));
}

} // namespace handscope::gltf
