#pragma once

#include "core/hand/source.hpp"

#include <vector>

namespace handscope::xr {

/// Frames on their way to a consumer. All its room is set aside at the start, so nothing allocates later.
class FrameQueue {
public:
    /// About half a minute.
    static constexpr std::size_t capacity = 3000;

    FrameQueue() { frames_.reserve(capacity); }

    /// False if the oldest frame had to make room.
    bool push(const Frame& frame) {
        if (frames_.size() < capacity) {
            frames_.push_back(frame);
            return true;
        }
        frames_[std::exchange(oldest_, (oldest_ + 1) % capacity)] = frame;
        return false;
    }

    /// Oldest first.
    void for_each(const FrameSink& sink) const {
        for (std::size_t place = 0; place < frames_.size(); ++place) {
            sink(frames_[(oldest_ + place) % capacity]);
        }
    }

    void clear() {
        frames_.clear();
        oldest_ = 0;
    }

private:
    std::vector<Frame> frames_;
    std::size_t oldest_ = 0;
};

} // namespace handscope::xr
