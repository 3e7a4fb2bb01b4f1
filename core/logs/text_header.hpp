#pragma once

#include "core/recording/text_lines.hpp"

namespace handscope::logs {

/// How a delimited file is laid out, as its first lines show.
struct TextHeader {
    char separator = ',';
    /// Whether a separator inside brackets belongs to its cell, as in Unity's "(0.1, 0.2, 0.3)".
    bool groups_brackets = true;
    /// Numbers, where the file has no header.
    std::vector<std::string> names;
    /// How many lines stand above the first row.
    std::size_t lines = 0;
    /// The last of them, if it is a header.
    std::string line;
};

/// Throws an Error if the lines are no table.
TextHeader find_header(TextLines& lines);

/// Where the cell that starts at `at` ends.
const char* end_of_cell(const char* at, const char* end, const TextHeader& header);

/// With one space between the cells, and none around them.
std::string with_single_spaces(std::string_view line);

} // namespace handscope::logs
