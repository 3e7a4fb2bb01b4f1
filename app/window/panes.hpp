#pragma once

#include "app/ui/theme.hpp"

namespace handscope::ui {

/// An opaque, padded area.
inline void begin_pane(const char* id, const ImVec2& size, ImGuiChildFlags flags = 0,
                       ImGuiWindowFlags window_flags = 0) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, rgba(panel_color));
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, 0);
    ImGui::BeginChild(id, size, flags | ImGuiChildFlags_AlwaysUseWindowPadding, window_flags);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

/// Undoes the spacing after the last item, so that panes touch.
inline void close_gap() {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

} // namespace handscope::ui
