#include "core/tuning/preset.hpp"

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/json.hpp"
#include "core/base/json_parse.hpp"
#include "core/pinch/detector.hpp"

#include <nlohmann/json.hpp>

#include <ranges>

namespace handscope {

namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view format_name = "handscope-pinch-preset";
constexpr int format_version = 1;
constexpr std::uintmax_t largest_file = 64 * 1024;

Json hand_to_json(const PinchSettings& settings) {
    const auto milliseconds = [](Time delay) { return static_cast<double>(delay.count()) / 1e6; };
    return {{"metric", metric_names[settings.metric]},
            {"finger", digit_names[settings.finger]},
            {threshold_key("enter", settings.metric), settings.thresholds.enter},
            {threshold_key("release", settings.metric), settings.thresholds.release},
            {"rearm", settings.rearm},
            {"press_delay_ms", milliseconds(settings.press_delay)},
            {"release_delay_ms", milliseconds(settings.release_delay)}};
}

/// Hands out an object's members once each, so that what remains is a key that nobody knows.
class Members {
public:
    explicit Members(Json object) : object_(std::move(object)) {}

    std::optional<Json> take(const std::string& key, bool (Json::*is_right)() const noexcept, std::string_view kind) {
        const auto found = object_.find(key);
        if (found == object_.end()) {
            return std::nullopt;
        }
        if (!((*found).*is_right)()) {
            fail(R"("{}" must be {})", key, kind);
        }
        std::optional<Json> value{std::in_place, std::move(*found)};
        object_.erase(found);
        return value;
    }

    std::optional<double> number(const std::string& key) {
        return take(key, &Json::is_number, "a number").transform([](const Json& json) { return json.get<double>(); });
    }

    std::optional<std::string> text(const std::string& key) {
        return take(key, &Json::is_string, "text").transform([](const Json& json) { return json.get<std::string>(); });
    }

    template <class Key>
    Key choice(const std::string& key, const EnumNames<Key>& names, Key fallback) {
        const auto word = text(key);
        const auto chosen = word ? find_named(names, lower_case(*word)) : fallback;
        if (!chosen) {
            fail(R"("{}" is "{}", not one of {})", key, printable(*word), fmt::join(names, ", "));
        }
        return *chosen;
    }

    void expect_no_more() const {
        if (!object_.empty()) {
            fail(R"(unexpected key "{}")", printable(object_.begin().key()));
        }
    }

private:
    Json object_;
};

PinchSettings hand_from(Members& members) {
    PinchSettings settings;
    settings.metric = members.choice("metric", metric_names, settings.metric);
    settings.finger = members.choice("finger", digit_names, settings.finger);
    const auto threshold = [&](std::string_view which) {
        const std::string key = threshold_key(which, settings.metric);
        const auto value = members.number(key);
        if (!value) {
            fail(R"("{}" is missing)", key);
        }
        return *value;
    };
    settings.thresholds = {threshold("enter"), threshold("release")};
    settings.rearm = members.take("rearm", &Json::is_boolean, "true or false") == Json(true);
    const auto delay = [&](const std::string& key) {
        return from_seconds(std::clamp(members.number(key).value_or(0) / 1e3, -longest_time_s, longest_time_s));
    };
    settings.press_delay = delay("press_delay_ms");
    settings.release_delay = delay("release_delay_ms");
    members.expect_no_more();
    validate(settings);
    return settings;
}

Json parse(std::string_view text) {
    constexpr int deepest = 8;
    try {
        return parse_json<Json>(text, deepest, JsonComments::allowed);
    } catch (const Json::exception& error) {
        fail("not a pinch preset: {}", json_error_text(error));
    }
}

} // namespace

std::string threshold_key(std::string_view threshold, Metric metric) {
    return fmt::format("{}_{}", threshold, metric == Metric::normalized ? "ratio" : "mm");
}

std::string preset_to_json(const Preset& preset) {
    Json json{{"format", format_name}, {"version", format_version}, {"name", preset.name}};
    json.update(hand_to_json(preset.hands[Side::right]));
    if (preset.hands[Side::left] != preset.hands[Side::right]) {
        json["left"] = hand_to_json(preset.hands[Side::left]);
    }
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Preset preset_from_json(std::string_view text) {
    Members members{parse(text)};
    if (members.text("format") != format_name) {
        fail(R"(not a pinch preset: it lacks "format": "{}")", format_name);
    }
    if (const auto version = members.number("version"); version != format_version) {
        fail(R"(this Handscope reads presets of "version" {}, not {})", format_version,
             version ? fmt::to_string(*version) : "one without");
    }
    Preset preset{.name = members.text("name").value_or("")};
    const auto left = members.take("left", &Json::is_object, "an object");
    preset.hands = for_both_hands(hand_from(members));
    if (left) {
        Members own{*left};
        preset.hands[Side::left] = hand_from(own);
    }
    return preset;
}

bool is_preset_file(const std::filesystem::path& path) {
    return read_start(path, largest_file).contains(format_name);
}

Preset read_preset(const std::filesystem::path& path) {
    const Bytes bytes = read_file(path, largest_file);
    try {
        Preset preset = preset_from_json(as_text(bytes));
        if (preset.name.empty()) {
            preset.name = to_utf8(path.stem());
        }
        return preset;
    } catch (const Error& error) {
        fail("{}: {}", to_utf8(path), error.what());
    }
}

Preset find_preset(const std::string& name_or_path) {
    if (const auto known = std::ranges::find(pinch_presets, lower_case(name_or_path), &PinchPreset::name);
        known != pinch_presets.end()) {
        return {std::string{known->name}, for_both_hands({known->metric, known->thresholds})};
    }
    const std::filesystem::path path = path_from_utf8(name_or_path);
    if (std::error_code ignored; !path.has_extension() && !std::filesystem::exists(path, ignored)) {
        fail("{}: no such preset or file; the presets are {}", name_or_path,
             fmt::join(pinch_presets | std::views::transform(&PinchPreset::name), ", "));
    }
    return read_preset(path);
}

} // namespace handscope
