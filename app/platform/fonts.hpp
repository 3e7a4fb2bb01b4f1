#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace handscope::platform {

struct FontFace {
    std::filesystem::path file;
    int index = 0;

    bool operator==(const FontFace&) const = default;
};

/// Installed fonts that between them draw as much of the text as the system can.
std::vector<FontFace> fonts_for(const std::string& text);

} // namespace handscope::platform
