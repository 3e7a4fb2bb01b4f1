#include "core/logs/layout_file.hpp"

#include "core/base/files.hpp"
#include "core/base/json.hpp"
#include "core/base/json_parse.hpp"
#include "core/base/text.hpp"

#include <ranges>

namespace handscope {

namespace {

constexpr std::string_view layout_format = "handscope-layout";
constexpr int layout_version = 1;
constexpr std::uintmax_t largest_layout = std::uintmax_t{4} << 20U;

/// Calls `visit(key, choice, names)` for each choice among words.
void visit_choices(auto& options, const auto& visit) {
    visit("units", options.unit, unit_names);
    visit("axes", options.axes, axes_names);
    visit("time_unit", options.time_unit, time_unit_names);
    visit("hand", options.hand, side_names);
    visit("joint_order", options.joint_order, joint_order_names);
}

std::optional<ColumnRole> role_from(const std::string& column, const nlohmann::json& value) {
    const std::string text = value.is_string() ? lower_case(value.get<std::string>()) : "";
    if (text == "ignore") {
        return std::nullopt;
    }
    std::vector<std::string_view> words;
    for (const auto word : std::views::split(text, '.')) {
        words.emplace_back(word);
    }
    std::span<const std::string_view> rest = words;
    const auto take = [&](const auto& names) {
        const auto found = rest.empty() ? std::nullopt : find_named(names, rest.front());
        rest = rest.subspan(found ? 1 : 0);
        return found;
    };
    const auto owner = take(owner_names);
    const auto joint = take(joint_names);
    const auto field = take(field_names);
    if (!field || !rest.empty()) {
        fail(R"(the column '{}' has the role '{}'; expected one such as "left.index_tip.px", "time" or "ignore")",
             printable(column.substr(0, 80)), printable(text.substr(0, 80)));
    }
    return ColumnRole{owner.value_or(Owner::any), joint, *field};
}

void read_layout(nlohmann::json json, ImportOptions& options) {
    if (!json.is_object() || json["format"] != layout_format) {
        fail(R"(not a layout: it lacks "format": "{}")", layout_format);
    }
    if (json["version"] != layout_version) {
        fail(R"(this Handscope reads layouts of "version" {}, not {})", layout_version,
             printable(json["version"].dump().substr(0, 40)));
    }
    visit_choices(options, [&](const char* key, auto& choice, const auto& names) {
        const auto found =
            json[key].is_string() ? find_named(names, lower_case(json[key].template get<std::string>())) : std::nullopt;
        if (!found && !json[key].is_null()) {
            fail(R"("{}" is none of {})", key, fmt::join(names, ", "));
        }
        choice = choice ? choice : found;
        json.erase(key);
    });
    if (const auto& rate = json["rate_hz"]; !rate.is_null()) {
        if (!rate.is_number() || rate < slowest_rate_hz || rate > fastest_rate_hz) {
            fail(R"("rate_hz" is no number from {} to {})", slowest_rate_hz, fastest_rate_hz);
        }
        options.rate = options.rate.value_or(rate.get<double>());
    }
    for (const auto& [column, role] : json["columns"].items()) {
        options.columns.try_emplace(column, role_from(column, role));
    }
    for (const char* key : {"format", "version", "rate_hz", "columns"}) {
        json.erase(key);
    }
    if (!json.empty()) {
        fail(R"(a layout has no key "{}")", printable(json.begin().key().substr(0, 40)));
    }
}

std::string role_to_text(const std::optional<ColumnRole>& role) {
    if (!role) {
        return "ignore";
    }
    const auto word = [](std::string_view name) { return std::string{name} + '.'; };
    return (role->owner != Owner::any ? word(owner_names[role->owner]) : "") +
           (role->joint ? word(joint_names[*role->joint]) : "") + std::string{field_names[role->field]};
}

} // namespace

std::string layout_to_json(const ImportOptions& options) {
    nlohmann::ordered_json json{{"format", layout_format}, {"version", layout_version}};
    visit_choices(options, [&](const char* key, const auto& choice, const auto& names) {
        if (choice) {
            json[key] = names[*choice];
        }
    });
    if (options.rate) {
        json["rate_hz"] = *options.rate;
    }
    for (const auto& [column, role] : options.columns) {
        json["columns"][column] = role_to_text(role);
    }
    return json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

ImportOptions with_layout(ImportOptions options, const std::filesystem::path& path) {
    const Bytes bytes = read_file(path, largest_layout);
    try {
        read_layout(parse_json<nlohmann::json>(as_text(bytes), 8), options);
        return options;
    } catch (const nlohmann::json::exception& error) {
        fail("{}: {}", to_utf8(path), json_error_text(error));
    } catch (const Error& error) {
        fail("{}: {}", to_utf8(path), error.what());
    }
}

bool is_layout_file(const std::filesystem::path& path) {
    return read_start(path, largest_layout).contains(layout_format);
}

} // namespace handscope
