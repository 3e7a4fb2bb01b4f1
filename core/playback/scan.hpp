#pragma once

#include "core/base/guarded.hpp"
#include "core/hand/source.hpp"
#include "core/recording/recording.hpp"

#include <thread>

namespace handscope {

/// Hands a part of a scan's results to their owner. It runs on the owner's thread.
using Delivery = std::function<void()>;

/// One analysis' share of a scan. Both functions run on the scan's thread.
struct ScanTask {
    FrameSink add;
    /// Called after each batch of frames.
    std::function<Delivery(const FrameReader& reader, bool is_last)> collect;
};

/// One pass over a recording on a thread of its own, whose results arrive bit by bit. Destroying it stops it.
class Scan {
public:
    Scan(std::shared_ptr<const Recording> recording, std::vector<ScanTask> tasks);

    /// Makes the deliveries that are waiting. Throws what the scan threw.
    void poll();
    bool is_done() const { return is_done_; }
    double progress() const { return progress_; }

private:
    void run(const std::stop_token& stop, FrameReader& reader, std::span<const ScanTask> tasks);
    void post(Delivery delivery);

    Guarded<std::vector<Delivery>> waiting_;
    bool is_done_ = false;
    double progress_ = 0;
    std::jthread thread_;
};

} // namespace handscope
