#include "app/timeline/timeline_menu.hpp"

#include "app/timeline/actions.hpp"

#include <imgui_stdlib.h>

namespace handscope::ui {

std::optional<std::size_t> marker_at(const std::vector<Marker>& markers, const TimeAxis& axis, float x) {
    const auto miss = [&](const Marker& marker) { return std::abs(axis.x_of(marker.time) - x); };
    const auto nearest = std::ranges::min_element(markers, {}, miss);
    if (nearest == markers.end() || miss(*nearest) >= em(0.6F)) {
        return std::nullopt;
    }
    return nearest - markers.begin();
}

void TimelineMenu::open(const Context& context, const TimeAxis& axis, Time time) {
    const std::vector<Marker>& markers = context.playhead().details().markers;
    time_ = time;
    marker_ = marker_at(markers, axis, ImGui::GetMousePos().x);
    marker_text_ = marker_ ? markers[*marker_].text : "";
    ImGui::OpenPopup("timeline menu");
}

void TimelineMenu::draw(Context& context, TimeView& view) {
    if (!ImGui::BeginPopup("timeline menu")) {
        return;
    }
    const Playhead& playhead = context.playhead();
    const Details& details = playhead.details();
    if (marker_ && marker_ < details.markers.size()) {
        std::vector<Marker> markers = details.markers;
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(em(16));
        if (ImGui::InputTextWithHint("##marker", "The marker's text", &marker_text_,
                                     ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
            markers[*marker_].text = marker_text_;
            ImGui::CloseCurrentPopup();
        }
        if (menu_item("Remove the marker")) {
            markers.erase(markers.begin() + static_cast<std::ptrdiff_t>(*marker_));
        }
        if (markers != details.markers) {
            context.ask(intent::SetMarkers{std::move(markers)});
        }
    } else if (menu_item("Add a marker here", "M")) {
        add_marker(context, time_);
    }
    const auto selection = playhead.playback().selection;
    ImGui::SeparatorText(selection ? "Selection" : "Selection: Shift+drag");
    ImGui::BeginDisabled(!selection);
    if (menu_item("Zoom to it")) {
        view.show(*selection);
    }
    if (menu_item("Save it...", "Ctrl+S")) {
        ask_to_save(context);
    }
    for (const Side side : both_sides) {
        if (menu_item(fmt::format("Label it as a {} pinch", side_names[side]).c_str(), "Ctrl+drag")) {
            add_label(context, side, *selection);
        }
    }
    if (menu_item("Clear it", "Esc")) {
        select_span(context, {});
    }
    ImGui::EndDisabled();
    for (const Side side : both_sides) {
        const auto is_here = [&](const Label& label) {
            return label.side == side && label.start <= time_ && label.end >= time_;
        };
        if (details.labels && std::ranges::any_of(details.labels->pinches, is_here) &&
            menu_item(fmt::format("Remove the {} label here", side_names[side]).c_str())) {
            Labels labels = *details.labels;
            std::erase_if(labels.pinches, is_here);
            context.ask(intent::SetLabels{std::move(labels)});
        }
    }
    ImGui::EndPopup();
}

} // namespace handscope::ui
