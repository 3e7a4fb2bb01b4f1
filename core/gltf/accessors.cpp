#include "core/gltf/document.hpp"
#include "core/model/model.hpp"

#include <array>
#include <cstring>

namespace handscope::gltf {

namespace {

/// Enough for the indices of the most vertices.
constexpr std::size_t most_components = 6 * most_vertices;

/// `count` elements of `width` components each.
struct Shape {
    Component component{};
    std::size_t count = 0;
    std::size_t width = 1;
    bool normalized = false;
};

/// Elements that are known to lie within their buffer view.
struct Run {
    Shape shape;
    std::span<const std::byte> bytes;
    std::size_t stride = 0;
};

Shape shape_of(const Json& accessor) {
    const Shape shape{accessor.at("componentType"), accessor.at("count"),
                      components_in(accessor.at("type").get<std::string>()), accessor.value("normalized", false)};
    size_of(shape.component);
    if (shape.count == 0 || shape.count * shape.width > most_components) {
        fail("an accessor is empty or has more than {} numbers", most_components);
    }
    return shape;
}

Run locate(const Document& document, const Json& source, const Shape& shape) {
    const auto view = source.at("bufferView").get<std::size_t>();
    const std::span<const std::byte> bytes = document.view_bytes(view);
    const auto offset = source.value("byteOffset", std::size_t{0});
    const std::size_t element_size = shape.width * size_of(shape.component);
    const std::size_t stride = document.json["bufferViews"][view].value("byteStride", element_size);
    if (stride < element_size || stride > 256 || offset > bytes.size() ||
        (shape.count - 1) * stride + element_size > bytes.size() - offset) {
        fail("an accessor does not fit into buffer view {}", view);
    }
    return {shape, bytes.subspan(offset), stride};
}

template <class Value, class Stored>
std::vector<Value> unpack_as(const Run& run) {
    std::vector<Value> values(run.shape.count * run.shape.width);
    auto value = values.begin();
    for (std::size_t element = 0; element < run.shape.count; ++element) {
        for (std::size_t part = 0; part < run.shape.width; ++part) {
            Stored stored{};
            std::memcpy(&stored, &run.bytes[element * run.stride + part * sizeof stored], sizeof stored);
            *value++ = static_cast<Value>(stored);
        }
    }
    if constexpr (std::is_floating_point_v<Value> && std::is_integral_v<Stored>) {
        for (float& whole : run.shape.normalized ? std::span{values} : std::span<float>{}) {
            whole = std::max(whole / static_cast<float>(std::numeric_limits<Stored>::max()), -1.0F);
        }
    }
    return values;
}

template <class Value>
std::vector<Value> unpack(const Run& run) {
    switch (run.shape.component) {
    case Component::u8: return unpack_as<Value, std::uint8_t>(run);
    case Component::u16: return unpack_as<Value, std::uint16_t>(run);
    case Component::u32: return unpack_as<Value, std::uint32_t>(run);
    default: break;
    }
    if constexpr (std::is_floating_point_v<Value>) {
        return run.shape.component == Component::i8    ? unpack_as<Value, std::int8_t>(run)
               : run.shape.component == Component::i16 ? unpack_as<Value, std::int16_t>(run)
                                                       : unpack_as<Value, float>(run);
    }
    fail("indices or joints are not stored as unsigned integers");
}

struct Sparse {
    std::vector<std::uint32_t> places;
    Run values;
};

Sparse locate_sparse(const Document& document, const Json& sparse, Shape shape) {
    const std::size_t whole_count = std::exchange(shape.count, sparse.at("count"));
    if (shape.count == 0 || shape.count > whole_count) {
        fail("a sparse accessor replaces no element, or more than it has");
    }
    const Json& indices = sparse.at("indices");
    auto places = unpack<std::uint32_t>(locate(document, indices, {indices.at("componentType"), shape.count}));
    if (std::ranges::max(places) >= whole_count) {
        fail("a sparse accessor has an index out of range");
    }
    return {std::move(places), locate(document, sparse.at("values"), shape)};
}

template <class Value>
std::vector<Value> read_as(const Document& document, std::size_t accessor) {
    const Json& source = document.json.at("accessors").at(accessor);
    const Shape shape = shape_of(source);
    std::vector<Value> values = source.contains("bufferView") ? unpack<Value>(locate(document, source, shape))
                                                              : std::vector<Value>(shape.count * shape.width);
    if (source.contains("sparse")) {
        const Sparse sparse = locate_sparse(document, source["sparse"], shape);
        const std::vector<Value> changes = unpack<Value>(sparse.values);
        for (std::size_t i = 0; i < sparse.places.size(); ++i) {
            std::copy_n(&changes[i * shape.width], shape.width, &values[sparse.places[i] * shape.width]);
        }
    }
    return values;
}

} // namespace

std::vector<float> Document::read(std::size_t accessor) const {
    return read_as<float>(*this, accessor);
}

std::vector<std::uint32_t> Document::read_integers(std::size_t accessor) const {
    return read_as<std::uint32_t>(*this, accessor);
}

void Document::check_accessor(std::size_t accessor) const {
    const Json& source = json.at("accessors").at(accessor);
    const Shape shape = shape_of(source);
    if (source.contains("bufferView")) {
        locate(*this, source, shape);
    }
    if (source.contains("sparse")) {
        locate_sparse(*this, source["sparse"], shape);
    }
}

Json Document::store(std::span<const std::byte> bytes, Component component, std::string_view type, Usage usage) {
    return {{"bufferView", add_view(bytes, usage)},
            {"componentType", component},
            {"type", type},
            {"count", bytes.size() / size_of(component) / components_in(type)}};
}

Json Document::store(std::span<const float> values, std::string_view type, Usage usage) {
    Json accessor = store(std::as_bytes(values), Component::f32, type, usage);
    const std::size_t width = components_in(type);
    if (width == 1 || width == 3) {
        std::vector<float> least(width, std::numeric_limits<float>::max());
        std::vector<float> most(width, std::numeric_limits<float>::lowest());
        for (std::size_t first = 0; first < values.size(); first += width) {
            for (std::size_t part = 0; part < width; ++part) {
                least[part] = std::min(least[part], values[first + part]);
                most[part] = std::max(most[part], values[first + part]);
            }
        }
        accessor["min"] = least;
        accessor["max"] = most;
    }
    return accessor;
}

std::size_t components_in(std::string_view type) {
    constexpr std::array<std::pair<std::string_view, std::size_t>, 7> widths{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT2", 4}, {"MAT3", 9}, {"MAT4", 16}}};
    for (const auto& [name, width] : widths) {
        if (name == type) {
            return width;
        }
    }
    fail("an accessor has an unknown type");
}

std::size_t size_of(Component component) {
    switch (component) {
    case Component::i8:
    case Component::u8: return 1;
    case Component::i16:
    case Component::u16: return 2;
    case Component::u32:
    case Component::f32: return 4;
    }
    fail("an accessor has the unknown component type {}", std::to_underlying(component));
}

} // namespace handscope::gltf
