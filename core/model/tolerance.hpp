#pragma once

#include <glm/glm.hpp>

#include <algorithm>

namespace handscope {

/// Column by column, relative to the lengths of the first's.
inline bool nearly_equal(const glm::mat4& a, const glm::mat4& b, float tolerance = 2e-5F) {
    const auto is_near = [&](int column) {
        return glm::distance(a[column], b[column]) <= tolerance * std::max(glm::length(a[column]), 1e-6F);
    };
    return is_near(0) && is_near(1) && is_near(2) && is_near(3);
}

} // namespace handscope
