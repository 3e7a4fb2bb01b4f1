#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

namespace handscope {

/// One value for each enumerator of Key, indexed by Key alone.
template <class Key, class Value, std::size_t Size>
struct EnumArray {
    std::array<Value, Size> values{};

    constexpr Value& operator[](Key key) { return values[std::to_underlying(key)]; }
    constexpr const Value& operator[](Key key) const { return values[std::to_underlying(key)]; }
    constexpr auto begin() { return values.begin(); }
    constexpr auto end() { return values.end(); }
    constexpr auto begin() const { return values.begin(); }
    constexpr auto end() const { return values.end(); }
    bool operator==(const EnumArray&) const = default;
};

template <class Key, std::size_t Size>
consteval std::array<Key, Size> enumerators() {
    std::array<Key, Size> keys{};
    for (std::size_t i = 0; i < Size; ++i) {
        keys[i] = static_cast<Key>(i);
    }
    return keys;
}

/// The spellings of an enumeration in files, options and JSON.
template <class Key, std::size_t Size>
using EnumNames = EnumArray<Key, std::string_view, Size>;

template <class Key, std::size_t Size>
constexpr std::optional<Key> find_named(const EnumNames<Key, Size>& names, std::string_view name) {
    for (const Key key : enumerators<Key, Size>()) {
        if (names[key] == name) {
            return key;
        }
    }
    return std::nullopt;
}

} // namespace handscope
