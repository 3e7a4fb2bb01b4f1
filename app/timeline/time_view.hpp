#pragma once

#include "core/playback/playhead.hpp"

namespace handscope::ui {

/// The stretch of time that the timeline has in view, in seconds.
class TimeView {
public:
    /// Keeps the view on what is under the timeline, and the position in view.
    void follow(const Playhead& playhead);
    void show(TimeSpan span);
    /// By a share of its length.
    void move(double share) { start_ += length_ * share; }
    /// The time at that share of the view's length stays in place.
    void zoom(double factor, double share);

    double start() const { return start_; }
    double length() const { return length_; }

private:
    double start_ = 0;
    double length_ = 10;
    int epoch_ = -1;
    Time followed_{};
};

} // namespace handscope::ui
