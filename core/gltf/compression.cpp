#include "core/gltf/compression.hpp"

#include "core/base/error.hpp"
#include "core/model/model.hpp"

#include <draco/compression/decode.h>
#include <meshoptimizer.h>

namespace handscope::gltf {

namespace {

/// Twice what the format can reach, so that a few bytes cannot claim a gigabyte.
constexpr std::size_t best_meshopt_ratio = 2048;
constexpr const char* draco_extension = "KHR_draco_mesh_compression";

template <class Value>
std::vector<Value> draco_values(const draco::Mesh& mesh, const draco::PointAttribute& attribute, std::size_t width) {
    std::vector<Value> values(mesh.num_points() * width);
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
        if (!attribute.ConvertValue(attribute.mapped_index(draco::PointIndex{point}), static_cast<std::int8_t>(width),
                                    &values[point * width])) {
            fail("a Draco attribute does not fit its accessor");
        }
    }
    return values;
}

void decode_draco_attribute(Document& document, const draco::Mesh& mesh, const draco::PointAttribute& attribute,
                            const std::string& name, std::size_t index) {
    const Json accessor = document.json.at("accessors").at(index);
    const std::string type = accessor.at("type");
    const std::size_t width = components_in(type);
    Json plain;
    if (name.starts_with("JOINTS_")) {
        const auto joints = draco_values<std::uint16_t>(mesh, attribute, width);
        plain = document.store(std::as_bytes(std::span{joints}), Component::u16, type, Usage::vertices);
    } else {
        auto values = draco_values<float>(mesh, attribute, width);
        const Component component = accessor.at("componentType");
        if (accessor.value("normalized", false) && !attribute.normalized() && component != Component::f32) {
            const bool is_signed = component == Component::i8 || component == Component::i16;
            const float most = std::ldexp(1.0F, static_cast<int>(8 * size_of(component)) - (is_signed ? 1 : 0)) - 1;
            std::ranges::transform(values, values.begin(), [&](float value) { return value / most; });
        }
        plain = document.store(values, type, Usage::vertices);
    }
    document.json["accessors"][index] = std::move(plain);
}

void decode_draco_primitive(Document& document, Json& primitive, const Json& extension) {
    const std::string_view packed = as_text(document.view_bytes(extension.at("bufferView")));
    draco::DecoderBuffer buffer;
    buffer.Init(std::to_address(packed.begin()), packed.size());
    const auto decoded = draco::Decoder{}.DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        fail("damaged Draco data: {}", decoded.status().error_msg_string());
    }
    const draco::Mesh& mesh = *decoded.value();
    std::vector<std::uint32_t> indices;
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex corner : mesh.face(draco::FaceIndex{face})) {
            indices.push_back(corner.value());
        }
    }
    primitive["indices"] = document.add(
        "accessors", document.store(std::as_bytes(std::span{indices}), Component::u32, "SCALAR", Usage::indices));
    primitive.erase("mode");
    for (const auto& [name, id] : extension.at("attributes").items()) {
        const draco::PointAttribute* attribute = mesh.GetAttributeByUniqueId(id);
        if (attribute == nullptr) {
            fail("the Draco data lacks an attribute that the file lists");
        }
        decode_draco_attribute(document, mesh, *attribute, name, primitive.at("attributes").at(name));
    }
}

void dequantize_attributes(Document& document, const Json& attributes) {
    for (const auto& [name, index] : attributes.items()) {
        const Json accessor = document.json.at("accessors").at(index.get<std::size_t>());
        const bool wants_floats = name == "POSITION" || name == "NORMAL" || name == "TANGENT" ||
                                  name.starts_with("TEXCOORD_") || name.starts_with("WEIGHTS_");
        if (wants_floats && accessor.at("componentType") != Component::f32) {
            Json plain = document.store(document.read(index), accessor.at("type").get<std::string>(), Usage::vertices);
            document.json["accessors"][index.get<std::size_t>()] = std::move(plain);
        }
    }
}

} // namespace

Bytes decode_meshopt(const Json& extension, std::span<const std::byte> packed) {
    const std::size_t count = extension.at("count");
    const std::size_t stride = extension.at("byteStride");
    const std::string mode = extension.at("mode");
    const std::string filter = extension.value("filter", "NONE");
    // The library asserts these instead of reporting them.
    const bool fits_mode = mode == "ATTRIBUTES"
                               ? stride > 0 && stride <= 256 && stride % 4 == 0
                               : (stride == 2 || stride == 4) && (mode != "TRIANGLES" || count % 3 == 0);
    const bool fits_filter = filter == "NONE" || stride == 8 || (stride == 4 && filter != "QUATERNION") ||
                             (filter == "EXPONENTIAL" && stride % 4 == 0);
    if (!fits_mode || !fits_filter || count == 0 ||
        count > std::min<std::size_t>(largest_model_file, best_meshopt_ratio * packed.size()) / stride) {
        fail("a meshopt buffer view has an impossible count or stride");
    }
    Bytes bytes(count * stride);
    const auto decode = mode == "ATTRIBUTES" ? meshopt_decodeVertexBuffer
                        : mode == "TRIANGLES"
                            ? static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexBuffer)
                            : static_cast<decltype(&meshopt_decodeVertexBuffer)>(meshopt_decodeIndexSequence);
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(packed.data()), packed.size()) !=
        0) {
        fail("damaged meshopt data");
    }
    if (filter != "NONE") {
        const auto unfilter = filter == "OCTAHEDRAL"   ? meshopt_decodeFilterOct
                              : filter == "QUATERNION" ? meshopt_decodeFilterQuat
                              : filter == "COLOR"      ? meshopt_decodeFilterColor
                                                       : meshopt_decodeFilterExp;
        unfilter(bytes.data(), count, stride);
    }
    return bytes;
}

void decode_draco(Document& document) {
    for (Json& mesh : elements(document.json, "meshes")) {
        for (Json& primitive : elements(mesh, "primitives")) {
            if (const auto extension = take_extension(primitive, draco_extension)) {
                decode_draco_primitive(document, primitive, *extension);
            }
        }
    }
    forget_extension(document.json, draco_extension);
}

void dequantize(Document& document) {
    for (const Json& mesh : elements(document.json, "meshes")) {
        for (const Json& primitive : elements(mesh, "primitives")) {
            dequantize_attributes(document, primitive.at("attributes"));
            for (const Json& target : elements(primitive, "targets")) {
                dequantize_attributes(document, target);
            }
        }
    }
    forget_extension(document.json, "KHR_mesh_quantization");
}

} // namespace handscope::gltf
