#include "core/mapping/map_file.hpp"

#include "core/base/json.hpp"
#include "core/base/json_parse.hpp"

namespace handscope {

namespace {

using Json = nlohmann::ordered_json;

constexpr std::uintmax_t largest_map_file = std::uintmax_t{4} << 20U;
constexpr int deepest_map = 16;

std::string to_text(const Json& json, int indent = -1) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Compared as JSON spells them, so that a name that is not UTF-8 still finds itself.
std::vector<NodeIndex> nodes_named(const Model& model, const Json& name) {
    const auto& plain = name.get_ref<const std::string&>();
    const std::string wanted = to_text(name);
    const bool may_differ = wanted.contains("\uFFFD");
    std::vector<NodeIndex> nodes;
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        if (may_differ ? to_text(model.nodes[node].name) == wanted : model.nodes[node].name == plain) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

NodeIndex find_bone(const Model& model, const Json& entry) {
    const Json& name = entry.is_object() && entry.contains("name") ? entry["name"] : entry;
    if (!name.is_string()) {
        fail("expected a bone's name");
    }
    std::vector<NodeIndex> nodes = nodes_named(model, name);
    if (nodes.empty()) {
        fail("the model has no bone named {}", to_text(name));
    }
    if (entry.is_object() && entry.contains("occurrence")) {
        const Json& occurrence = entry["occurrence"];
        if (!occurrence.is_number_unsigned() || occurrence == 0 || occurrence > nodes.size()) {
            fail("occurrence must be from 1 to {}", nodes.size());
        }
        return nodes[occurrence.get<std::size_t>() - 1];
    }
    if (nodes.size() > 1) {
        std::erase_if(nodes, [&](NodeIndex node) { return !model.nodes[node].is_bone; });
    }
    if (nodes.size() != 1) {
        fail(R"(several nodes are named {0}; write {{"name": {0}, "occurrence": 1}} to pick one)", to_text(name));
    }
    return nodes.front();
}

void read_hand(const Model& model, const std::string& side_name, const Json& hand, BoneMaps& maps) {
    const auto side = find_named(side_names, lower_case(side_name));
    if (!side || !hand.contains("bones") || !hand["bones"].is_object()) {
        fail(R"(hands.{}: expected "left" or "right", holding an object "bones")", printable(side_name));
    }
    for (const auto& [joint_name, entry] : hand["bones"].items()) {
        try {
            const auto joint = find_named(joint_names, lower_case(joint_name));
            if (!joint) {
                fail("no such joint; joints are named like index_proximal");
            }
            if (entry.is_null()) {
                continue;
            }
            // The report of `rig` gives plain names, and beside them which of several namesakes each one is.
            const bool has_occurrence =
                entry.is_string() && hand.contains("occurrences") && hand["occurrences"].contains(joint_name);
            const NodeIndex node = find_bone(
                model, has_occurrence ? Json{{"name", entry}, {"occurrence", hand["occurrences"][joint_name]}} : entry);
            if (std::ranges::any_of(maps, [&](const BoneMap& bones) { return joint_of(bones, node).has_value(); })) {
                fail("this bone is already given to another joint");
            }
            maps[*side][*joint] = node;
        } catch (const Error& error) {
            fail("hands.{}.bones.{}: {}", side_name, printable(joint_name), error.what());
        }
    }
}

} // namespace

std::optional<std::size_t> occurrence_of(const Model& model, NodeIndex node) {
    const std::vector<NodeIndex> namesakes = nodes_named(model, model.nodes[node].name);
    if (namesakes.size() == 1) {
        return std::nullopt;
    }
    return std::ranges::find(namesakes, node) - namesakes.begin() + 1;
}

std::string map_to_json(const Model& model, const BoneMaps& bones) {
    Json json{{"format", "handscope-bone-map"}, {"version", map_format_version}, {"hands", Json::object()}};
    for (const Side side : both_sides) {
        for (const Joint joint : all_joints) {
            if (const auto node = bones[side][joint]) {
                const Json name = model.nodes[*node].name;
                const auto occurrence = occurrence_of(model, *node);
                json["hands"][side_names[side]]["bones"][joint_names[joint]] =
                    occurrence ? Json{{"name", name}, {"occurrence", *occurrence}} : name;
            }
        }
    }
    return to_text(json, 2) + "\n";
}

BoneMaps load_map(const std::filesystem::path& path, const Model& model) {
    const Bytes content = read_file(path, largest_map_file);
    try {
        const auto json = parse_json<Json>(as_text(content), deepest_map, JsonComments::allowed);
        if (!json.contains("hands") || !json["hands"].is_object()) {
            fail(R"(this is no bone map: it has no object "hands")");
        }
        if (const Json version = json.value("version", Json(1)); !version.is_number()) {
            fail("version must be a number, with no quotes");
        } else if (version > map_format_version) {
            fail("it has format version {}, and this Handscope reads up to version {}", to_text(version),
                 map_format_version);
        }
        BoneMaps maps;
        for (const auto& [side, hand] : json["hands"].items()) {
            read_hand(model, side, hand, maps);
        }
        return maps;
    } catch (const Json::exception& error) {
        fail("{}: not valid JSON: {}", to_utf8(path), json_error_text(error));
    } catch (const Error& error) {
        fail("{}: {}", to_utf8(path), error.what());
    }
}

} // namespace handscope
