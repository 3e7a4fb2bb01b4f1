#pragma once

#include "core/pinch/trace.hpp"
#include "core/recording/details.hpp"

namespace handscope {

enum class Gesture : std::uint8_t { open, tap, hold, hold_moving, hover, fist, relax };

inline constexpr EnumNames<Gesture> gesture_titles{
    {"Open", "Tap", "Hold", "Hold and move", "Hover", "Make a fist", "Relax"}};
inline constexpr EnumNames<Gesture> gesture_hints{{
    "Open your fingers as you do between clicks.",
    "Touch the fingertips together once, like a click.",
    "Pinch, and keep the fingertips together.",
    "Pinch, then move and turn your hand as if dragging.",
    "Bring the fingertips close, without touching.",
    "Close your whole hand.",
    "Let your hand hang loose, still in view.",
}};

constexpr bool is_pinch(Gesture gesture) {
    return gesture >= Gesture::tap && gesture <= Gesture::hold_moving;
}

struct Prompt {
    Gesture gesture = Gesture::open;
    Time start{};
    Time end{};
};

/// The guided minute, from time zero and with no gaps.
std::vector<Prompt> calibration_script();

/// Leads a user through the script by the frames' own clock, starting with the first tracked hand.
class Calibration {
public:
    explicit Calibration(const PerSide<Digit>& fingers);

    /// Does nothing once it is done.
    void add(const Frame& frame);

    bool is_waiting() const { return !start_; }
    bool is_done() const { return elapsed() >= duration(); }
    /// Whether the latest frame had a hand that could pinch.
    bool sees_hand() const;
    Time elapsed() const;
    Time duration() const { return script_.back().end; }
    /// The current prompt, and the next one that asks for more than an open hand. Both are in the script's time.
    const Prompt& prompt() const;
    std::optional<Gesture> upcoming() const;

    struct Outcome {
        /// On the frames' clock, like the markers, which name the prompts.
        Labels labels;
        std::vector<Marker> markers;
        /// How many pinches the script asked of each hand, and how many the hand made.
        int asked = 0;
        PerSide<int> followed;
    };
    /// Each pinch prompt becomes a label at the moment when the fingers answered it, up to a second later.
    /// A prompt that a hand did not answer gives it no label.
    Outcome outcome() const;

private:
    std::vector<Prompt>::const_iterator current() const;
    PinchTrace trace() const { return {samples_, Metric::center}; }

    std::vector<Prompt> script_ = calibration_script();
    PinchSamples samples_;
    std::optional<Time> start_;
};

} // namespace handscope
