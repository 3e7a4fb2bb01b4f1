#pragma once

#include "core/tuning/export.hpp"

/// What the Pinch panel asks of the lab. An `output` is treated as in app/state/intents.hpp.
namespace handscope::lab {

/// The lab reads no recording until its panel has been seen.
struct Wake {};
/// Empty for both, which gives them the settings of the hand that was chosen before.
struct ChooseHand {
    std::optional<Side> hand;
};
/// For the chosen hand or hands.
struct Configure {
    PinchSettings settings;
};
/// Applies the recommendation as soon as there is one, if its confidence is good.
struct Tune {};
/// Applies the recommendation that is shown, whatever its confidence.
struct UseRecommendation {};
struct UndoTune {};
struct Cancel {};
struct ShowMoment {
    Time time;
};

struct AddRecording {
    std::filesystem::path path;
};
struct RemoveRecording {
    std::size_t index;
};
/// For one of the added recordings, or else the one under study.
struct LoadLabels {
    std::filesystem::path path;
    std::optional<std::size_t> added;
};
struct SaveLabels {
    std::filesystem::path output;
};
enum class LabelSource : std::uint8_t { runtime, detector, no_pinch, none, previous };
struct ReplaceLabels {
    LabelSource source;
};

struct StartCalibration {};
struct StopCalibration {};

struct LoadPreset {
    std::filesystem::path path;
};
struct SavePreset {
    std::filesystem::path output;
};
struct ExportCode {
    std::filesystem::path output;
    Language language;
    GameEngine engine;
};

} // namespace handscope::lab
