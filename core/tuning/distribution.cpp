#include "core/tuning/distribution.hpp"

namespace handscope {

namespace {

using namespace std::chrono_literals;

constexpr EnumArray<Metric, Grid> histogram_bins{{{{0, 121, 1}, {-15, 121, 1}, {0, 121, 80}}}};

/// Trackers put touching tips up to about this far apart. A real fist rests just above it.
constexpr double widest_pinch_mm = 35;
/// A cluster ends where the density has fallen to this share of its peak.
constexpr double valley_share = 0.25;
/// Less time than this is fingers passing through, not resting.
constexpr double shortest_rest_s = 0.2;
/// A cluster this small beside another closed one is the tracker's glitches.
constexpr double glitch_share = 0.03;

/// About how many frames lie within two bins of each.
std::vector<double> smoothed(const std::vector<int>& counts) {
    constexpr std::array weights{0.2, 0.6, 0.9, 1.0, 0.9, 0.6, 0.2};
    std::vector<double> density(counts.size());
    for (std::ptrdiff_t bin = 0; bin < std::ssize(counts); ++bin) {
        for (std::ptrdiff_t tap = 0; tap < std::ssize(weights); ++tap) {
            const std::ptrdiff_t source = bin + tap - std::ssize(weights) / 2;
            density[bin] += source >= 0 && source < std::ssize(counts) ? weights[tap] * counts[source] : 0;
        }
    }
    return density;
}

/// Thresholds in the valley above the lowest cluster.
std::optional<Thresholds> find_valley(const Histogram& histogram, Metric metric, double frames_per_second) {
    const std::vector<double> density = smoothed(histogram.open);
    const int size = histogram.bins.size;
    const int widest = histogram.bins.nearest(typical_distance(widest_pinch_mm, metric));
    const double least_peak = std::max(shortest_rest_s * frames_per_second,
                                       glitch_share * *std::max_element(density.begin(), density.begin() + widest));
    int peak = 0;
    int edge = 0;
    for (; edge < size && (density[peak] < least_peak || density[edge] >= valley_share * density[peak]); ++edge) {
        if (density[edge] > density[peak]) {
            peak = edge;
        }
    }
    const bool ever_opens = std::any_of(histogram.open.begin() + edge, histogram.open.end(), std::identity{});
    if (!ever_opens || peak > widest) {
        return std::nullopt;
    }
    // The valley lasts until the next cluster, and is followed no further than hysteresis needs.
    constexpr int widest_valley = 12;
    int far_edge = edge + 1;
    while (far_edge < std::min(edge + widest_valley, size) && density[far_edge] < valley_share * density[peak]) {
        ++far_edge;
    }
    return Thresholds{histogram.bins.value(edge - 1), histogram.bins.value(far_edge)};
}

} // namespace

Histogram::Histogram(Metric metric) : bins{histogram_bins[metric]}, closed(bins.size), open(bins.size) {}

void Histogram::add(const PinchTrace& trace, Side side, std::span<const Label> labels) {
    std::size_t index = 0;
    const auto count_until = [&](std::size_t end, std::vector<int>& counts) {
        for (; index < end; ++index) {
            if (const PinchDistance distance = trace.distance(side, index)) {
                ++counts[bins.nearest(*distance)];
            }
        }
    };
    for (const LabelWindow& window : label_windows(labels, side, trace)) {
        count_until(trace.count_before(window.label.start), open);
        count_until(trace.count_until(window.label.end), closed);
    }
    count_until(trace.size(), open);
}

std::vector<Label> infer_labels(const PinchTrace& trace, Side side) {
    if (trace.empty() || trace.times().back() == trace.times().front()) {
        return {};
    }
    const Metric metric = trace.measure(side).metric;
    Histogram histogram{metric};
    histogram.add(trace, side, {});
    const double seconds = to_seconds(trace.times().back() - trace.times().front());
    const auto valley = find_valley(histogram, metric, static_cast<double>(trace.size()) / seconds);
    if (!valley) {
        return {};
    }
    // The delay keeps a glitch from passing for a pinch or for a release.
    constexpr Time delay = 30ms;
    const PinchSettings settings{.metric = metric, .thresholds = *valley, .press_delay = delay, .release_delay = delay};
    std::vector<Label> labels;
    bool was_lost = false;
    for (const Pinch& pinch : find_pinches(trace, for_both_hands(settings))) {
        if (pinch.side != side) {
            continue;
        }
        if (was_lost && pinch.start - labels.back().end < label_tolerance) {
            labels.back().end = pinch.end - delay;
        } else {
            labels.push_back({side, pinch.start - delay, pinch.end - delay});
        }
        was_lost = pinch.ended_by != PinchEnd::release;
    }
    return labels;
}

} // namespace handscope
