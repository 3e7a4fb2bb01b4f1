#include "core/gltf/animation.hpp"

#include "core/base/error.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace handscope::gltf {

namespace {

glm::quat as_rotation(const glm::vec4& v) {
    return glm::normalize(glm::quat::wxyz(v.w, v.x, v.y, v.z));
}

} // namespace

glm::vec4 Track::at(float time) const {
    // A cubic key is an in-tangent, a value and an out-tangent.
    const auto element = [&](std::size_t key, std::size_t part = 1) {
        glm::vec4 value{0};
        std::copy_n(&values[(interpolation == Interpolation::cubic ? 3 * key + part : key) * width], width,
                    glm::value_ptr(value));
        return value;
    };
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    if (next == 0 || next == times.size() || interpolation == Interpolation::step) {
        return element(next == 0 ? 0 : next - 1);
    }
    const float span = times[next] - times[next - 1];
    const float t = (time - times[next - 1]) / span;
    const glm::vec4 from = element(next - 1);
    const glm::vec4 to = element(next);
    if (interpolation == Interpolation::cubic) {
        return glm::mix(from, to, t * t * (3 - 2 * t)) +
               span * t * (1 - t) * ((1 - t) * element(next - 1, 2) - t * element(next, 0));
    }
    if (width == 4) {
        const glm::quat turn = glm::slerp(as_rotation(from), as_rotation(to), t);
        return {turn.x, turn.y, turn.z, turn.w};
    }
    return glm::mix(from, to, t);
}

Transform NodeTracks::at(float time, Transform rest) const {
    const auto& [translation, rotation, scale] = tracks;
    if (translation) {
        rest.pose.position = glm::vec3{translation->at(time)};
    }
    if (rotation) {
        rest.pose.orientation = as_rotation(rotation->at(time));
    }
    if (scale) {
        rest.scale = glm::vec3{scale->at(time)};
    }
    return rest;
}

std::map<std::size_t, NodeTracks> read_tracks(const Document& document, const Json& animation) {
    std::map<std::size_t, NodeTracks> nodes;
    for (const Json& channel : elements(animation, "channels")) {
        const Json& target = channel.at("target");
        const auto path = std::ranges::find(transform_paths, target.at("path").get<std::string>());
        if (path == transform_paths.end() || !target.contains("node")) {
            continue;
        }
        const Json& sampler = animation.at("samplers").at(channel.at("sampler").get<std::size_t>());
        const std::string kind = sampler.value("interpolation", "LINEAR");
        Track track{document.read(sampler.at("input")), document.read(sampler.at("output")),
                    kind == "STEP"          ? Interpolation::step
                    : kind == "CUBICSPLINE" ? Interpolation::cubic
                                            : Interpolation::linear,
                    target["path"] == "rotation" ? 4U : 3U};
        const bool is_ordered = std::ranges::is_sorted(track.times) &&
                                std::ranges::all_of(track.times, [](float time) { return std::isfinite(time); });
        if (track.times.empty() || !is_ordered ||
            track.values.size() != track.times.size() * track.width * (kind == "CUBICSPLINE" ? 3 : 1)) {
            fail("an animation's keys are out of order or do not match its values");
        }
        nodes[target["node"]].tracks[path - transform_paths.begin()] = std::move(track);
    }
    return nodes;
}

} // namespace handscope::gltf
