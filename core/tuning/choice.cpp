#include "core/tuning/choice.hpp"

#include <limits>

namespace handscope {

namespace {

/// For each cell, the steps to the nearest one that has more than the fewest errors or is no setting.
/// A diagonal step counts as one.
class Clearance {
public:
    explicit Clearance(const ErrorMap& map)
        : size_{map.grid().size}, steps_(static_cast<std::size_t>(size_ + 2) * (size_ + 2)) {
        int fewest = std::numeric_limits<int>::max();
        for_each_setting([&](Cell cell) { fewest = std::min(fewest, at(cell) = map[cell].errors()); });
        for_each_setting([&](Cell cell) { at(cell) = at(cell) == fewest ? 1 + least_neighbour(cell, -1) : 0; });
        for (int release = size_ - 1; release > 0; --release) {
            for (int enter = release - 1; enter >= 0; --enter) {
                if (int& steps = at({enter, release}); steps > 1) {
                    steps = std::min(steps, 1 + least_neighbour({enter, release}, 1));
                }
            }
        }
    }

    /// The cells with the most clearance, by rising release level and then rising enter level.
    std::vector<Cell> widest() const {
        const int most = std::ranges::max(steps_);
        std::vector<Cell> cells;
        for_each_setting([&](Cell cell) {
            if ((*this)[cell] == most) {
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

    void for_each_setting(const auto& visit) const {
        for (int release = 1; release < size_; ++release) {
            for (int enter = 0; enter < release; ++enter) {
                visit(Cell{enter, release});
            }
        }
    }

    /// Of the four neighbours that a scan from that side has passed.
    int least_neighbour(Cell cell, int side) const {
        const auto [enter, release] = cell;
        return std::min({(*this)[{enter + side, release}], (*this)[{enter - 1, release + side}],
                         (*this)[{enter, release + side}], (*this)[{enter + 1, release + side}]});
    }

    int size_;
    std::vector<int> steps_;
};

/// A higher enter level presses no later and a lower release level lets go no later, so only cells
/// that no other beats on both need their latency measured.
std::vector<Cell> quickest(const std::vector<Cell>& cells) {
    std::vector<Cell> front;
    for (const Cell cell : cells) {
        if (!front.empty() && front.back().release == cell.release) {
            front.back() = cell;
        } else if (front.empty() || cell.enter > front.back().enter) {
            front.push_back(cell);
        }
    }
    return front;
}

} // namespace

Choice choose_thresholds(const ErrorMap& map, double ample_margin,
                         const std::function<double(const Thresholds&)>& latency_of) {
    const Clearance clearance{map};
    const auto limit = static_cast<int>(std::lround(ample_margin / map.grid().step()));
    const auto room_of = [&](Cell cell) {
        return clearance.room(cell, &Cell::enter, limit) + clearance.room(cell, &Cell::release, limit);
    };
    std::vector<Cell> cells = clearance.widest();
    const int most_room = room_of(std::ranges::max(cells, {}, room_of));
    std::erase_if(cells, [&](Cell cell) { return room_of(cell) < most_room; });
    cells = quickest(cells);

    Cell best = cells.front();
    double least_latency = std::numeric_limits<double>::infinity();
    for (const Cell cell : cells) {
        if (const double latency = cells.size() > 1 ? latency_of(map.thresholds(cell)) : 0; latency < least_latency) {
            least_latency = latency;
            best = cell;
        }
    }
    return {map.thresholds(best), (clearance[best] - 1) / map.grid().steps_per_unit};
}

} // namespace handscope
