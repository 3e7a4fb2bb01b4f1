#pragma once

#include "app/stage/palette.hpp"
#include "core/base/severity.hpp"

#include <glm/vec2.hpp>
#include <imgui.h>

namespace handscope::ui {

inline constexpr glm::vec3 dim_text{0.6F, 0.63F, 0.69F};
inline constexpr glm::vec3 panel_color{0.125F, 0.137F, 0.165F};
inline constexpr glm::vec3 plot_color{0.09F, 0.1F, 0.12F};

constexpr glm::vec3 severity_color(Severity severity) {
    return severity == Severity::error     ? palette::invalid
           : severity == Severity::warning ? palette::estimated
                                           : palette::chosen;
}

inline ImVec2 to_imgui(const glm::vec2& v) {
    return {v.x, v.y};
}

inline glm::vec2 to_glm(const ImVec2& v) {
    return {v.x, v.y};
}

inline ImVec4 rgba(const glm::vec3& color, float alpha = 1) {
    return {color.r, color.g, color.b, alpha};
}

inline ImU32 packed(const glm::vec3& color, float alpha = 1) {
    return ImGui::ColorConvertFloat4ToU32(rgba(color, alpha));
}

/// Sizes are given in font heights, so that they follow the display's DPI.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

void apply_theme(float scale);

} // namespace handscope::ui
