#pragma once

#include "core/recording/chunk_writer.hpp"
#include "core/recording/recorder.hpp"

namespace handscope {

/// Writes everything that a frame holds, stale values included.
class CsvWriter final : public ChunkWriter {
public:
    CsvWriter(const std::filesystem::path& path, Overwrite overwrite, Appear appear);

    void write(std::span<const Chunk> chunks, const Details* details) override;
    void finish() override;

private:
    void write(const Frame& frame);
    void append_details();
    void write_text();

    Appear appear_;
    AtomicFile file_;
    /// How much is safe in a file that has appeared.
    std::optional<Time> kept_;
    Details details_;
    bool has_new_details_ = false;
    std::string text_;
};

} // namespace handscope
