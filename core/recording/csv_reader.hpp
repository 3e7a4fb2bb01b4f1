#pragma once

#include "core/hand/frame.hpp"
#include "core/recording/csv_table.hpp"

namespace handscope {

/// Streams the frames of a CSV recording, timed from its first frame.
/// Bad input throws an Error that names the file, the line and the cause.
class CsvReader {
public:
    explicit CsvReader(const std::filesystem::path& path);

    /// False after the last frame, leaving `frame` as it was.
    bool next(Frame& frame);
    double progress() const { return table_.progress(); }

private:
    bool next_row();

    CsvTable table_;
    bool has_row_ = false;
    std::string time_text_;
    Time row_time_{};
    Time first_time_{};
};

} // namespace handscope
