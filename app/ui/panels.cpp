#include "app/ui/panels.hpp"

#include "app/ui/lab_views.hpp"

namespace handscope::ui {

void Panels::draw(Context& context) {
    constexpr EnumArray<PanelId, const char*, 5> titles{{"Joints", "Pinch", "Rig", "Health", "Runtime"}};
    if (const Calibration* calibration = context.workspace.lab().calibration()) {
        wanted_ = PanelId::pinch;
        draw_calibration(context, *calibration);
        return;
    }
    if (!ImGui::BeginTabBar("panels")) {
        return;
    }
    for (const PanelId panel : all_panels) {
        if (!ImGui::BeginTabItem(titles[panel], nullptr, panel == wanted_ ? ImGuiTabItemFlags_SetSelected : 0)) {
            continue;
        }
        wanted_ = wanted_ == panel ? std::nullopt : wanted_;
        if (!wanted_ && std::exchange(shown_, panel) != panel) {
            context.settings.show_model_bones = panel == PanelId::rig;
            context.settings.is_assigning = false;
        }
        ImGui::BeginChild(titles[panel]);
        switch (panel) {
        case PanelId::joints: joints_.draw(context); break;
        case PanelId::pinch: pinch_.draw(context); break;
        case PanelId::rig: rig_.draw(context); break;
        case PanelId::health: health_.draw(context); break;
        case PanelId::runtime: draw_runtime_panel(context); break;
        }
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

} // namespace handscope::ui
