#pragma once

#include "core/base/text.hpp"

#include <exception>

namespace handscope {

/// A JSON library error without its bracketed code, and cut to one readable line.
inline std::string json_error_text(const std::exception& error) {
    const std::string_view text = error.what();
    const std::size_t code_end = text.starts_with('[') ? text.find("] ") : std::string_view::npos;
    return printable(text.substr(code_end == std::string_view::npos ? 0 : code_end + 2, 200));
}

} // namespace handscope
