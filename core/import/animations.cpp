#include "core/import/animations.hpp"

#include "core/base/error.hpp"
#include "core/gltf/animation.hpp"

#include <algorithm>
#include <unordered_map>

namespace handscope {

namespace {

constexpr std::size_t most_animated_nodes = 2'000'000;

Animation& add_animation(std::string name, bool with_keyframes, Model& model) {
    if (with_keyframes && (model.animations.size() + 1) * model.nodes.size() > most_animated_nodes) {
        fail("its animations times its nodes are more than the limit of {}", most_animated_nodes);
    }
    return model.animations.emplace_back(name.empty() ? fmt::format("Animation {}", model.animations.size() + 1)
                                                      : std::move(name),
                                         std::vector<NodeTracks>(with_keyframes ? model.nodes.size() : 0));
}

template <class Key>
std::optional<Keyframes> keyframes_of(std::span<const Key> keys, double ticks_per_second) {
    constexpr bool is_rotation = std::is_same_v<Key, aiQuatKey>;
    Keyframes track{.width = is_rotation ? 4 : 3};
    for (const Key& key : keys) {
        const float time = to_float(key.mTime / ticks_per_second);
        if (!std::isfinite(time) || (!track.times.empty() && time < track.times.back())) {
            fail("an animation's keys are out of order");
        }
        track.times.push_back(time);
        track.values.insert(track.values.end(), {key.mValue.x, key.mValue.y, key.mValue.z});
        if constexpr (is_rotation) {
            track.values.push_back(key.mValue.w);
        }
    }
    return keys.empty() ? std::nullopt : std::optional{std::move(track)};
}

} // namespace

void add_animations(const aiScene& scene, bool with_keyframes, Model& model) {
    // A mesh may have a bone's name.
    std::unordered_map<std::string_view, NodeIndex> by_name;
    for (NodeIndex node = 0; with_keyframes && node < model.nodes.size(); ++node) {
        const auto [known, is_new] = by_name.try_emplace(model.nodes[node].name, node);
        known->second = model.nodes[known->second].has_mesh ? node : known->second;
    }
    for (const aiAnimation* source : std::span{scene.mAnimations, scene.mNumAnimations}) {
        Animation& animation = add_animation(source->mName.C_Str(), with_keyframes, model);
        // Assimp's own default.
        const double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : 25;
        for (const aiNodeAnim* channel : std::span{source->mChannels, source->mNumChannels}) {
            if (const auto node = by_name.find(channel->mNodeName.C_Str()); node != by_name.end()) {
                animation.nodes[node->second].tracks = {
                    keyframes_of<aiVectorKey>({channel->mPositionKeys, channel->mNumPositionKeys}, rate),
                    keyframes_of<aiQuatKey>({channel->mRotationKeys, channel->mNumRotationKeys}, rate),
                    keyframes_of<aiVectorKey>({channel->mScalingKeys, channel->mNumScalingKeys}, rate)};
            }
        }
    }
}

void add_animations(const gltf::Json& json, const gltf::Document* document, Model& model) {
    for (const gltf::Json& source : gltf::elements(json, "animations")) {
        const bool is_named = source.contains("name") && source["name"].is_string();
        Animation& animation =
            add_animation(is_named ? source["name"].get<std::string>() : "", document != nullptr, model);
        auto tracks = document != nullptr ? gltf::read_tracks(*document, source) : std::map<std::size_t, NodeTracks>{};
        for (NodeIndex node = 0; node < animation.nodes.size(); ++node) {
            if (const auto index = model.nodes[node].gltf_index; index && tracks.contains(*index)) {
                animation.nodes[node] = std::move(tracks[*index]);
            }
        }
    }
}

} // namespace handscope
