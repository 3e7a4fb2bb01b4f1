#include "core/tuning/sweep.hpp"

#include <deque>
#include <ranges>

// Fix a release level. The frames then fall into runs that stay below it, and a run holds exactly one
// pinch for each enter level at or above its lowest distance. So one number a release level stands for
// the state of all its detectors, and each mistake is made by a range of enter levels. A frame touches
// only the levels that the distance crossed.

namespace handscope {

namespace {

/// The worst level in the frames that a delay spans. `Worse` is greater for a press, less for a release.
template <class Worse>
class DelayWindow {
public:
    /// `worst` stands for the time before the first frame.
    DelayWindow(Time delay, int worst) : delay_{delay}, rivals_{{worst}} {}

    int next(Time time, int level) {
        if (delay_ == Time{}) {
            return level;
        }
        rivals_.back().until = time;
        while (!rivals_.empty() && !Worse{}(rivals_.back().level, level)) {
            rivals_.pop_back();
        }
        rivals_.push_back({level});
        while (rivals_.front().until <= time - delay_) {
            rivals_.pop_front();
        }
        return rivals_.front().level;
    }

private:
    struct Rival {
        int level = 0;
        /// The time of the frame after it.
        Time until = Time::max();
    };

    Time delay_;
    std::deque<Rival> rivals_;
};

/// The enter levels from `from` up to but not including `to`.
struct Range {
    int from = 0;
    int to = 0;
};

/// A pinch of the open window, for a range of enter levels.
struct Piece {
    Range enters;
    MistakeKind kind_of_split = MistakeKind::split;
    bool ends_early = false;
};

/// All the detectors of one release level. Each member is the lowest enter level of which it is true.
struct Row {
    int held = 0;
    /// Held by a pinch that is already judged, or too early for the coming window.
    int judged = 0;
    /// Held ever since the last window closed.
    int lingering = 0;
    std::vector<Piece> pieces;
};

enum class Milestone : std::uint8_t { earliest, opens, deadline, closes, stuck };

struct Checkpoint {
    Time time;
    std::size_t window;
    Milestone milestone;
};

std::vector<Checkpoint> checkpoints_of(std::span<const LabelWindow> windows) {
    std::vector<Checkpoint> checkpoints;
    for (std::size_t index = 0; index < windows.size(); ++index) {
        const LabelWindow& window = windows[index];
        checkpoints.insert(checkpoints.end(), {{window.earliest, index, Milestone::earliest},
                                               {window.opens, index, Milestone::opens},
                                               {window.deadline, index, Milestone::deadline},
                                               {window.closes, index, Milestone::closes}});
        if (window.stuck_from) {
            checkpoints.push_back({*window.stuck_from, index, Milestone::stuck});
        }
    }
    std::ranges::stable_sort(checkpoints, {}, &Checkpoint::time);
    return checkpoints;
}

class HandSweep {
public:
    using MapOf = std::function<ErrorMap&(std::size_t window)>;

    HandSweep(int size, bool rearm, std::span<const LabelWindow> windows, MapOf map_of)
        : size_{size}, rearm_{rearm}, windows_{windows}, map_of_{std::move(map_of)}, map_{&map_of_(0)},
          rows_(static_cast<std::size_t>(size), {size, size, size}), first_running_{size}, armed_{size} {}

    /// The frame presses enter levels from `pressed` on, and releases the levels below `released`.
    void measure(Time time, int pressed, int released) {
        end_runs(released, time, MistakeKind::split);
        armed_ = std::max(armed_, released);
        // A higher release level has a longer run, so it is held at least as low.
        for (int release = std::max(released, pressed + 1); release < armed_ && rows_[release].held > pressed;
             ++release) {
            rows_[release].held = pressed;
        }
    }

    void lose(Time time) {
        end_runs(size_, time, MistakeKind::loss_split);
        armed_ = rearm_ ? 0 : size_;
    }

    void pass(const Checkpoint& checkpoint) {
        if (checkpoint.milestone == Milestone::opens) {
            held_until_ = windows_[checkpoint.window].held_until;
            return;
        }
        ErrorMap& map = map_of_(checkpoint.window);
        for (int release = 0; release < size_; ++release) {
            Row& row = rows_[release];
            if (checkpoint.milestone == Milestone::earliest) {
                count(map, release, {row.held, row.judged}, MistakeKind::phantom);
                row.judged = row.held;
            } else if (checkpoint.milestone == Milestone::deadline) {
                count_misses(map, release);
            } else if (checkpoint.milestone == Milestone::closes) {
                count_splits(map, release);
                row.judged = row.lingering = row.held;
            } else {
                count(map, release, {row.lingering, size_}, MistakeKind::stuck);
            }
        }
        if (checkpoint.milestone == Milestone::closes) {
            held_until_.reset();
            map_ = &map_of_(checkpoint.window + 1);
        }
    }

private:
    static void count(ErrorMap& map, int release, Range enters, MistakeKind kind, int amount = 1) {
        if (const int to = std::min(enters.to, release); enters.from < to) {
            map[{enters.from, release}][kind] += amount;
            map[{to, release}][kind] -= amount;
        }
    }

