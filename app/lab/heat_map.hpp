#pragma once

#include "core/tuning/sweep.hpp"

namespace handscope {

/// An ErrorMap as few enough rectangles to draw in every frame.
struct HeatMap {
    static constexpr std::size_t most_shades = 6;

    /// Cells of one shade, from `first` to `last` in both directions.
    struct Patch {
        Cell first;
        Cell last;
        std::size_t shade = 0;
    };

    /// The most errors that each shade stands for. The first is the fewest on the map.
    std::vector<int> limits;
    std::vector<Patch> patches;

    explicit HeatMap(const ErrorMap& map);
};

} // namespace handscope
