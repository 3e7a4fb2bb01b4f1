#include "core/recording/history.hpp"

#include <algorithm>

namespace handscope {

namespace {

constexpr std::size_t chunk_frames = 96;
/// Two minutes at 500 Hz, which bounds the memory that a faster source can take.
constexpr std::size_t most_chunks = 625;

class Snapshot final : public Recording {
public:
    Snapshot(std::vector<std::shared_ptr<Chunk>> chunks, Details details)
        : chunks_{std::move(chunks)}, details_{std::move(details)} {
        // The history goes on filling its last chunk.
        chunks_.back() = std::make_shared<Chunk>(*chunks_.back());
    }

    const Details& details() const override { return details_; }
    Time start() const override { return chunks_.front()->front().time; }
    Time end() const override { return chunks_.back()->back().time; }
    std::size_t chunk_count() const override { return chunks_.size(); }
    void read(std::size_t chunk, Chunk& frames) const override { frames = *chunks_[chunk]; }

    std::size_t chunk_at(Time time) const override {
        const auto later =
            std::ranges::upper_bound(chunks_, time, {}, [](const auto& chunk) { return chunk->front().time; });
        return std::max<std::ptrdiff_t>(later - chunks_.begin(), 1) - 1;
    }

private:
    std::vector<std::shared_ptr<Chunk>> chunks_;
    Details details_;
};

} // namespace

void History::add(const Frame& frame) {
    if (chunks_.empty() || chunks_.back()->size() == chunk_frames) {
        std::shared_ptr<Chunk> fresh;
        while (chunks_.size() >= most_chunks || (chunks_.size() > 1 && frame.time - chunks_[1]->front().time >= span)) {
            fresh = start() > shared_until_ ? chunks_.front() : nullptr;
            chunks_.erase(chunks_.begin());
        }
        chunks_.push_back(fresh ? fresh : std::make_shared<Chunk>());
        chunks_.back()->clear();
        chunks_.back()->reserve(chunk_frames);
    }
    chunks_.back()->push_back(frame);
}

std::shared_ptr<const Recording> History::snapshot(Details details) const {
    shared_until_ = end();
    return std::make_shared<Snapshot>(chunks_, std::move(details));
}

} // namespace handscope
