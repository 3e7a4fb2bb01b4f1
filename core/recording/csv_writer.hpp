#pragma once

#include "core/base/files.hpp"
#include "core/hand/frame.hpp"

namespace handscope {

/// Writes everything that a frame holds, stale values included, timed from the first frame.
/// The file appears on commit().
class CsvWriter {
public:
    CsvWriter(const std::filesystem::path& path, Overwrite overwrite);

    /// Frames must come in order of time.
    void write(const Frame& frame);
    void commit() { file_.commit(); }

private:
    AtomicFile file_;
    std::optional<Time> first_time_;
    std::string text_;
};

} // namespace handscope
