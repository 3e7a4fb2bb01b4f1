#include "core/tuning/export.hpp"

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/pinch/detector.hpp"
#include "core/tuning/export_templates.hpp"

#include <nlohmann/json.hpp>

namespace handscope {

namespace {

struct Dialect {
    std::string_view source;
    std::string_view settings;
    EnumNames<Metric> metrics;
    EnumNames<Digit> tips;
};

constexpr EnumArray<Language, Dialect> dialects{{{
    {export_templates::gdscript,
     export_templates::gdscript_settings,
     {{"CENTER", "SURFACE", "NORMALIZED"}},
     {{"", "HAND_JOINT_INDEX_FINGER_TIP", "HAND_JOINT_MIDDLE_FINGER_TIP", "HAND_JOINT_RING_FINGER_TIP",
       "HAND_JOINT_PINKY_FINGER_TIP"}}},
    {export_templates::csharp,
     export_templates::csharp_settings,
     {{"Center", "Surface", "Normalized"}},
     {{"", "IndexFingerTip", "MiddleFingerTip", "RingFingerTip", "PinkyFingerTip"}}},
    {export_templates::cpp,
     export_templates::cpp_settings,
     metric_names,
     {{"", "XR_HAND_JOINT_INDEX_TIP_EXT", "XR_HAND_JOINT_MIDDLE_TIP_EXT", "XR_HAND_JOINT_RING_TIP_EXT",
       "XR_HAND_JOINT_LITTLE_TIP_EXT"}}},
}}};

/// With a point or an exponent, so that no language takes it for an integer.
std::string real_literal(double value) {
    return nlohmann::json(value).dump();
}

std::string settings_source(const Dialect& dialect, Side side, const PinchSettings& settings) {
    validate(settings);
    return fmt::format(
        fmt::runtime(dialect.settings), fmt::arg("side", side_names[side]),
        fmt::arg("metric", dialect.metrics[settings.metric]), fmt::arg("tip", dialect.tips[settings.finger]),
        fmt::arg("enter", real_literal(settings.thresholds.enter)),
        fmt::arg("release", real_literal(settings.thresholds.release)), fmt::arg("rearm", settings.rearm),
        fmt::arg("press_s", real_literal(to_seconds(settings.press_delay))),
        fmt::arg("release_s", real_literal(to_seconds(settings.release_delay))),
        fmt::arg("press_ns", settings.press_delay.count()), fmt::arg("release_ns", settings.release_delay.count()));
}

void fill(std::string& source, std::string_view slot, std::string_view text) {
    for (auto at = source.find(slot); at != std::string::npos; at = source.find(slot, at + text.size())) {
        source.replace(at, slot.size(), text);
    }
}

} // namespace

Language language_of(const std::filesystem::path& path) {
    const std::string extension = extension_of(path);
    if (extension == ".gd") {
        return Language::gdscript;
    }
    if (extension == ".cs") {
        return Language::csharp;
    }
    if (extension != ".hpp" && extension != ".h" && extension != ".hh") {
        fail("{}: name it .gd for GDScript, .cs for C# or .hpp for C++", to_utf8(path));
    }
    return Language::cpp;
}

std::string export_detector(const Preset& preset, Language language, GameEngine engine) {
    const Dialect& dialect = dialects[language];
    std::string source{dialect.source};
    fill(source, "@ENGINE@", game_engine_titles[engine]);
    fill(source, "@LEFT@", settings_source(dialect, Side::left, preset.hands[Side::left]));
    fill(source, "@RIGHT@", settings_source(dialect, Side::right, preset.hands[Side::right]));
    // Last, and quoted in ASCII, so that no name can fill a slot or end its comment.
    fill(source, "@NAME@", nlohmann::json(preset.name).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
    return source;
}

} // namespace handscope
