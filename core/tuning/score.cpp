#include "core/tuning/score.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace handscope {

namespace {

std::vector<Label> tidy_labels(std::span<const Label> labels, Side side, Time first, Time last) {
    std::vector<Label> inside;
    for (const Label& label : labels) {
        if (label.side == side && label.start <= label.end && label.start <= last && label.end >= first) {
            inside.push_back({side, std::max(label.start, first), std::min(label.end, last)});
        }
    }
    std::ranges::sort(inside, {}, &Label::start);
    std::vector<Label> joined;
    for (const Label& label : inside) {
        if (!joined.empty() && (label.start < joined.back().end || label.start == joined.back().start)) {
            joined.back().end = std::max(joined.back().end, label.end);
        } else {
            joined.push_back(label);
        }
    }
    return joined;
}

/// `own` is every pinch that belongs to the window, in order.
void judge_window(const LabelWindow& window, std::size_t index, std::span<const Pinch> own, Score& result) {
    const Label& label = window.label;
    const bool is_missed = own.empty() || own.front().start >= window.deadline;
    if (is_missed) {
        result.mistakes.push_back(
            {MistakeKind::miss, label.side, index, label.start, own.empty() ? label.end : own.front().start});
    }
    bool is_dropped = false;
    for (std::size_t number = 0; number < own.size(); ++number) {
        const Pinch& pinch = own[number];
        const bool resumes = number + 1 < own.size();
        is_dropped = !resumes && pinch.end < window.held_until;
        if (resumes || is_dropped) {
            const MistakeKind kind = pinch.ended_by == PinchEnd::release ? MistakeKind::split : MistakeKind::loss_split;
            result.mistakes.push_back(
                {kind, label.side, index, pinch.end, resumes ? own[number + 1].start : label.end});
        }
    }
    if (!is_missed) {
        const bool is_released = own.back().ended_by == PinchEnd::release && !is_dropped;
        result.hits.push_back({index, own.front().start - label.start,
                               is_released ? std::optional{own.back().end - label.end} : std::nullopt});
    }
}

void score_hand(Side side, std::span<const Pinch> pinches, std::span<const LabelWindow> windows, Score& result) {
    auto next = pinches.begin();
    const auto pass_phantom = [&](std::size_t index) {
        result.mistakes.push_back({MistakeKind::phantom, side, index, next->start, next->end});
        ++next;
    };
    for (std::size_t index = 0; index < windows.size(); ++index) {
        const LabelWindow& window = windows[index];
        while (next != pinches.end() && (next->start < window.earliest || next->end < window.opens)) {
            pass_phantom(index);
        }
        const auto first_own = next;
        next = std::ranges::lower_bound(next, pinches.end(), window.closes, {}, &Pinch::start);
        judge_window(window, index, {first_own, next}, result);
        if (window.stuck_from && next != pinches.begin() && std::prev(next)->end >= *window.stuck_from) {
            result.mistakes.push_back({MistakeKind::stuck, side, index, window.label.end, std::prev(next)->end});
        }
    }
    while (next != pinches.end()) {
        pass_phantom(windows.size());
    }
}

} // namespace

std::vector<LabelWindow> label_windows(std::span<const Label> labels, Side side, const PinchTrace& trace) {
    if (trace.empty()) {
        return {};
    }
    std::vector<LabelWindow> windows;
    for (const Label& label : tidy_labels(labels, side, trace.times().front(), trace.times().back())) {
        LabelWindow window{.label = label,
                           .earliest = label.start - label_tolerance,
                           .opens = label.start - label_slack,
                           .closes = label.end + label_slack,
                           .held_until = label.end - label_tolerance,
                           .stuck_from = label.end + label_tolerance};
        if (!windows.empty()) {
            LabelWindow& previous = windows.back();
            previous.closes = std::min(previous.closes, previous.label.end + (label.start - previous.label.end) / 2);
            window.opens = std::max(window.opens, previous.closes);
            window.earliest = std::max(window.earliest, previous.closes);
            if (previous.stuck_from > window.opens) {
                previous.stuck_from = std::nullopt;
            }
        }
        windows.push_back(window);
    }
    for (LabelWindow& window : windows) {
        window.deadline = std::min(window.label.start + label_tolerance, window.closes);
    }
    return windows;
}

int MistakeCounts::errors() const {
    return std::ranges::fold_left(values, 0, std::plus{}) - (*this)[MistakeKind::loss_split];
}

MistakeCounts& MistakeCounts::operator+=(const MistakeCounts& more) {
    std::ranges::transform(values, more.values, values.begin(), std::plus{});
    return *this;
}

MistakeCounts& MistakeCounts::operator-=(const MistakeCounts& less) {
    std::ranges::transform(values, less.values, values.begin(), std::minus{});
    return *this;
}

Score score(const PinchTrace& trace, std::span<const Pinch> pinches, std::span<const Label> labels,
            std::span<const Side> sides) {
    Score result;
    for (const Side side : sides) {
        std::vector<Pinch> own;
        std::ranges::copy_if(pinches, std::back_inserter(own), [side](const Pinch& p) { return p.side == side; });
        const std::vector<LabelWindow> windows = label_windows(labels, side, trace);
        score_hand(side, own, windows, result);
        result.labels += static_cast<int>(windows.size());
        result.pinches += static_cast<int>(own.size());
    }
    std::ranges::stable_sort(result.mistakes, {}, &Mistake::start);
    return result;
}

std::string explain(const Mistake& mistake, const PinchTrace& trace) {
    const auto [metric, finger] = trace.measure(mistake.side);
    const std::size_t first = trace.count_before(mistake.start);
    const std::size_t count = std::max(trace.count_before(mistake.end), std::min(first + 1, trace.size())) - first;
    const DistanceColumn& distances = trace.distances(mistake.side);
    auto measured = std::views::iota(first, first + count) |
                    std::views::transform([&](std::size_t index) { return distances[index]; }) |
                    std::views::filter([](double distance) { return !std::isnan(distance); });
    if (mistake.kind == MistakeKind::loss_split || measured.empty()) {
        return count == 0 ? "no frame lies here" : gate_reason(distances.at(first).error_or(Gate{}), finger);
    }
    const auto [least, most] = std::ranges::minmax(measured);
    const double seconds = to_seconds(mistake.end - mistake.start);
    switch (mistake.kind) {
    case MistakeKind::miss: return fmt::format("closed to {} with no press", format_distance(least, metric));
    case MistakeKind::phantom:
        return fmt::format("closed to {}, held {:.2f} s", format_distance(least, metric), seconds);
    case MistakeKind::split: return fmt::format("opened to {}, off {:.2f} s", format_distance(most, metric), seconds);
    default: return fmt::format("opened only to {} for {:.2f} s", format_distance(most, metric), seconds);
    }
}

std::string counted(std::ptrdiff_t count, std::string_view one, std::string_view many) {
    return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string format_latency(std::optional<double> seconds) {
    return seconds ? fmt::format("{:+} ms", std::llround(*seconds * 1e3)) : "-";
}

void Tally::add(const Score& score, const std::function<bool(std::size_t)>& includes) {
    for (const Mistake& mistake : score.mistakes) {
        counts_[mistake.kind] += !includes || includes(mistake.window) ? 1 : 0;
    }
    for (const Hit& hit : score.hits) {
        if (!includes || includes(hit.window)) {
            presses_.add(hit.press_latency);
            if (hit.release_latency) {
                releases_.add(*hit.release_latency);
            }
        }
    }
}

} // namespace handscope
