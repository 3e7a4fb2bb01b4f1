#include "core/playback/pose_runs.hpp"

#include <algorithm>

namespace handscope {

ValidParts valid_parts(const Hand& hand) {
    ValidParts valid;
    if (hand.active) {
        for (const Joint joint : all_joints) {
            valid.positions.add(joint, hand.joints[joint].has_position());
            valid.orientations.add(joint, hand.joints[joint].has_orientation());
        }
    }
    return valid;
}

void PoseRuns::add(Time time, const ValidParts& valid) {
    if (runs_.empty() || runs_.back().valid != valid) {
        runs_.push_back({{time, time}, valid});
    }
    runs_.back().span.end = time;
}

void PoseRuns::drop_before(Time time) {
    std::erase_if(runs_, [&](const Run& run) { return run.span.end < time; });
}

std::optional<Time> PoseRuns::last_adding_to(const ValidParts& known, Time time) const {
    const auto later = std::ranges::upper_bound(runs_, time, {}, [](const Run& run) { return run.span.start; });
    const auto found = std::find_if(std::reverse_iterator{later}, runs_.rend(),
                                    [&](const Run& run) { return run.valid.adds_to(known); });
    return found != runs_.rend() ? std::optional{std::min(found->span.end, time)} : std::nullopt;
}

} // namespace handscope
