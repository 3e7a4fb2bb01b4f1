#include "core/logs/array_header.hpp"

#include "core/base/json.hpp"
#include "core/base/json_parse.hpp"
#include "core/base/text.hpp"
#include "core/logs/table.hpp"

#include <glm/gtc/packing.hpp>

#include <array>
#include <bit>
#include <charconv>
#include <cstring>

namespace handscope::logs {

namespace {

using Json = nlohmann::json;

constexpr std::size_t longest_header = std::size_t{1} << 18U;
constexpr std::uintmax_t most_elements = std::uintmax_t{1} << 44U;
constexpr std::size_t largest_value_size = 4096;

/// The header is a Python dictionary, which differs from JSON only in its brackets, quotes and commas.
std::string as_json(std::string_view python) {
    std::string json;
    for (bool is_quoted = false; const char c : python) {
        is_quoted = is_quoted != (c == '\'');
        if (is_quoted || c == '\'') {
            json += c == '\'' ? '"' : c;
        } else if (c == ')' || c == '}' || c == ']') {
            json.resize(json.size() - (json.ends_with(',') ? 1 : 0));
            json += c == '}' ? '}' : ']';
        } else if (c > ' ' && c != 'L') {
            json += c == '(' ? '[' : c == 'T' ? 't' : c == 'F' ? 'f' : c;
        }
    }
    return json;
}

std::vector<std::size_t> read_shape(const Json& json, std::uintmax_t& elements) {
    std::vector<std::size_t> shape;
    for (const Json& extent : json) {
        if (!extent.is_number_unsigned() || extent > most_elements / std::max<std::uintmax_t>(elements, 1) ||
            shape.size() == 8) {
            fail("its shape is no shape that hands could have");
        }
        elements *= shape.emplace_back(extent.get<std::size_t>());
    }
    return shape;
}

void add_values(const Json& type, const std::string& name, ArrayHeader& header) {
    if (type.is_array()) {
        for (const Json& field : type) {
            std::uintmax_t count = 1;
            const auto shape = read_shape(field.size() > 2 ? field[2] : Json::array(), count);
            const std::size_t before = header.values.size();
            for (std::size_t index = 0; index < count && (index == 0 || header.values.size() > before); ++index) {
                add_values(field.at(1), name + '.' + field.at(0).get<std::string>() + index_name(shape, index), header);
            }
        }
        return;
    }
    const auto& code = type.get_ref<const std::string&>();
    if (code.starts_with("|O")) {
        header.is_pickled = true;
        return;
    }
    std::size_t size = 0;
    if (code.size() < 3 || std::from_chars(code.data() + 2, code.data() + code.size(), size).ec != std::errc{} ||
        size > largest_value_size || header.values.size() == most_columns) {
        fail("the type '{}' is not one that Handscope reads, or there are too many fields",
             printable(code.substr(0, 40)));
    }
    ArrayValue value{name, header.element_size, code[1], code[1] == 'U' ? 4 * size : size, code[0] == '>'};
    if (value.is_number() && !(std::has_single_bit(size) && size <= 8 && (value.kind != 'f' || size > 1))) {
        value.kind = 'V';
    }
    header.element_size += value.size;
    header.values.push_back(std::move(value));
}

template <class Bits>
Bits load(const char* at, bool is_big_endian) {
    Bits bits = 0;
    std::memcpy(&bits, at, sizeof bits);
    return is_big_endian == (std::endian::native == std::endian::big) ? bits : std::byteswap(bits);
}

} // namespace

double ArrayValue::number(const char* element) const {
    const char* const at = element + offset;
    const std::uint64_t bits = size == 8   ? load<std::uint64_t>(at, is_big_endian)
                               : size == 4 ? load<std::uint32_t>(at, is_big_endian)
                               : size == 2 ? load<std::uint16_t>(at, is_big_endian)
                                           : static_cast<unsigned char>(*at);
    if (kind == 'f') {
        return size == 8   ? std::bit_cast<double>(bits)
               : size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                           : glm::unpackHalf1x16(static_cast<std::uint16_t>(bits));
    }
    const std::size_t spare = 64 - 8 * size;
    return kind == 'i' ? static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare)
                       : static_cast<double>(bits);
}

std::string ArrayValue::text(const char* element) const {
    std::string letters;
    for (std::size_t at = offset; (kind == 'U' || kind == 'S') && at < offset + size; at += kind == 'U' ? 4 : 1) {
        const std::uint32_t code =
            kind == 'U' ? load<std::uint32_t>(element + at, is_big_endian) : static_cast<unsigned char>(element[at]);
        if (code == 0) {
            break;
        }
        letters += code < 0x80 ? static_cast<char>(code) : '?';
    }
    return letters;
}

std::string index_name(std::span<const std::size_t> shape, std::size_t element) {
    std::string name;
    for (auto extent = shape.rbegin(); extent != shape.rend(); element /= *extent++) {
        name.insert(0, fmt::format(".{}", element % *extent));
    }
    return name;
}

ArrayHeader read_array_header(ArrayBytes& bytes) try {
    std::array<char, 12> start{};
    bytes.read(0, start);
    const bool is_first_version = start[6] == 1;
    const std::size_t length =
        is_first_version ? load<std::uint16_t>(&start[8], false) : load<std::uint32_t>(&start[8], false);
    if (!std::string_view{start}.starts_with("\x93NUMPY") || length > longest_header) {
        fail("an array has no NumPy header, or one of over {} KiB", longest_header >> 10U);
    }
    std::string text(length, ' ');
    ArrayHeader header{.data_offset = is_first_version ? 10U : 12U};
    bytes.read(header.data_offset, text);
    header.data_offset += length;
    const auto json = parse_json<Json>(as_json(text), 12);
    header.shape = read_shape(json.at("shape"), header.elements);
    header.is_fortran_order = json.at("fortran_order").get<bool>();
    add_values(json.at("descr"), "", header);
    return header;
} catch (const Json::exception& error) {
    fail("an array's header is malformed: {}", json_error_text(error));
}

} // namespace handscope::logs
