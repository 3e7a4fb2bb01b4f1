#include "app/panels/lab_views.hpp"

namespace handscope::ui {

namespace {

/// Smaller than asked where it would not fit on one line.
void centred(std::string_view line, float size, const glm::vec3& color) {
    const std::string whole{line};
    const float room = ImGui::GetContentRegionAvail().x;
    const float scale = std::min(size, 0.96F * room / std::max(ImGui::CalcTextSize(whole.c_str()).x, 1.0F));
    ImGui::PushFont(nullptr, std::floor(scale * ImGui::GetStyle().FontSizeBase));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + (room - ImGui::CalcTextSize(whole.c_str()).x) / 2);
    text(whole, color);
    ImGui::PopFont();
}

void bar(double share, float height, const glm::vec3& color) {
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, rgba(color));
    ImGui::ProgressBar(static_cast<float>(share), {-1, height}, "");
    ImGui::PopStyleColor();
}

/// Two clicks in two places, because the pinches that it asks for also click on the board.
void draw_stop(Context& context) {
    bool& is_asking = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("asking"));
    if (button(is_asking ? "Go on" : "Stop")) {
        is_asking = !is_asking;
    }
    ImGui::SameLine(0, em(2));
    if ((is_asking && button("Stop and discard")) || ImGui::IsKeyPressed(ImGuiKey_Escape)) {
        is_asking = false;
        context.ask(lab::StopCalibration{});
    }
    ImGui::SameLine();
}

} // namespace

void draw_calibration(Context& context, const Calibration& calibration) {
    const Prompt& prompt = calibration.prompt();
    const double left_s = to_seconds(calibration.duration() - calibration.elapsed());
    draw_stop(context);
    ImGui::AlignTextToFramePadding();
    right_aligned(fmt::format("Calibrating: {:.0f} s left", std::ceil(left_s)), dim_text);
    bar(1 - left_s / to_seconds(calibration.duration()), em(0.3F), palette::chosen);

    const float top = ImGui::GetCursorPosY() + std::max(ImGui::GetContentRegionAvail().y - em(16), 0.0F) / 2;
    const auto line = [top](float from_top) { ImGui::SetCursorPosY(top + em(from_top)); };
    const bool is_starting = prompt.start == Time{};
    const glm::vec3 color = is_pinch(prompt.gesture)          ? palette::pinched
                            : prompt.gesture == Gesture::open ? palette::plain
                                                              : palette::chosen;
    line(0);
    centred(calibration.is_waiting() ? "Show a hand"
            : is_starting            ? "Get ready"
                                     : gesture_titles[prompt.gesture],
            4.5F, color);
    line(5.8F);
    centred(is_starting ? "Follow the prompts with one hand or both." : gesture_hints[prompt.gesture], 1.35F,
            palette::plain);
    line(8.2F);
    bar(to_seconds(prompt.end - calibration.elapsed()) / to_seconds(prompt.end - prompt.start), em(0.8F), color);
    line(10);
    centred(calibration.upcoming() ? fmt::format("Next: {}", gesture_titles[*calibration.upcoming()]) : "Nearly done",
            2, dim_text);
    line(13.5F);
    centred(calibration.sees_hand() ? "" : "No hand is tracked.", 1.5F, palette::estimated);
}

} // namespace handscope::ui
