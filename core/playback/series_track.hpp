#pragma once

#include "core/playback/track.hpp"

namespace handscope {

/// The plotted quantity of one joint, if the user has chosen one.
class SeriesTrack final : public Track {
public:
    bool configure(const TrackSettings& settings) override {
        return std::exchange(plotted_, settings.plotted) != settings.plotted;
    }

    std::optional<ScanTask> restart() override {
        series_ = plotted_.transform([](const JointQuantity& what) { return JointSeries{what}; });
        const auto next_part = [](const JointSeries& part) {
            return JointSeries{.what = part.what, .latest = part.latest};
        };
        return series_.transform([&](JointSeries& whole) { return appending_task(whole, whole, next_part); });
    }

    void add(const Frame& frame) override {
        if (series_) {
            series_->add(frame);
        }
    }

    void drop_before(Time time) override {
        if (series_) {
            series_->drop_before(time);
        }
    }

    const std::optional<JointSeries>& series() const { return series_; }

private:
    std::optional<JointQuantity> plotted_;
    std::optional<JointSeries> series_;
};

} // namespace handscope
