#pragma once

#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace handscope {

/// ASCII letters only, so UTF-8 passes through whole.
inline std::string lower_case(std::string_view text) {
    std::string lower{text};
    std::ranges::transform(lower, lower.begin(),
                           [](char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; });
    return lower;
}

/// Users' text for one line of a terminal or label: control characters become '?'.
inline std::string printable(std::string_view text) {
    std::string line{text};
    std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return line;
}

/// "a, b, c and 4 more".
inline std::string first_few(const std::vector<std::string>& items) {
    constexpr std::size_t shown = 3;
    const std::string text = fmt::format("{}", fmt::join(std::span{items}.first(std::min(shown, items.size())), ", "));
    return items.size() > shown ? fmt::format("{} and {} more", text, items.size() - shown) : text;
}

} // namespace handscope
