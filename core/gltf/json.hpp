#pragma once

#include "core/base/error.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <span>

namespace handscope::gltf {

template <class Value, class = void>
struct CheckedConversion : nlohmann::adl_serializer<Value> {};

/// The library casts blindly, which is undefined for a number that does not fit.
template <class Value>
    requires(std::is_enum_v<Value> || (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>))
struct CheckedConversion<Value, void> : nlohmann::adl_serializer<Value> {
    static void from_json(const auto& json, Value& value) {
        using Limits =
            std::numeric_limits<typename std::conditional_t<std::is_enum_v<Value>, std::underlying_type<Value>,
                                                            std::type_identity<Value>>::type>;
        // Doubles hold every whole number up to here.
        constexpr double most = std::min<double>(Limits::max(), Limits::is_integer ? 0x1p53 : HUGE_VAL);
        double number = 0;
        nlohmann::from_json(json, number);
        if (!(number >= Limits::lowest() && number <= most) || (Limits::is_integer && number != std::floor(number))) {
            fail("malformed glTF: the number {} is out of range where it stands", number);
        }
        value = static_cast<Value>(static_cast<decltype(Limits::max())>(number));
    }
};

using Json = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t, std::uint64_t, double,
                                  std::allocator, CheckedConversion>;

/// The elements of an optional array member, or none.
std::span<Json> elements(Json& object, const char* key);
std::span<const Json> elements(const Json& object, const char* key);
/// The member at a JSON pointer such as "/extensions/VRM", or null.
Json* find(Json& object, const char* pointer);
const Json* find(const Json& object, const char* pointer);

void keep_only(Json& object, std::initializer_list<std::string_view> keys);
void forget_extension(Json& json, std::string_view name);
/// Removes an extension from a glTF object and returns it.
std::optional<Json> take_extension(Json& object, const char* name);

} // namespace handscope::gltf
