#pragma once

#include "core/hand/frame.hpp"

#include <functional>

namespace handscope {

using FrameSink = std::function<void(const Frame&)>;

/// Live, simulated and replayed hands all arrive through this.
class HandSource {
public:
    HandSource() = default;
    HandSource(const HandSource&) = delete;
    HandSource& operator=(const HandSource&) = delete;
    virtual ~HandSource() = default;

    /// Hands over, in order, every frame that became due in the `elapsed` since the last call.
    /// Never blocks.
    virtual void advance(Time elapsed, const FrameSink& sink) = 0;
};

} // namespace handscope
