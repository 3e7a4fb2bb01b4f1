#include "app/ui/timeline.hpp"

namespace handscope::ui {

namespace {

/// On the same line if that much room is left, else on the next.
void continue_line(float width) {
    ImGui::SameLine(0, em(0.3F));
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

void draw_speed(Playback& playback) {
    ImGui::SetNextItemWidth(em(3.2F));
    if (ImGui::BeginCombo("##speed", fmt::format("{:g}x", playback.speed).c_str(), ImGuiComboFlags_NoArrowButton)) {
        for (const double speed : {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0}) {
            if (ImGui::Selectable(fmt::format("{:g}x", speed).c_str(), speed == playback.speed)) {
                playback.speed = speed;
            }
        }
        ImGui::EndCombo();
    }
    tooltip("Playback speed");
}

} // namespace

void toggle_pause(Context& context) {
    Playback playback = context.workspace.sources().playback();
    playback.is_paused = !playback.is_paused;
    context.intents.emplace_back(intent::SetPlayback{playback});
}

void add_marker(Context& context, Time time) {
    std::vector<Marker> markers = context.workspace.sources().details().markers;
    markers.push_back({time, fmt::format("Marker {}", markers.size() + 1)});
    context.intents.emplace_back(intent::SetMarkers{std::move(markers)});
}

void ask_to_save(Context& context) {
    const Sources& sources = context.workspace.sources();
    const auto selection = sources.playback().selection;
    // Held still, or the moment would pass out of the two minutes while the user types a name.
    if (sources.clip() == nullptr) {
        toggle_pause(context);
    }
    std::filesystem::path suggestion = sources.kind() == SourceKind::recording ? sources.file()->path : "moment";
    suggestion.replace_extension() += selection                              ? "-part.hands"
                                      : extension_of(suggestion) == ".hands" ? "-copy.hands"
                                                                             : ".hands";
    const TimeSpan span = selection.value_or(sources.extent());
    context.files.ask_to_save(
        fmt::format("Save {:.1f} s as .hands or .csv", to_seconds(span.end - span.start)), suggestion,
        [selection](std::filesystem::path path) { return intent::SaveRecording{std::move(path), selection}; });
}

void Timeline::draw_plot_choice(Context& context) {
    std::optional<Quantity>& plotted = context.settings.plotted;
    const std::string_view current = plotted        ? quantity_formats[*plotted].title
                                     : shows_flags_ ? "Joint flags"
                                                    : "Pinch distance";
    ImGui::SetNextItemWidth(em(9.3F));
    if (ImGui::BeginCombo("##plot", std::string{current}.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (const bool flags : {false, true}) {
            if (ImGui::Selectable(flags ? "Joint flags" : "Pinch distance", !plotted && shows_flags_ == flags)) {
                plotted.reset();
                shows_flags_ = flags;
            }
        }
        ImGui::SeparatorText("The chosen joint's");
        for (const Quantity quantity : enumerators<Quantity, 6>()) {
            if (ImGui::Selectable(std::string{quantity_formats[quantity].title}.c_str(), plotted == quantity)) {
                plotted = quantity;
                shows_flags_ = false;
            }
        }
        ImGui::EndCombo();
    }
    tooltip("What to plot under the strips");
}

void Timeline::draw_transport(Context& context) {
    const Sources& sources = context.workspace.sources();
    const bool is_clip = sources.clip() != nullptr;
    if (ImGui::Button(sources.is_paused() ? "Play" : "Pause", {em(3.6F), 0})) {
        toggle_pause(context);
    }
    tooltip(is_clip ? "Space" : "Holds the last two minutes, to scrub back through and save. Space");
    for (const int frames : {-1, 1}) {
        ImGui::SameLine(0, em(0.15F));
        if (ImGui::ArrowButton(frames < 0 ? "back" : "forward", frames < 0 ? ImGuiDir_Left : ImGuiDir_Right)) {
            context.intents.emplace_back(intent::Step{frames});
        }
        tooltip(frames < 0 ? "One frame back" : "One frame on");
    }
    ImGui::SameLine();
    const float clock_start = ImGui::GetCursorPosX();
    caption(format_time(sources.position(), 3), palette::plain);
    ImGui::SameLine(clock_start +
                    ImGui::CalcTextSize(sources.extent().end < std::chrono::hours{1} ? "00:00.000" : "00:00:00.000").x +
                    em(0.3F));

    Playback playback = sources.playback();
    ImGui::BeginDisabled(!is_clip);
    draw_speed(playback);
    continue_line(em(3.4F));
    playback.loops ^= segments("loop", std::array<std::string_view, 1>{"Loop"}, playback.loops ? 0 : 1).has_value();
    tooltip("Repeats the selection, or else everything");
    ImGui::EndDisabled();
    if (playback != sources.playback()) {
        context.intents.emplace_back(intent::SetPlayback{playback});
    }
    continue_line(em(2.4F));
    if (ImGui::Button("Fit")) {
        zoom_to(sources.extent());
    }
    tooltip("Shows everything. Scroll over the strips to zoom, and Shift+scroll or middle-drag to move.");
    continue_line(em(3.3F));
    if (ImGui::Button("Mark")) {
        add_marker(context, sources.position());
    }
    tooltip("Puts a marker here. Right-click one to name or remove it. M");
    continue_line(em(3.8F));
    if (ImGui::Button("Save...")) {
        ask_to_save(context);
    }
    tooltip("Saves the selection, or else everything. Shift+drag selects. Ctrl+S");
    continue_line(em(9.3F));
    draw_plot_choice(context);
}

} // namespace handscope::ui
