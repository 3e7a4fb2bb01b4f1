#pragma once

#include "core/recording/json_cursor.hpp"

namespace handscope::logs {

/// A value that is reached from the top of a JSON file through named members alone.
struct JsonMember {
    /// Its names, with dots between them.
    std::string path;
    std::uintmax_t offset = 0;
    /// Of a list: an array, or an object whose keys are frame numbers or times.
    std::size_t elements = 0;
    /// How many numbers, texts and the like it holds.
    std::size_t leaves = 0;
};

/// Where a JSON file keeps its frames.
struct JsonOutline {
    /// Lists with one element for each row. Empty if the file is one still frame, or has one frame a line.
    std::vector<JsonMember> series;
    /// Whether the series are one for each hand, to be read one after another and not side by side.
    bool is_by_hand = false;
    /// Small values that hold for every row, such as a rate.
    std::vector<JsonMember> constants;
};

JsonOutline outline_of(const std::shared_ptr<JsonFile>& file);

} // namespace handscope::logs
