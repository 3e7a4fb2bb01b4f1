#pragma once

#include "app/ui/time_axis.hpp"

namespace handscope::ui {

/// Lays a range of values up a band.
struct ValueAxis {
    Band band;
    double least = 0;
    double most = 1;

    float y_of(double value) const {
        return band.bottom -
               band.height() * static_cast<float>(std::clamp((value - least) / (most - least), -1.0, 2.0));
    }
    double value_at(float y) const { return least + (most - least) * (band.bottom - y) / band.height(); }
    /// Numbers left of the time axis, and faint lines across it.
    void draw(const TimeAxis& time, std::string_view unit) const;
};

/// Any number of samples, boiled down to the extremes in each column of pixels, so that no spike is lost.
class Curve {
public:
    /// Does the work only if the axis or the revision has changed. What is not finite leaves a gap. `values` is
    /// empty, or has one for each time.
    template <class Values>
    void update(const TimeAxis& axis, std::span<const Time> times, const Values& values, std::int64_t revision);
    void draw(const ValueAxis& axis, const glm::vec3& color, float alpha, float weight) const;

    bool empty() const { return columns_.empty(); }
    float least() const { return least_; }
    float most() const { return most_; }

private:
    struct Column {
        float x;
        float first;
        float last;
        float least;
        float most;
        bool joins_previous;
    };

    TimeAxis axis_;
    std::int64_t revision_ = -1;
    const void* source_ = nullptr;
    std::vector<Column> columns_;
    float least_ = 0;
    float most_ = 0;
};

} // namespace handscope::ui
