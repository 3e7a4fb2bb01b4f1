#pragma once

#include "core/pinch/settings.hpp"
#include "core/playback/joint_series.hpp"
#include "core/playback/scan.hpp"

namespace handscope {

/// The user's choices that tracks depend on.
struct TrackSettings {
    PerSide<PinchSettings> pinch;
    std::optional<JointQuantity> plotted;

    bool operator==(const TrackSettings&) const = default;
};

/// An analysis over frames. It gets them either from a scan of a recording, or one by one from a feed.
class Track {
public:
    Track() = default;
    Track(const Track&) = delete;
    Track& operator=(const Track&) = delete;
    virtual ~Track() = default;

    /// Returns whether it needs restart() and all frames again.
    virtual bool configure(const TrackSettings& /*settings*/) { return false; }
    /// Empties the track, and returns the task that fills it, if it needs frames.
    virtual std::optional<ScanTask> restart() = 0;

    virtual void add(const Frame& frame) = 0;
    virtual void drop_before(Time /*time*/) {}
    /// Does the work that can wait until the track is looked at.
    virtual void refresh() {}
};

/// A task that fills parts, and appends each to `whole`. The first is `empty`, and `next_part` makes each later one
/// from the one before it.
template <class Part>
ScanTask appending_task(const Part& empty, Part& whole, const auto& next_part) {
    const auto part = std::make_shared<Part>(empty);
    return {[part](const Frame& frame) { part->add(frame); },
            [part, next_part, &whole](const FrameReader& /*reader*/, bool /*is_last*/) {
                return [later = std::make_shared<Part>(std::exchange(*part, next_part(*part))), &whole] {
                    whole.append(*later);
                };
            }};
}

template <class Part>
ScanTask appending_task(const Part& empty, Part& whole) {
    return appending_task(empty, whole, [empty](const Part& /*part*/) { return empty; });
}

} // namespace handscope
