#include "app/workspace/settings_file.hpp"

#include "core/base/files.hpp"
#include "core/base/json.hpp"
#include "core/base/json_parse.hpp"
#include "core/tuning/preset.hpp"

namespace handscope {

namespace {

using Json = nlohmann::ordered_json;

constexpr int version = 1;

/// Calls `visit` with each switch's name and value.
template <class SomePreferences, class Visit>
void for_each_switch(SomePreferences& preferences, Visit visit) {
    visit("mesh", preferences.layers.mesh);
    visit("spheres", preferences.layers.spheres);
    visit("bones", preferences.layers.bones);
    visit("axes", preferences.layers.axes);
    visit("pinch_line", preferences.layers.pinch_line);
    visit("grid", preferences.layers.grid);
    visit("show_when_tracked", preferences.show_when_tracked);
    visit("humanoid_axes", preferences.humanoid_axes);
}

Layout layout_from(const Json& json) {
    Layout layout;
    const auto within = [&](const char* name, double otherwise, double least, double most) {
        return static_cast<float>(std::clamp(json.value(name, otherwise), least, most));
    };
    if (json.contains("width") && json.contains("height")) {
        layout.size = {within("width", 0, 320, 8192), within("height", 0, 240, 8192)};
    }
    layout.panel = json.value("panel", layout.panel);
    layout.panel_width = within("panel_width", layout.panel_width, 24, 200);
    layout.rig_width = within("rig_width", layout.rig_width, 24, 200);
    layout.timeline_height = within("timeline_height", layout.timeline_height, 6, 60);
    return layout;
}

Remembered remembered_from(const Json& json) {
    if (json.at("version").get<double>() > version) {
        fail("it is from a newer Handscope");
    }
    Remembered remembered{layout_from(json.value("layout", Json::object()))};
    const Json show = json.value("show", Json::object());
    for_each_switch(remembered.preferences, [&](const char* name, bool& value) { value = show.value(name, value); });
    remembered.side = find_named(side_names, json.value("hand", "")).value_or(remembered.side);
    if (json.contains("pinch")) {
        remembered.pinch = preset_from_json(json["pinch"].dump()).hands;
    }
    for (const Json& path : json.value("recent_files", Json::array())) {
        remembered.recent_files.push_back(path_from_utf8(path.get<std::string>()));
    }
    return remembered;
}

} // namespace

Remembered read_settings(const std::filesystem::path& path) {
    if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
        return {};
    }
    const Bytes bytes = read_file(path, 1U << 20U);
    try {
        return remembered_from(parse_json<Json>(as_text(bytes), 16));
    } catch (const std::exception& error) {
        fail("{}: {}", to_utf8(path), json_error_text(error));
    }
}

void write_settings(const std::filesystem::path& path, const Remembered& remembered) {
    const auto& [layout, preferences, pinch, side, recent_files] = remembered;
    Json json{{"format", "handscope-settings"},
              {"version", version},
              {"layout",
               {{"panel", layout.panel},
                {"panel_width", layout.panel_width},
                {"rig_width", layout.rig_width},
                {"timeline_height", layout.timeline_height}}},
              {"hand", side_names[side]},
              {"pinch", Json::parse(preset_to_json({"last used", pinch}))}};
    if (layout.size) {
        json["layout"].update({{"width", layout.size->x}, {"height", layout.size->y}});
    }
    for_each_switch(preferences, [&](const char* name, bool value) { json["show"][name] = value; });
    for (const auto& file : recent_files) {
        json["recent_files"].push_back(to_utf8(file));
    }
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(path.parent_path(), reported_by_the_write);
    write_file(path, json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n', Overwrite::yes);
}

SettingsFile::SettingsFile(std::filesystem::path path) : path_{std::move(path)} {
    try {
        remembered_ = read_settings(path_);
    } catch (const Error& error) {
        problem_ = fmt::format("{}. The defaults are used, and the file is left as it is.", error.what());
    }
}

std::expected<void, std::string> SettingsFile::store(const Remembered& remembered) {
    try {
        if (problem_.empty() && remembered != remembered_) {
            write_settings(path_, remembered);
            remembered_ = remembered;
        }
        return {};
    } catch (const Error& error) {
        return std::unexpected{error.what()};
    }
}

} // namespace handscope
