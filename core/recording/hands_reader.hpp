#pragma once

#include "core/recording/chunk_codec.hpp"
#include "core/recording/hands_format.hpp"

#include <mutex>

namespace handscope {

/// The recording in an open .hands database.
class HandsReader final : public Recording {
public:
    /// Throws an Error that starts with `name` unless the database is a recording of a version that we know.
    HandsReader(std::shared_ptr<SQLite::Database> database, const std::string& name);

    const Details& details() const override { return details_; }
    Time start() const override { return {}; }
    Time end() const override { return end_; }
    std::size_t chunk_count() const override { return chunk_count_; }
    std::size_t chunk_at(Time time) const override;
    void read(std::size_t chunk, Chunk& frames) const override;

private:
    void check_format(const std::string& name) const;
    void read_details();
    void find_end(const std::string& name);
    /// From a chunk's row alone. Empty if the row is missing or damaged.
    std::optional<std::pair<Time, Time>> span_of(std::size_t chunk) const;

    std::shared_ptr<SQLite::Database> database_;
    Details details_;
    std::size_t chunk_count_ = 0;
    Time end_{};
    mutable std::mutex mutex_;
    mutable ChunkCodec codec_;
};

} // namespace handscope
