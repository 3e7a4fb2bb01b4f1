#include "tests/fuzz/json_mutator.hpp"

#include <nlohmann/json.hpp>

#include <bit>
#include <cstring>
#include <random>

namespace handscope::fuzz {

namespace {

using Json = nlohmann::json;
using Random = std::mt19937;

constexpr std::size_t glb_header = 20;

/// Walks down at random, so that a short list is hit as often as a long one.
Json& pick(Json& value, Random& random, bool is_root = true) {
    if (!value.is_structured() || value.empty() || (!is_root && random() % 6 == 0)) {
        return value;
    }
    return pick(*std::next(value.begin(), static_cast<std::ptrdiff_t>(random() % value.size())), random, false);
}

Json awkward_value(Random& random) {
    static const Json values = Json::parse(R"([null, true, "", "0", [], {}, [[]], [0], 0, 1, -1, 0.5, 255, 256, 65535,
        65536, 19999999, 2147483648, 4294967295, 4294967296, 9223372036854775807, 18446744073709551615, 1e-40, 1e-20,
        1e20, 3e38, -3e38, 1e300, 5120, 5121, 5122, 5123, 5125, 5126, "SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"])");
    return values[random() % values.size()];
}

void mutate(Json& root, Random& random) {
    Json other = pick(root, random);
    Json& value = pick(root, random);
    const auto choice = random() % 8;
    if (value.is_number_integer() && choice < 5) {
        value = choice < 3 ? random() % 40 : value.get<std::uint64_t>() + random() % 9 - 4;
    } else if (value.is_number() && choice < 5) {
        value = value.get<double>() * std::array{-1.0, 0.0, 1.5, 1e-3, 100.0}[choice];
    } else if (value.is_structured() && !value.empty() && choice < 6) {
        const auto member = std::next(value.begin(), static_cast<std::ptrdiff_t>(random() % value.size()));
        if (choice < 2) {
            value.erase(member);
        } else if (choice < 4) {
            std::swap(*member, value.front());
        } else if (value.is_array()) {
            value.push_back(Json(*member));
        } else if (other.is_object()) {
            value.update(other);
        }
    } else {
        value = choice == 7 ? std::move(other) : awkward_value(random);
    }
}

std::string word(std::size_t value) {
    return {std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value)).data(), 4};
}

} // namespace

std::optional<std::string> mutate_json(std::string_view content, unsigned seed) {
    const bool is_glb = content.starts_with("glTF") && content.size() > glb_header;
    std::uint32_t length = 0;
    if (is_glb) {
        std::memcpy(&length, &content[12], sizeof length);
    }
    const std::string_view source = is_glb ? content.substr(glb_header, length) : content;
    Json json = source.contains("[[[[[[[[") ? Json{} : Json::parse(source, nullptr, false);
    if (!json.is_structured()) {
        return std::nullopt;
    }
    Random random{seed};
    for (auto changes = 1 + random() % 3; changes > 0; --changes) {
        mutate(json, random);
    }
    std::string text = json.dump();
    if (!is_glb) {
        return text;
    }
    text.resize((text.size() + 3) / 4 * 4, ' ');
    const std::string rest{content.substr(glb_header + source.size())};
    return "glTF" + word(2) + word(glb_header + text.size() + rest.size()) + word(text.size()) + "JSON" + text + rest;
}

} // namespace handscope::fuzz
