#pragma once

#include "core/pinch/settings.hpp"

#include <algorithm>

namespace handscope {

/// Evenly spaced thresholds, called levels and numbered from 0.
struct Grid {
    /// The value of level 0, as a number of steps.
    int first = 0;
    int size = 0;
    double steps_per_unit = 1;

    /// Dividing gives exactly the number that a user would type.
    constexpr double value(int level) const { return (first + level) / steps_per_unit; }
    constexpr double step() const { return 1 / steps_per_unit; }
    constexpr double least() const { return value(0); }
    constexpr double most() const { return value(size - 1); }

    int nearest(double distance) const {
        return static_cast<int>(std::clamp(distance * steps_per_unit - first + 0.5, 0.0, size - 0.5));
    }
    /// How many levels lie below `distance`, and how many at or below it.
    std::pair<int, int> rank(double distance) const {
        const int level = nearest(distance);
        return {level + (value(level) < distance ? 1 : 0), level + (value(level) <= distance ? 1 : 0)};
    }

    bool operator==(const Grid&) const = default;
};

/// What the tuner searches: 0 to 80 mm, -15 to 65 mm and 0 to 1, in steps of 0.25 mm or 0.0025.
inline constexpr EnumArray<Metric, Grid> search_grids{{{{0, 321, 4}, {-60, 321, 4}, {0, 401, 400}}}};

/// About what the metric reads for that many millimetres between the tips' centres.
constexpr double typical_distance(double millimetres, Metric metric) {
    const Grid& grid = search_grids[metric];
    return grid.least() + (grid.most() - grid.least()) * millimetres / search_grids[Metric::center].most();
}

/// The same for a difference between two distances.
constexpr double typical_length(double millimetres, Metric metric) {
    return typical_distance(millimetres, metric) - typical_distance(0, metric);
}

/// A pair of levels. It is a setting only with `enter` below `release`.
struct Cell {
    int enter = 0;
    int release = 0;
};

} // namespace handscope
