#include "core/tuning/calibration.hpp"

#include <algorithm>
#include <ranges>

namespace handscope {

namespace {

using namespace std::chrono_literals;

constexpr Time longest_reaction = 1s;
/// A hand takes part if its pinches close by this much, and by this share of its opening.
constexpr double least_travel_mm = 10;
constexpr double least_travel_share = 0.25;
/// A label covers the time that the fingers spend in this last share of their way.
constexpr double touching_share = 0.25;

struct FrameRange {
    std::size_t first = 0;
    std::size_t end = 0;
};

std::optional<double> median(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) {
        return std::nullopt;
    }
    std::ranges::nth_element(values, values.begin() + std::ssize(values) / 2);
    return values[values.size() / 2];
}

/// What one hand did around one pinch prompt.
struct Answer {
    FrameRange allowed;
    /// Frames in which it was surely closed, if it answered at all.
    FrameRange core;
    double closed = 0;
    double open = 0;
};

std::optional<Answer> find_answer(const PinchTrace& trace, Side side, const Prompt& prompt, Time next_gesture) {
    const DistanceColumn& distances = trace.distances(side);
    const auto frames = [&](Time from, Time to) {
        return FrameRange{trace.count_before(from), trace.count_before(to)};
    };
    Answer answer{.allowed = frames(prompt.start, std::min(prompt.end + longest_reaction, next_gesture))};
    auto measured = std::views::iota(answer.allowed.first, answer.allowed.end) |
                    std::views::filter([&](std::size_t index) { return !std::isnan(distances[index]); });
    if (measured.empty()) {
        return std::nullopt;
    }
    const auto [lowest, highest] =
        std::ranges::minmax(measured, {}, [&](std::size_t index) { return distances[index]; });
    answer.core = prompt.gesture == Gesture::tap ? FrameRange{lowest, lowest + 1}
                                                 : frames(prompt.start + longest_reaction, prompt.end);
    const auto core = std::views::iota(answer.core.first, answer.core.end) |
                      std::views::transform([&](std::size_t index) { return distances[index]; });
    answer.open = distances[highest];
    return median({std::from_range, core}).transform([&](double closed) {
        answer.closed = closed;
        return answer;
    });
}

/// Widens the core for as long as the fingers are more closed than open, then trims it to where they touch.
Label label_of(const PinchTrace& trace, Side side, const Answer& answer, double open) {
    const DistanceColumn& distances = trace.distances(side);
    // NaN fails every comparison, so a loss neither ends the pinch nor counts as touching.
    const auto is_open = [&](std::size_t index) { return distances[index] > (answer.closed + open) / 2; };
    const auto touches = [&](std::size_t index) {
        return distances[index] <= std::lerp(answer.closed, open, touching_share);
    };
    auto [first, end] = answer.core;
    while (first > answer.allowed.first && !is_open(first - 1)) {
        --first;
    }
    while (end < answer.allowed.end && !is_open(end)) {
        ++end;
    }
    while (!touches(first)) {
        ++first;
    }
    while (!touches(end - 1)) {
        --end;
    }
    return {side, trace.times()[first], trace.times()[end - 1]};
}

std::vector<Label> label_hand(const PinchTrace& trace, Side side, std::span<const Prompt> prompts) {
    std::vector<Answer> answers;
    for (auto prompt = prompts.begin(); prompt != prompts.end(); ++prompt) {
        const auto next =
            std::find_if(prompt + 1, prompts.end(), [](const Prompt& p) { return p.gesture != Gesture::open; });
        if (is_pinch(prompt->gesture)) {
            if (const auto answer =
                    find_answer(trace, side, *prompt, next != prompts.end() ? next->start : Time::max())) {
                answers.push_back(*answer);
            }
        }
    }
    const auto typical = [&](double Answer::* level) {
        std::vector<double> levels(answers.size());
        std::ranges::transform(answers, levels.begin(), [&](const Answer& answer) { return answer.*level; });
        return median(std::move(levels)).value_or(0);
    };
    const double closed = typical(&Answer::closed);
    const double open = typical(&Answer::open);
    std::vector<Label> labels;
    if (open - closed >= std::max(least_travel_mm, least_travel_share * open)) {
        for (const Answer& answer : answers) {
            if (answer.closed < (closed + open) / 2) {
                labels.push_back(label_of(trace, side, answer, open));
            }
        }
    }
    return labels;
}

} // namespace

std::vector<Prompt> calibration_script() {
    std::vector<Prompt> script{{Gesture::open, {}, 3s}};
    const auto then = [&](Gesture gesture, Time length) {
        script.push_back({gesture, script.back().end, script.back().end + length});
    };
    // Two rounds, so that cross-validation never holds out every example of a gesture.
    for (int round = 0; round < 2; ++round) {
        for (int tap = 1; tap <= 6; ++tap) {
            then(Gesture::tap, 750ms);
            then(Gesture::open, tap < 6 ? 750ms : 1750ms);
        }
        for (const Gesture gesture : {Gesture::hold, Gesture::hold_moving, Gesture::hover}) {
            then(gesture, 3s);
            then(Gesture::open, 1500ms);
        }
        then(Gesture::fist, 2500ms);
        then(Gesture::relax, 2500ms);
    }
    return script;
}

Calibration::Calibration(const PerSide<Digit>& fingers)
    : samples_{{{{{Metric::center, fingers[Side::left]}, {Metric::center, fingers[Side::right]}}}}} {}

void Calibration::add(const Frame& frame) {
    if (is_done()) {
        return;
    }
    if (is_waiting()) {
        samples_.drop_before(Time::max());
    }
    samples_.add(frame);
    if (is_waiting() && sees_hand()) {
        start_ = frame.time;
    }
}

bool Calibration::sees_hand() const {
    return !trace().empty() && std::ranges::any_of(both_sides, [&](Side side) {
        return trace().distance(side, trace().size() - 1).has_value();
    });
}

Time Calibration::elapsed() const {
    return start_ ? std::clamp(trace().times().back() - *start_, Time{}, duration()) : Time{};
}

std::vector<Prompt>::const_iterator Calibration::current() const {
    return std::ranges::upper_bound(script_, elapsed(), {}, &Prompt::start) - 1;
}

const Prompt& Calibration::prompt() const {
    return *current();
}

std::optional<Gesture> Calibration::upcoming() const {
    const auto next =
        std::find_if(current() + 1, script_.end(), [](const Prompt& later) { return later.gesture != Gesture::open; });
    return next != script_.end() ? std::optional{next->gesture} : std::nullopt;
}

Calibration::Outcome Calibration::outcome() const {
    Outcome result{.labels = {.source = "calibration"}};
    std::vector<Prompt> shown;
    for (const Prompt& prompt : script_) {
        if (start_ && prompt.start < elapsed()) {
            shown.push_back({prompt.gesture, *start_ + prompt.start, *start_ + prompt.end});
            result.asked += is_pinch(prompt.gesture) ? 1 : 0;
            if (prompt.gesture != Gesture::open) {
                result.markers.push_back({shown.back().start, std::string{gesture_titles[prompt.gesture]}});
            }
        }
    }
    for (const Side side : both_sides) {
        const std::vector<Label> labels = label_hand(trace(), side, shown);
        result.followed[side] = static_cast<int>(labels.size());
        result.labels.pinches.insert(result.labels.pinches.end(), labels.begin(), labels.end());
    }
    std::ranges::stable_sort(result.labels.pinches, {}, &Label::start);
    return result;
}

} // namespace handscope
