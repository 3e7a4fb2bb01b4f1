#pragma once

#include "core/base/guarded.hpp"
#include "core/hand/source.hpp"
#include "core/recording/recording.hpp"

#include <thread>

namespace handscope {

/// One pass over a recording on a thread of its own, whose results arrive bit by bit. Destroying it stops it.
class Scan {
public:
    /// Runs on the thread that calls poll().
    using Delivery = std::function<void()>;
    /// Runs on the scan's thread after each batch of frames.
    using Collect = std::function<Delivery(const FrameReader& reader, bool is_last)>;

    Scan(std::shared_ptr<const Recording> recording, FrameSink add, Collect collect);

    /// Makes the deliveries that are waiting. Throws what the scan threw.
    void poll();
    bool is_done() const { return is_done_; }
    double progress() const { return progress_; }

private:
    void run(const std::stop_token& stop, FrameReader& reader, const FrameSink& add, const Collect& collect);
    void post(Delivery delivery);

    Guarded<std::vector<Delivery>> waiting_;
    bool is_done_ = false;
    double progress_ = 0;
    std::jthread thread_;
};

} // namespace handscope
