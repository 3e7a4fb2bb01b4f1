#include "app/workspace/preferences.hpp"

#include "core/base/files.hpp"
#include "core/base/json.hpp"
#include "core/base/json_parse.hpp"
#include "core/tuning/preset.hpp"

namespace handscope {

namespace {

using Json = nlohmann::ordered_json;

constexpr int version = 1;

/// Calls `visit` with each switch's name and value.
template <class SomeSettings, class Visit>
void for_each_switch(SomeSettings& settings, Visit visit) {
    visit("mesh", settings.layers.mesh);
    visit("spheres", settings.layers.spheres);
    visit("bones", settings.layers.bones);
    visit("axes", settings.layers.axes);
    visit("pinch_line", settings.layers.pinch_line);
    visit("grid", settings.layers.grid);
    visit("show_when_tracked", settings.show_when_tracked);
    visit("humanoid_axes", settings.humanoid_axes);
}

Layout layout_from(const Json& json) {
    Layout layout;
    const auto within = [&](const char* name, double otherwise, double least, double most) {
        return static_cast<float>(std::clamp(json.value(name, otherwise), least, most));
    };
    if (json.contains("width") && json.contains("height")) {
        layout.size = {within("width", 0, 320, 8192), within("height", 0, 240, 8192)};
    }
    layout.panel = find_named(panel_names, json.value("panel", "")).value_or(layout.panel);
    layout.panel_width = within("panel_width", layout.panel_width, 24, 200);
    layout.rig_width = within("rig_width", layout.rig_width, 24, 200);
    layout.timeline_height = within("timeline_height", layout.timeline_height, 6, 60);
    return layout;
}

Preferences preferences_from(const Json& json) {
    if (json.at("version").get<double>() > version) {
        fail("it is from a newer Handscope");
    }
    Preferences preferences{layout_from(json.value("layout", Json::object()))};
    Settings& settings = preferences.settings;
    const Json show = json.value("show", Json::object());
    for_each_switch(settings, [&](const char* name, bool& value) { value = show.value(name, value); });
    settings.side = find_named(side_names, json.value("hand", "")).value_or(settings.side);
    if (json.contains("pinch")) {
        settings.pinch = preset_from_json(json["pinch"].dump()).hands;
    }
    for (const Json& path : json.value("recent_files", Json::array())) {
        preferences.recent_files.push_back(path_from_utf8(path.get<std::string>()));
    }
    return preferences;
}

} // namespace

Preferences read_preferences(const std::filesystem::path& path) {
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return {};
    }
    const Bytes bytes = read_file(path, 1U << 20U);
    try {
        return preferences_from(parse_json<Json>(as_text(bytes), 16));
    } catch (const std::exception& error) {
        fail("{}: {}", to_utf8(path), json_error_text(error));
    }
}

void write_preferences(const std::filesystem::path& path, const Preferences& preferences) {
    const auto& [layout, settings, recent_files] = preferences;
    Json json{{"format", "handscope-settings"},
              {"version", version},
              {"layout",
               {{"panel", panel_names[layout.panel]},
                {"panel_width", layout.panel_width},
                {"rig_width", layout.rig_width},
                {"timeline_height", layout.timeline_height}}},
              {"hand", side_names[settings.side]},
              {"pinch", Json::parse(preset_to_json({"last used", settings.pinch}))}};
    if (layout.size) {
        json["layout"].update({{"width", layout.size->x}, {"height", layout.size->y}});
    }
    for_each_switch(settings, [&](const char* name, bool value) { json["show"][name] = value; });
    for (const auto& file : recent_files) {
        json["recent_files"].push_back(to_utf8(file));
    }
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(path.parent_path(), reported_by_the_write);
    write_file(path, json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n', Overwrite::yes);
}

PreferencesFile::PreferencesFile(std::filesystem::path path) : path_{std::move(path)} {
    try {
        preferences_ = read_preferences(path_);
    } catch (const Error& error) {
        problem_ = fmt::format("{}. The defaults are used, and the file is left as it is.", error.what());
    }
}

std::expected<void, std::string> PreferencesFile::store(const Preferences& preferences) {
    try {
        if (problem_.empty() && preferences != preferences_) {
            write_preferences(path_, preferences);
            preferences_ = preferences;
        }
        return {};
    } catch (const Error& error) {
        return std::unexpected{error.what()};
    }
}

} // namespace handscope
