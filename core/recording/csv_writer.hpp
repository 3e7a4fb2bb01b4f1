#pragma once

#include "core/base/files.hpp"
#include "core/recording/chunk_writer.hpp"

namespace handscope {

/// Writes everything that a frame holds, stale values included. The file appears on finish().
class CsvWriter final : public ChunkWriter {
public:
    CsvWriter(const std::filesystem::path& path, Overwrite overwrite);

    void write(std::span<const Chunk> chunks, const Details* details) override;
    void finish() override;

private:
    void write(const Frame& frame);

    AtomicFile file_;
    Details details_;
    std::string text_;
};

} // namespace handscope
