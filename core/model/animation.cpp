#include "core/model/animation.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace handscope {

namespace {

glm::quat as_rotation(const glm::vec4& v) {
    return glm::normalize(glm::quat::wxyz(v.w, v.x, v.y, v.z));
}

} // namespace

glm::vec4 Keyframes::at(float time) const {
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

} // namespace handscope
