#pragma once

#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace handscope {

/// For a label or a message.
inline std::string name_of(const std::filesystem::path& path) {
    return printable(to_utf8(path.filename()));
}

} // namespace handscope
