#include "core/gltf/animation.hpp"
#include "core/repair/rewrite.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <set>

namespace handscope {

using gltf::elements;
using gltf::Json;

namespace {

constexpr float resampling_rate_hz = 120;
constexpr int most_samples_between_keys = 240;

/// One source animation, played on the source's nodes.
class Clip {
public:
    Clip(const gltf::Document& document, const Json& animation, const Model& model)
        : model_{model}, json_nodes_{document.json.at("nodes")}, tracks_{gltf::read_tracks(document, animation)} {}

    const NodeTracks* tracks_of(NodeIndex node) const {
        const auto found = model_.nodes[node].gltf_index ? tracks_.find(*model_.nodes[node].gltf_index) : tracks_.end();
        return found != tracks_.end() ? &found->second : nullptr;
    }

    /// The product of the nodes' local transforms, listed from the bottom up.
    glm::mat4 along(const std::vector<NodeIndex>& path, float time) const {
        glm::mat4 matrix{1};
        for (const NodeIndex node : path) {
            const NodeTracks* tracks = tracks_of(node);
            matrix = (tracks != nullptr
                          ? to_matrix(
                                tracks->at(time, gltf::local_transform(json_nodes_.at(*model_.nodes[node].gltf_index))))
                          : model_.nodes[node].local) *
                     matrix;
        }
        return matrix;
    }

private:
    const Model& model_;
    const Json& json_nodes_;
    std::map<std::size_t, NodeTracks> tracks_;
};

/// The source nodes between a node's carrier and its new parent's, on each side of their common ancestor.
struct Route {
    std::vector<NodeIndex> down_to_node;
    std::vector<NodeIndex> down_to_parent;
};

Route route_between(const Model& model, std::optional<NodeIndex> node, std::optional<NodeIndex> parent) {
    Route route;
    while (node != parent) {
        auto& deeper = node > parent ? node : parent;
        auto& its_way = node > parent ? route.down_to_node : route.down_to_parent;
        its_way.push_back(*deeper);
        deeper = model.nodes[*deeper].parent;
    }
    return route;
}

struct Keys {
    std::vector<float> times;
    bool are_steps = true;
};

/// The source's own key times reproduce one node's linear or stepped tracks exactly. Curves, and
/// the combined motion of several nodes, need keys in between.
Keys key_times(const Clip& clip, const Route& route) {
    std::set<float> times;
    std::set<float> jumps;
    int moving_nodes = 0;
    bool is_curved = !route.down_to_parent.empty();
    bool are_steps = true;
    for (const auto& path : {route.down_to_node, route.down_to_parent}) {
        for (const NodeIndex node : path) {
            const NodeTracks* tracks = clip.tracks_of(node);
            moving_nodes += tracks != nullptr ? 1 : 0;
            for (std::size_t i = 0; tracks != nullptr && i < tracks->tracks.size(); ++i) {
                if (const auto& track = tracks->tracks[i]) {
                    auto& moments = track->interpolation == Interpolation::step ? jumps : times;
                    moments.insert(track->times.begin(), track->times.end());
                    is_curved =
                        is_curved || track->interpolation == Interpolation::cubic || node != route.down_to_node.front();
                    are_steps = are_steps && track->interpolation == Interpolation::step;
                }
            }
        }
    }
    for (const float jump : jumps) {
        times.insert(jump);
        if (!are_steps && jump > *jumps.begin()) {
            times.insert(std::nextafter(jump, 0.0F));
        }
    }
    Keys keys{.are_steps = are_steps};
    for (const float time : times) {
        if (!keys.times.empty() && !are_steps && (is_curved || moving_nodes > 1)) {
            const float from = keys.times.back();
            const int parts = static_cast<int>(
                std::min(std::ceil((time - from) * resampling_rate_hz - 0.01F), float{most_samples_between_keys}));
            for (int part = 1; part < parts; ++part) {
                keys.times.push_back(glm::mix(from, time, static_cast<float>(part) / static_cast<float>(parts)));
            }
        }
        keys.times.push_back(time);
    }
    if (keys.times.empty()) {
        keys.times.push_back(0);
    }
    return keys;
}

glm::vec4 part_of(const Transform& transform, std::size_t path) {
    const glm::quat& q = transform.pose.orientation;
    return path == 1 ? glm::vec4{q.x, q.y, q.z, q.w}
                     : glm::vec4{path == 0 ? transform.pose.position : transform.scale, 0};
}

/// Adds a channel for each path that was animated before or that leaves the new rest pose.
void add_channels(gltf::Document& document, Json& animation, std::size_t node, const Keys& keys,
                  const std::vector<Transform>& samples, const Transform& rest, const NodeTracks* old_tracks) {
    std::optional<std::size_t> input;
    for (std::size_t path = 0; path < gltf::transform_paths.size(); ++path) {
        const std::size_t width = path == 1 ? 4 : 3;
        bool is_needed = old_tracks != nullptr && old_tracks->tracks[path];
        std::vector<float> values;
        glm::vec4 previous = part_of(rest, path);
        for (const Transform& sample : samples) {
            glm::vec4 value = part_of(sample, path);
            value *= path == 1 && glm::dot(value, previous) < 0 ? -1.0F : 1.0F;
            is_needed = is_needed || glm::distance(value, part_of(rest, path)) > (path == 2 ? 1e-4F : 1e-5F);
            values.insert(values.end(), glm::value_ptr(value), glm::value_ptr(value) + width);
            previous = value;
        }
        if (is_needed) {
            if (!input) {
                input = document.add("accessors", document.store(keys.times, "SCALAR", gltf::Usage::other));
            }
            const std::size_t output =
                document.add("accessors", document.store(values, path == 1 ? "VEC4" : "VEC3", gltf::Usage::other));
            animation["channels"].push_back({{"sampler", animation["samplers"].size()},
                                             {"target", {{"node", node}, {"path", gltf::transform_paths[path]}}}});
            animation["samplers"].push_back(
                {{"input", *input}, {"output", output}, {"interpolation", keys.are_steps ? "STEP" : "LINEAR"}});
        }
    }
}

} // namespace

void Rewrite::animations() {
    for (Json& animation : elements(document_.json, "animations")) {
        const Clip clip{document_, animation, source_};
        const Json old_channels = std::exchange(animation["channels"], Json::array());
        const Json old_samplers = std::exchange(animation["samplers"], Json::array());
        std::set<std::size_t> rewritten;
        for (const auto& [index, node] : by_gltf_index_) {
            const PlannedNode& planned = plan_.nodes[node];
            const PlannedNode* parent = planned.parent ? &plan_.nodes[*planned.parent] : nullptr;
            const auto parent_carrier = parent != nullptr ? parent->carrier : std::nullopt;
            const glm::mat4 before = parent_carrier ? affine_inverse(parent->correction) : uniform_scaling(plan_.scale);
            const bool is_untouched = node < source_.nodes.size() && planned.parent == source_.nodes[node].parent &&
                                      nearly_equal(before, glm::mat4{1}) &&
                                      nearly_equal(planned.correction, glm::mat4{1}) &&
                                      nearly_equal(plan_.local(node), source_.nodes[node].local);
            const Json& entry = document_.json["nodes"][index];
            if (is_untouched || !planned.carrier ||
                (entry.contains("skin") && !entry.contains("children") && !planned.is_bone)) {
                continue;
            }
            const Route route = route_between(source_, planned.carrier, parent_carrier);
            const Keys keys = key_times(clip, route);
            std::vector<Transform> samples;
            samples.reserve(keys.times.size());
            for (const float time : keys.times) {
                const glm::mat4 local = before * affine_inverse(clip.along(route.down_to_parent, time)) *
                                        clip.along(route.down_to_node, time) * planned.correction;
                samples.push_back(
                    decompose(is_finite(local[0] + local[1] + local[2] + local[3]) ? local : plan_.local(node)));
            }
            add_channels(document_, animation, index, keys, samples, decompose(plan_.local(node)),
                         node < source_.nodes.size() ? clip.tracks_of(node) : nullptr);
            rewritten.insert(index);
        }
        for (Json channel : old_channels) {
            const Json& target = channel.at("target");
            if (!target.contains("node") || !rewritten.contains(target["node"]) || target.at("path") == "weights") {
                animation["samplers"].push_back(old_samplers.at(channel.at("sampler").get<std::size_t>()));
                channel["sampler"] = animation["samplers"].size() - 1;
                animation["channels"].push_back(std::move(channel));
            }
        }
    }
}

} // namespace handscope
