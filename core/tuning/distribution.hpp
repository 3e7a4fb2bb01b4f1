#pragma once

#include "core/tuning/grid.hpp"
#include "core/tuning/score.hpp"

namespace handscope {

/// How many frames lie at each distance, inside the labels and outside them.
struct Histogram {
    /// The bins' centres, about a millimetre apart. Distances beyond them count in the outermost.
    Grid bins;
    std::vector<int> closed;
    std::vector<int> open;

    explicit Histogram(Metric metric);
    void add(const PinchTrace& trace, Side side, std::span<const Label> labels);
};

/// The pinches that a hand's distances suggest: its stays in the lowest cluster, if that is low enough
/// to be fingers that touch. They are a guess, since a near miss or a fist can form that cluster too.
std::vector<Label> infer_labels(const PinchTrace& trace, Side side);

} // namespace handscope
