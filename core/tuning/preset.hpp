#pragma once

#include "core/pinch/settings.hpp"

#include <filesystem>
#include <string>

namespace handscope {

/// Named settings for both hands.
struct Preset {
    std::string name;
    PerSide<PinchSettings> hands;

    bool operator==(const Preset&) const = default;
};

/// "enter_mm" for "enter", or "enter_ratio" with the normalized metric.
std::string threshold_key(std::string_view threshold, Metric metric);

std::string preset_to_json(const Preset& preset);
/// Throws an Error that names the cause.
Preset preset_from_json(std::string_view text);

/// Whether the file calls itself one, which tells it from other JSON.
bool is_preset_file(const std::filesystem::path& path);
/// Throws an Error that names the file and the cause.
Preset read_preset(const std::filesystem::path& path);
/// One of `pinch_presets` by its name, or else a file.
Preset find_preset(const std::string& name_or_path);

} // namespace handscope
