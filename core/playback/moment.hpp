#pragma once

#include "core/playback/tracks.hpp"

namespace handscope {

/// The few frames that leave a retargeter as playing every frame up to the cursor would, in order. The last is the
/// cursor's own. With `runs`, which must reach the cursor, no other frame has to be decoded.
std::vector<Frame> frames_to_replay(const Cursor& cursor, std::span<const Side> sides,
                                    const PerSide<PoseRuns>* runs = nullptr);

/// The state at one time of a recording, as if it had been played from its start.
struct Moment {
    std::vector<Frame> frames;
    /// Empty while the recording has not been read that far. `frames` then has only the one frame.
    std::optional<PerSide<PinchDetector>> detectors;
    /// The one just before the frame that is shown, for velocities.
    std::optional<Frame> frame_before;
};
Moment moment_at(const Cursor& cursor, Tracks& tracks);

} // namespace handscope
