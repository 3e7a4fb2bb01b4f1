#include "core/tuning/choice.hpp"

#include <limits>

namespace handscope {

namespace {

void for_each_setting(const Grid& grid, const auto& visit) {
    for (int release = 1; release < grid.size; ++release) {
        for (int enter = 0; enter < release; ++enter) {
            visit(Cell{enter, release});
        }
    }
}

int errors_but_phantoms(const MistakeCounts& counts) {
    return counts.errors() - counts[MistakeKind::phantom];
}

/// The least `cost` of any setting, with the fewest misses that a setting of that cost makes.
std::pair<int, int> cheapest(const ErrorMap& map, const auto& cost) {
    std::pair least{std::numeric_limits<int>::max(), 0};
    for_each_setting(map.grid(),
                     [&](Cell cell) { least = std::min(least, {cost(map[cell]), map[cell][MistakeKind::miss]}); });
    return least;
}

/// For each cell, the steps to the nearest one that is not good enough or is no setting. A diagonal step counts as one.
class Clearance {
public:
    Clearance(const ErrorMap& map, const auto& is_good)
        : grid_{map.grid()}, size_{grid_.size}, steps_(static_cast<std::size_t>(size_ + 2) * (size_ + 2)) {
        for_each_setting(grid_, [&](Cell cell) { at(cell) = is_good(map[cell]) ? 1 + least_neighbour(cell, -1) : 0; });
        for (int release = size_ - 1; release > 0; --release) {
            for (int enter = release - 1; enter >= 0; --enter) {
                if (int& steps = at({enter, release}); steps > 1) {
                    steps = std::min(steps, 1 + least_neighbour({enter, release}, 1));
                }
            }
        }
    }

    /// The cells that have the `wanted` clearance, or else the most.
    std::vector<Cell> widest(int wanted) const {
        const int enough = std::min(std::ranges::max(steps_), wanted);
        std::vector<Cell> cells;
        for_each_setting(grid_, [&](Cell cell) {
            if ((*this)[cell] >= enough) {
                cells.push_back(cell);
            }
        });
        return cells;
    }

    /// How far one threshold alone can move either way, up to `limit`.
    int room(Cell cell, int Cell::* threshold, int limit) const {
        Cell lower = cell;
        Cell higher = cell;
        int steps = 0;
        for (; steps < limit; ++steps) {
            --(lower.*threshold);
            ++(higher.*threshold);
            if ((*this)[lower] == 0 || (*this)[higher] == 0) {
                break;
            }
        }
        return steps;
    }

    int operator[](Cell cell) const { return steps_[index_of(cell)]; }

private:
    /// A border of zeros surrounds the grid.
    int index_of(Cell cell) const { return (cell.release + 1) * (size_ + 2) + cell.enter + 1; }
    int& at(Cell cell) { return steps_[index_of(cell)]; }

    /// Of the four neighbours that a scan from that side has passed.
    int least_neighbour(Cell cell, int side) const {
        const auto [enter, release] = cell;
        return std::min({(*this)[{enter + side, release}], (*this)[{enter - 1, release + side}],
                         (*this)[{enter, release + side}], (*this)[{enter + 1, release + side}]});
    }

    Grid grid_;
    int size_;
    std::vector<int> steps_;
};

void keep_least(std::vector<Cell>& cells, const auto& cost) {
    const auto least = cost(std::ranges::min(cells, {}, cost));
    std::erase_if(cells, [&](Cell cell) { return cost(cell) > least; });
}

} // namespace

Choice choose_thresholds(const ErrorMap& map, const ChoiceRules& rules) {
    const Grid& grid = map.grid();
    const int tenth = rules.pinches / 10;
    const auto [fewest, their_misses] = cheapest(map, [](const MistakeCounts& counts) { return counts.errors(); });
    const auto [fewest_but_phantoms, unavoidable_misses] = cheapest(map, errors_but_phantoms);
    const int most_misses = unavoidable_misses + tenth;
    const bool doubts_phantoms = their_misses > most_misses;
    const Clearance clearance{map, [&](const MistakeCounts& counts) {
                                  // Labels that are in doubt are no reason to chase their last few outliers.
                                  const bool has_few_errors =
                                      doubts_phantoms ? errors_but_phantoms(counts) <= fewest_but_phantoms + tenth
                                                      : counts.errors() == fewest;
                                  return has_few_errors && counts[MistakeKind::miss] <= most_misses;
                              }};

    const auto needed = static_cast<int>(std::lround(rules.needed_margin / grid.step()));
    std::vector<Cell> cells = clearance.widest(needed + 1);
    if (clearance[cells.front()] <= needed) {
        keep_least(cells, [&](Cell cell) {
            return -clearance.room(cell, &Cell::enter, needed) - clearance.room(cell, &Cell::release, needed);
        });
    }
    const Cell usual{grid.nearest(rules.usual.enter), grid.nearest(rules.usual.release)};
    keep_least(cells, [&](Cell cell) {
        const glm::ivec2 away{cell.enter - usual.enter, cell.release - usual.release};
        return away.x * away.x + away.y * away.y;
    });
    const Cell best = cells.size() == 1 ? cells.front() : std::ranges::min(cells, {}, [&](Cell cell) {
        return rules.latency_of(map.thresholds(cell));
    });
    return {map.thresholds(best), (clearance[best] - 1) / grid.steps_per_unit, doubts_phantoms};
}

} // namespace handscope
