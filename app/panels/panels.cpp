#include "app/panels/panels.hpp"

#include "app/panels/lab_views.hpp"

namespace handscope::ui {

#define HANDSCOPE_DECLARE_PANEL(name, title, subject) std::unique_ptr<Panel> make_##name##_panel();
HANDSCOPE_PANELS(HANDSCOPE_DECLARE_PANEL)

#define HANDSCOPE_MAKE_PANEL(name, title, subject) make_##name##_panel(),
Panels::Panels(std::string_view first)
    : shown_{index_of_panel(first)}, wanted_{shown_}, panels_{HANDSCOPE_PANELS(HANDSCOPE_MAKE_PANEL)} {}

void Panels::draw(Context& context) {
    if (const Calibration* calibration = context.workspace.lab().calibrator.calibration()) {
        const WidgetScope scope{"calibration"};
        wanted_ = index_of_panel("pinch");
        draw_calibration(context, *calibration);
        return;
    }
    if (!ImGui::BeginTabBar("panels")) {
        return;
    }
    const WidgetScope tabs{"tabs"};
    for (std::size_t index = 0; index < panel_table.size(); ++index) {
        const PanelEntry& entry = panel_table[index];
        if (!begin_tab(entry.title, index == wanted_)) {
            continue;
        }
        if (wanted_ == index) {
            wanted_.reset();
        }
        if (!wanted_ && std::exchange(shown_, index) != index) {
            context.ask(intent::ShowModelBones{entry.subject == PanelSubject::model});
        }
        const WidgetScope scope{entry.name};
        ImGui::BeginChild(entry.title);
        panels_[index]->draw(context);
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
    ImGui::EndTabBar();
}

} // namespace handscope::ui
