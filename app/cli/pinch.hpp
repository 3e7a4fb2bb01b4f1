#pragma once

#include "app/cli/output.hpp"
#include "core/recording/reader.hpp"
#include "core/tuning/export.hpp"

namespace handscope::cli {

/// A preset, and what to change in it for both hands.
struct PinchSettingsOptions {
    std::string preset;
    std::optional<Metric> metric;
    std::optional<Digit> finger;
    std::optional<double> enter;
    std::optional<double> release;
    std::optional<Time> press_delay;
    std::optional<Time> release_delay;
    bool rearm = false;
};
/// Throws an Error if they make no valid settings.
Preset preset_from(const PinchSettingsOptions& options);

/// The keys of a preset file, without its format and name.
Json settings_to_json(const PerSide<PinchSettings>& hands);
/// Such as "the center metric: enter at 25 mm, release at 40 mm".
std::string describe(const PinchSettings& settings);

struct PinchOptions {
    std::filesystem::path recording;
    ImportOptions import;
    PinchSettingsOptions settings;
    std::filesystem::path labels;
    bool json = false;
};
int pinch(const PinchOptions& options);

struct TuneOptions {
    std::vector<std::filesystem::path> recordings;
    ImportOptions import;
    PinchSettingsOptions settings;
    std::vector<std::filesystem::path> labels;
    bool runtime_labels = false;
    std::optional<Side> hand;
    std::filesystem::path out;
    std::string name;
    bool accepts_low_confidence = false;
    bool force = false;
    bool json = false;
};
int tune(const TuneOptions& options);

struct ExportOptions {
    std::filesystem::path out;
    PinchSettingsOptions settings;
    GameEngine engine = GameEngine::godot;
    bool force = false;
};
int export_code(const ExportOptions& options);

} // namespace handscope::cli
