#pragma once

#include "core/recording/recording.hpp"

namespace handscope {

/// The last two minutes of a source, so that a fault can be saved after it has happened.
class History {
public:
    static constexpr Time span = std::chrono::minutes{2};

    /// Time must not go back. Once two minutes have passed, a frame allocates nothing.
    void add(const Frame& frame);

    bool empty() const { return chunks_.empty(); }
    /// The next three must not be called while it is empty.
    Time start() const { return chunks_.front()->front().time; }
    Time end() const { return chunks_.back()->back().time; }
    /// The frames so far, on their own clock. It shares their memory, and later frames do not change it.
    std::shared_ptr<const Recording> snapshot(Details details) const;

private:
    std::vector<std::shared_ptr<Chunk>> chunks_;
    /// Chunks that start up to here may be in a snapshot, on any thread.
    mutable Time shared_until_ = Time::min();
};

} // namespace handscope