    void end_runs(int below, Time time, MistakeKind kind_of_split) {
        for (int release = first_running_; release < below; ++release) {
            Row& row = rows_[release];
            if (row.held < row.judged && held_until_) {
                row.pieces.push_back({{row.held, row.judged}, kind_of_split, time < *held_until_});
            } else {
                count(*map_, release, {row.held, row.judged}, MistakeKind::phantom);
            }
            row.held = row.judged = row.lingering = size_;
        }
        first_running_ = below;
    }

    /// Visits the window's pinches from the last to the first, each with the level from which a later one
    /// follows it. Only the first can have an upper bound, so that one level says it all.
    void visit_pieces(const Row& row, const auto& visit) const {
        visit(Piece{{row.held, row.judged}}, size_);
        int followed = row.held;
        for (const Piece& piece : row.pieces | std::views::reverse) {
            visit(piece, followed);
            followed = std::min(followed, piece.enters.from);
        }
    }

    void count_misses(ErrorMap& map, int release) const {
        count(map, release, {0, size_}, MistakeKind::miss);
        visit_pieces(rows_[release], [&](const Piece& piece, int followed) {
            count(map, release, {piece.enters.from, std::min(piece.enters.to, followed)}, MistakeKind::miss, -1);
        });
    }

    void count_splits(ErrorMap& map, int release) {
        visit_pieces(rows_[release], [&](const Piece& piece, int followed) {
            const int from = piece.ends_early ? piece.enters.from : std::max(piece.enters.from, followed);
            count(map, release, {from, piece.enters.to}, piece.kind_of_split);
        });
        rows_[release].pieces.clear();
    }

    int size_;
    bool rearm_;
    std::span<const LabelWindow> windows_;
    MapOf map_of_;
    /// The map of the coming window, in which phantoms are counted.
    ErrorMap* map_;
    std::vector<Row> rows_;
    int first_running_;
    /// Release levels from here on await an opening.
    int armed_;
    /// Set while a window is open.
    std::optional<Time> held_until_;
};

} // namespace

ErrorMap& ErrorMap::operator+=(const ErrorMap& more) {
    for (std::size_t index = 0; index < cells_.size(); ++index) {
        cells_[index] += more.cells_[index];
    }
    return *this;
}

ErrorMap& ErrorMap::operator-=(const ErrorMap& less) {
    for (std::size_t index = 0; index < cells_.size(); ++index) {
        cells_[index] -= less.cells_[index];
    }
    return *this;
}

Sweep::Sweep(const Grid& grid, const PinchSettings& settings, std::size_t folds)
    : settings_{settings}, differences_(folds, ErrorMap{grid}) {}

void Sweep::add(const PinchTrace& trace, Side side, std::span<const Label> labels, const FoldOf& fold_of) {
    const Grid grid = differences_.front().grid();
    const std::vector<LabelWindow> windows = label_windows(labels, side, trace);
    const std::vector<Checkpoint> checkpoints = checkpoints_of(windows);
    HandSweep hand{grid.size, settings_.rearm, windows,
                   [&](std::size_t window) -> ErrorMap& { return differences_[fold_of ? fold_of(window) : 0]; }};
    DelayWindow<std::greater<>> closing{settings_.press_delay, grid.size};
    DelayWindow<std::less<>> opening{settings_.release_delay, 0};
    auto next = checkpoints.begin();
    const DistanceColumn& distances = trace.distances(side);
    for (std::size_t index = 0; index < trace.size(); ++index) {
        const Time time = trace.times()[index];
        for (; next != checkpoints.end() && next->time <= time; ++next) {
            hand.pass(*next);
        }
        const PinchDistance distance = distances.at(index);
        const bool is_lost = !distance;
        const auto [below, at_or_below] = is_lost ? std::pair{grid.size, 0} : grid.rank(*distance);
        const int pressed = closing.next(time, below);
        const int released = opening.next(time, at_or_below);
        if (is_lost) {
            hand.lose(time);
        } else {
            hand.measure(time, pressed, released);
        }
    }
    hand.lose(Time::max());
    std::for_each(next, checkpoints.end(), [&](const Checkpoint& checkpoint) { hand.pass(checkpoint); });
}

std::vector<ErrorMap> Sweep::finish() && {
    for (ErrorMap& map : differences_) {
        for (int release = 1; release < map.grid().size; ++release) {
            for (int enter = 1; enter <= release; ++enter) {
                map[{enter, release}] += map[{enter - 1, release}];
            }
        }
    }
    return std::move(differences_);
}

} // namespace handscope
