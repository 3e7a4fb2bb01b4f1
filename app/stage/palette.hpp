#pragma once

#include <glm/vec3.hpp>

#include <array>

/// In sRGB. The view and the panels give a colour the same meaning.
namespace handscope::palette {

inline constexpr glm::vec3 tracked{0.36F, 0.84F, 0.56F};
inline constexpr glm::vec3 estimated{0.98F, 0.74F, 0.26F};
inline constexpr glm::vec3 invalid{0.98F, 0.43F, 0.43F};
inline constexpr glm::vec3 held{0.7F, 0.5F, 1.0F};
inline constexpr glm::vec3 stale{0.56F, 0.59F, 0.65F};
inline constexpr glm::vec3 chosen{0.33F, 0.68F, 1.0F};
inline constexpr glm::vec3 pinched{1.0F, 0.5F, 0.82F};
inline constexpr glm::vec3 plain{0.9F, 0.92F, 0.95F};
inline constexpr glm::vec3 left_hand{0.72F, 0.62F, 1.0F};
inline constexpr glm::vec3 right_hand{0.35F, 0.82F, 0.9F};
inline constexpr std::array<glm::vec3, 3> axes{{{1.0F, 0.3F, 0.3F}, {0.4F, 0.9F, 0.3F}, {0.3F, 0.5F, 1.0F}}};

} // namespace handscope::palette
