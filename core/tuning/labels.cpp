#include "core/tuning/labels.hpp"

#include "core/base/files.hpp"
#include "core/recording/csv_table.hpp"

#include <algorithm>

namespace handscope {

namespace {

enum LabelColumn : std::uint8_t { hand_column, start_column, end_column };
constexpr std::array<CsvColumn, 3> label_columns{{
    {.name = "hand", .aliases = "side handedness"},
    {.name = "start_s", .aliases = "start startsec startseconds starttime starttimes from begin"},
    {.name = "end_s", .aliases = "end endsec endseconds endtime endtimes to stop"},
}};

/// The value is analogue, so it needs hysteresis of its own.
constexpr float runtime_press = 0.8F;
constexpr float runtime_release = 0.5F;

bool has_values(const std::vector<float>& values) {
    return std::ranges::any_of(values, [](float value) { return !std::isnan(value); });
}

void add_runtime_labels(const PinchSamples& samples, Side side, std::vector<Label>& labels) {
    const PinchSamples::HandColumns& hand = samples.hand(side);
    const std::vector<float>& values = has_values(hand.interaction_pinch) ? hand.interaction_pinch : hand.aim_pinch;
    bool is_held = false;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Time time = samples.times()[index];
        // A short gap in the values is lost tracking, not a change of mind.
        is_held = is_held && time - labels.back().end < std::chrono::seconds{1};
        if (is_held && !std::isnan(values[index])) {
            labels.back().end = time;
            is_held = values[index] > runtime_release;
        } else if (values[index] >= runtime_press) {
            labels.push_back({side, time, time});
            is_held = true;
        }
    }
}

} // namespace

Labels read_labels(const std::filesystem::path& path, Time end) {
    Labels labels{.source = to_utf8(path.filename())};
    CsvTable table{path, label_columns};
    while (table.next_row()) {
        const Label label{table.side(hand_column), table.seconds(start_column), table.seconds(end_column)};
        if (label.end < label.start) {
            table.reject(fmt::format("the pinch ends at {} s, before it starts at {} s", to_seconds(label.end),
                                     to_seconds(label.start)));
        }
        if (label.start > end || label.end < Time{}) {
            table.reject(fmt::format("the pinch at {} s lies outside the recording's {:.3f} s; times are seconds "
                                     "from its first frame",
                                     to_seconds(label.start), to_seconds(end)));
        }
        if (labels.pinches.size() == most_labels) {
            table.reject(fmt::format("more than {} labels", most_labels));
        }
        labels.pinches.push_back(label);
    }
    if (table.has_cut_row()) {
        table.reject("the last label is not whole");
    }
    return labels;
}

std::string labels_to_csv(const Labels& labels) {
    std::string text = "hand,start_s,end_s\n";
    for (const Label& label : labels.pinches) {
        text += fmt::format("{},{},{}\n", side_names[label.side], to_seconds(label.start), to_seconds(label.end));
    }
    return text;
}

bool has_runtime_pinch(const PinchSamples& samples) {
    return std::ranges::any_of(both_sides, [&](Side side) {
        return has_values(samples.hand(side).interaction_pinch) || has_values(samples.hand(side).aim_pinch);
    });
}

std::optional<Labels> labels_from_runtime(const PinchSamples& samples) {
    if (!has_runtime_pinch(samples)) {
        return std::nullopt;
    }
    Labels labels{.source = "the runtime's own pinch"};
    for (const Side side : both_sides) {
        add_runtime_labels(samples, side, labels.pinches);
    }
    std::ranges::stable_sort(labels.pinches, {}, &Label::start);
    return labels;
}

} // namespace handscope
