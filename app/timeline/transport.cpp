#include "app/timeline/transport.hpp"

#include "app/timeline/actions.hpp"
#include "app/ui/time_axis.hpp"

namespace handscope::ui {

namespace {

void draw_speed(Playback& playback) {
    ImGui::SetNextItemWidth(em(3.2F));
    if (begin_combo("##speed", fmt::format("{:g}x", playback.speed).c_str(), ImGuiComboFlags_NoArrowButton)) {
        for (const double speed : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0}) {
            if (selectable(fmt::format("{:g}x", speed).c_str(), speed == playback.speed)) {
                playback.speed = speed;
            }
        }
        ImGui::EndCombo();
    }
    tooltip("Playback speed");
}

} // namespace

void draw_transport(Context& context, TimeView& view) {
    const Playhead& playhead = context.playhead();
    const bool is_clip = playhead.clip() != nullptr;
    if (button(playhead.is_paused() ? "Play" : "Pause", true, {em(3.6F), 0})) {
        toggle_pause(context);
    }
    tooltip(is_clip ? "Space" : "Holds the last two minutes, to scrub back through and save. Space");
    for (const int frames : {-1, 1}) {
        ImGui::SameLine(0, em(0.15F));
        if (ImGui::ArrowButton(frames < 0 ? "back" : "forward", frames < 0 ? ImGuiDir_Left : ImGuiDir_Right)) {
            context.ask(intent::Step{frames});
        }
        tooltip(frames < 0 ? "One frame back" : "One frame on");
    }
    ImGui::SameLine();
    const float clock_start = ImGui::GetCursorPosX();
    caption(format_time(playhead.position(), 3), palette::plain);
    ImGui::SameLine(
        clock_start +
        ImGui::CalcTextSize(playhead.extent().end < std::chrono::hours{1} ? "00:00.000" : "00:00:00.000").x + em(0.3F));

    Playback playback = playhead.playback();
    ImGui::BeginDisabled(!is_clip);
    draw_speed(playback);
    continue_line(em(3.4F), em(0.3F));
    playback.loops ^= segments("loop", std::array<std::string_view, 1>{"Loop"}, playback.loops ? 0 : 1).has_value();
    tooltip("Repeats the selection, or else everything");
    ImGui::EndDisabled();
    context.change(playback);
    continue_line(em(2.4F), em(0.3F));
    if (button("Fit")) {
        view.show(playhead.extent());
    }
    tooltip("Shows everything. Scroll over the strips to zoom, and Shift+scroll or middle-drag to move.");
    continue_line(em(3.3F), em(0.3F));
    if (button("Mark")) {
        add_marker(context, playhead.position());
    }
    tooltip("Puts a marker here. Right-click one to name or remove it. M");
    continue_line(em(3.8F), em(0.3F));
    if (button("Save...")) {
        ask_to_save(context);
    }
    tooltip("Saves the selection, or else everything. Shift+drag selects. Ctrl+S");
}

} // namespace handscope::ui
