#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <source_location>
#include <string_view>
#include <utility>

namespace handscope {

/// In a function's name, compilers spell an enumerator by its name, and any other value as a cast such as "(Side)2".
template <auto Value>
consteval bool is_enumerator() {
    const std::string_view name = std::source_location::current().function_name();
    for (std::size_t at = 1; at < name.size(); ++at) {
        if (name[at - 1] == ')' && name[at] >= '0' && name[at] <= '9') {
            return false;
        }
    }
    return true;
}

/// For an enumeration that is numbered from zero with no gap.
template <class Key, std::size_t Known = 0>
consteval std::size_t count_enumerators() {
    if constexpr (is_enumerator<static_cast<Key>(Known)>()) {
        return count_enumerators<Key, Known + 1>();
    } else {
        return Known;
    }
}

template <class Key>
inline constexpr std::size_t enum_size = count_enumerators<Key>();

/// One value for each enumerator of Key, indexed by Key alone.
template <class Key, class Value>
struct EnumArray {
    std::array<Value, enum_size<Key>> values{};

    constexpr Value& operator[](Key key) { return values[std::to_underlying(key)]; }
    constexpr const Value& operator[](Key key) const { return values[std::to_underlying(key)]; }
    constexpr auto begin() { return values.begin(); }
    constexpr auto end() { return values.end(); }
    constexpr auto begin() const { return values.begin(); }
    constexpr auto end() const { return values.end(); }
    bool operator==(const EnumArray&) const = default;
};

template <class Key>
consteval std::array<Key, enum_size<Key>> enumerators() {
    std::array<Key, enum_size<Key>> keys{};
    for (std::size_t i = 0; i < keys.size(); ++i) {
        keys[i] = static_cast<Key>(i);
    }
    return keys;
}

/// The spellings of an enumeration in files, options and JSON.
template <class Key>
using EnumNames = EnumArray<Key, std::string_view>;

template <class Key>
constexpr std::optional<Key> find_named(const EnumNames<Key>& names, std::string_view name) {
    for (const Key key : enumerators<Key>()) {
        if (names[key] == name) {
            return key;
        }
    }
    return std::nullopt;
}

} // namespace handscope
