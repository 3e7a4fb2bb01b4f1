#pragma once

#include "core/tuning/grid.hpp"
#include "core/tuning/score.hpp"

namespace handscope {

/// The mistakes that each pair of thresholds makes.
class ErrorMap {
public:
    explicit ErrorMap(const Grid& grid) : grid_{grid}, cells_(static_cast<std::size_t>(grid.size) * grid.size) {}

    const Grid& grid() const { return grid_; }
    Thresholds thresholds(Cell cell) const { return {grid_.value(cell.enter), grid_.value(cell.release)}; }
    const MistakeCounts& operator[](Cell cell) const { return cells_[cell.release * grid_.size + cell.enter]; }
    MistakeCounts& operator[](Cell cell) { return cells_[cell.release * grid_.size + cell.enter]; }

    ErrorMap& operator+=(const ErrorMap& more);
    ErrorMap& operator-=(const ErrorMap& less);

private:
    Grid grid_;
    std::vector<MistakeCounts> cells_;
};

/// Finds what score() would count for every pair on a grid, in one pass over the frames.
class Sweep {
public:
    /// Which fold a window's mistakes go to.
    using FoldOf = std::function<std::size_t(std::size_t window)>;

    /// Of `settings`, only rearm and the delays matter.
    Sweep(const Grid& grid, const PinchSettings& settings, std::size_t folds = 1);

    void add(const PinchTrace& trace, Side side, std::span<const Label> labels, const FoldOf& fold_of = {});
    /// One map a fold.
    std::vector<ErrorMap> finish() &&;

private:
    PinchSettings settings_;
    /// Each cell holds its difference from the cell with the next lower enter level.
    std::vector<ErrorMap> differences_;
};

} // namespace handscope
