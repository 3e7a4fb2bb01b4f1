#include "core/recording/details.hpp"

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/recording/annotations.hpp"

#include <nlohmann/json.hpp>

namespace handscope {

namespace {

using Json = nlohmann::json;

Time time_from(const Json& nanoseconds) {
    if (!nanoseconds.is_number_integer() || !(std::abs(nanoseconds.get<double>()) <= longest_time_s * 1e9)) {
        fail("a time is no whole number of nanoseconds");
    }
    return Time{nanoseconds.get<std::int64_t>()};
}

template <class Key>
Key key_from(const Json& name, const EnumNames<Key>& names) {
    const auto key = find_named(names, name.get_ref<const std::string&>());
    if (!key) {
        fail("'{}' is none of {}", printable(name.get<std::string>().substr(0, 40)), fmt::join(names, ", "));
    }
    return *key;
}

/// By reference, since copying a deeply nested value would overflow the stack.
const Json& member(const Json& object, const char* name, const Json& otherwise) {
    const auto found = object.find(name);
    return found != object.end() ? *found : otherwise;
}

Json joints_to_json(JointSet joints) {
    Json names = Json::array();
    for (const Joint joint : joints) {
        names.push_back(joint_names[joint]);
    }
    return names;
}

JointSet joints_from(const Json& names) {
    JointSet joints;
    for (const Json& name : names) {
        joints.add(key_from(name, joint_names));
    }
    return joints;
}

constexpr EnumNames<Derived> fixed_rules{{
    "the palm is put in the middle of the middle metacarpal",
    "every pose that is given counts as VALID and TRACKED, unless the file marks it as lost",
    "a hand counts as active when any of its flags is set",
    "the session counts as focused",
}};

} // namespace

std::vector<std::string> derived_statements(const Details& details) {
    std::vector<std::string> statements;
    for (const Derived part : all_derived) {
        if (details.derived[part]) {
            statements.push_back(
                printable(fixed_rules[part].empty() ? details.derived_notes[part] : fixed_rules[part]));
        }
    }
    return statements;
}

bool has_inferences(const Details& details) {
    return std::ranges::any_of(all_derived,
                               [&](Derived part) { return details.derived[part] && fixed_rules[part].empty(); });
}

Details excerpt(Details details, Time first, Time last) {
    set_annotations(details, annotations_within(annotations_of(details), first, last));
    for (Marker& marker : details.markers) {
        marker.time -= first;
    }
    if (details.labels) {
        for (Label& label : details.labels->pinches) {
            label = {label.side, label.start - first, label.end - first};
        }
    }
    details.clock_offset += first;
    return details;
}

std::string details_to_json(const Details& details) {
    Json json = Json::object();
    if (!details.facts.empty()) {
        json["facts"] = details.facts;
    }
    for (const Derived part : all_derived) {
        if (details.derived[part]) {
            json["derived"].push_back(derived_names[part]);
        }
        if (!details.derived_notes[part].empty()) {
            json["derived_notes"][derived_names[part]] = details.derived_notes[part];
        }
    }
    if (details.unrecorded != Unrecorded{}) {
        json["unrecorded"] = {{"positions", joints_to_json(details.unrecorded.positions)},
                              {"orientations", joints_to_json(details.unrecorded.orientations)}};
    }
    for (const Marker& marker : details.markers) {
        json["markers"].push_back({{"time_ns", marker.time.count()}, {"text", marker.text}});
    }
    if (details.labels) {
        json["labels"] = {{"source", details.labels->source}, {"pinches", Json::array()}};
        for (const Label& label : details.labels->pinches) {
            json["labels"]["pinches"].push_back(
                {{"hand", side_names[label.side]}, {"start_ns", label.start.count()}, {"end_ns", label.end.count()}});
        }
    }
    if (details.clock_offset != Time{}) {
        json["clock_offset_ns"] = details.clock_offset.count();
    }
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Details details_from_json(std::string_view text) try {
    const Json json = Json::parse(text);
    if (!json.is_object()) {
        fail("no JSON object");
    }
    const Json none = Json::array();
    Details details;
    for (const auto& [name, value] : member(json, "facts", none).items()) {
        details.facts[name] = value.get<std::string>();
    }
    for (const Json& name : member(json, "derived", none)) {
        details.derived[key_from(name, derived_names)] = true;
    }
    for (const auto& [name, note] : member(json, "derived_notes", none).items()) {
        details.derived_notes[key_from(name, derived_names)] = note.get<std::string>();
    }
    if (const auto found = json.find("unrecorded"); found != json.end()) {
        details.unrecorded = {joints_from(found->at("positions")), joints_from(found->at("orientations"))};
    }
    for (const Json& marker : member(json, "markers", none)) {
        details.markers.push_back({time_from(marker.at("time_ns")), marker.at("text").get<std::string>()});
    }
    if (json.contains("labels")) {
        details.labels = {json["labels"].at("source").get<std::string>(), {}};
        for (const Json& label : json["labels"].at("pinches")) {
            details.labels->pinches.push_back({key_from(label.at("hand"), side_names), time_from(label.at("start_ns")),
                                               time_from(label.at("end_ns"))});
        }
    }
    details.clock_offset = time_from(member(json, "clock_offset_ns", 0));
    return details;
} catch (const Json::exception& error) {
    throw Error{json_error_text(error)};
}

} // namespace handscope
