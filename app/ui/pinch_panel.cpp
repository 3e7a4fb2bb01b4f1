#include "app/ui/panels.hpp"
#include "app/ui/pinch_plot.hpp"

namespace handscope::ui {

namespace {

std::string runtime_values(const Hand& hand) {
    std::string line;
    line += hand.interaction_pinch ? fmt::format(" interaction {:.2f}", *hand.interaction_pinch) : "";
    line += hand.aim_pinch ? fmt::format(" FB aim {:.2f}", *hand.aim_pinch) : "";
    return line.empty() ? "" : "Runtime's own:" + line;
}

void draw_hand(const Inspection& inspection, Side side) {
    const PinchState& pinch = inspection.pinch(side);
    text(fmt::format("{} hand", side_titles[side]), hand_colors[side]);
    ImGui::SameLine();
    right_aligned(fmt::format("{} press{}", pinch.presses, pinch.presses == 1 ? "" : "es"), dim_text);
    ImGui::PushFont(nullptr, 26);
    text(pinch.distance ? format_distance(*pinch.distance, inspection.settings().pinch[side].metric) : "–",
         pinch.held ? palette::pinched : palette::plain);
    ImGui::PopFont();
    ImGui::SameLine(em(8.6F));
    badge(!pinch.distance       ? "GATED"
          : pinch.held          ? "PINCHED"
          : pinch.awaiting_open ? "DISARMED"
                                : "OPEN",
          !pinch.distance || pinch.awaiting_open ? palette::estimated
          : pinch.held                           ? palette::pinched
                                                 : dim_text);
    if (!pinch.distance) {
        wrapped(fmt::format("Cannot pinch: {}.", gate_reason(pinch.distance.error())), palette::estimated);
    } else {
        wrapped(pinch.awaiting_open ? "Open the fingers to rearm." : runtime_values(inspection.frame().hands[side]),
                dim_text);
    }
}

void draw_presets(PinchSettings& pinch) {
    const auto is_current = [&](const PinchPreset& preset) {
        return preset.metric == pinch.metric && preset.thresholds == pinch.thresholds;
    };
    std::array<std::string_view, pinch_presets.size()> names;
    std::ranges::transform(pinch_presets, names.begin(), &PinchPreset::name);
    if (const auto chosen =
            segments("preset", names, std::ranges::find_if(pinch_presets, is_current) - pinch_presets.begin())) {
        pinch = {pinch_presets[*chosen].metric, pinch_presets[*chosen].thresholds, pinch.rearm};
    }
    tooltip("The thresholds that other toolkits use.");
}

void label(std::string_view name) {
    caption(name);
    ImGui::SameLine(em(4.2F));
}

void draw_slider(const char* name, PinchSettings& pinch, double Thresholds::* which) {
    const MetricScale scale = metric_scales[pinch.metric];
    double value = pinch.thresholds.*which;
    label(name);
    ImGui::SetNextItemWidth(-1);
    ImGui::PushID(name);
    if (ImGui::SliderScalar("", ImGuiDataType_Double, &value, &scale.least, &scale.most,
                            pinch.metric == Metric::normalized ? "%.2f" : "%.1f mm")) {
        move_threshold(pinch, which, value);
    }
    ImGui::PopID();
}

} // namespace

void draw_pinch_panel(Context& context) {
    const float card_width = (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
    for (const Side side : both_sides) {
        ImGui::BeginChild(ImGui::GetID(std::to_underlying(side)), {card_width, em(6.8F)}, ImGuiChildFlags_Borders,
                          ImGuiWindowFlags_NoScrollbar);
        draw_hand(context.workspace.inspection(), side);
        ImGui::EndChild();
        if (side == Side::left) {
            ImGui::SameLine();
        }
    }
    PinchSettings& pinch = context.settings.pinch[Side::right];
    label("Preset");
    draw_presets(pinch);
    label("Metric");
    if (segmented("metric", pinch.metric, metric_names)) {
        pinch.thresholds = default_thresholds[pinch.metric];
    }
    tooltip("center: between the centres of the thumb and index tips.\nsurface: less both radii.\n"
            "normalized: over the index finger's length, so thresholds are ratios.");
    ImGui::SameLine(0, em(1));
    ImGui::Checkbox("Rearm", &pinch.rearm);
    tooltip("When focus or tracking returns with the fingers closed, wait for them to open before the next pinch.");
    draw_slider("Enter", pinch, &Thresholds::enter);
    draw_slider("Release", pinch, &Thresholds::release);
    context.settings.pinch[Side::left] = pinch;
    draw_pinch_plot(context);
}

} // namespace handscope::ui
