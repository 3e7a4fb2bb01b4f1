#include "core/gltf/animation.hpp"

#include "core/base/error.hpp"

namespace handscope::gltf {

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
        Keyframes track{document.read(sampler.at("input")), document.read(sampler.at("output")),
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
