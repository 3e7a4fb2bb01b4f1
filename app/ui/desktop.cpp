#include "app/ui/desktop.hpp"

#include "app/ui/pinch_plot.hpp"
#include "app/ui/status_bar.hpp"

namespace handscope::ui {

namespace {

constexpr std::array<std::pair<const char*, const char*>, 11> shortcuts{{
    {"Drag", "Orbit"},
    {"Right-drag or Shift+drag", "Pan"},
    {"Scroll", "Zoom"},
    {"Click", "Choose a joint or bone"},
    {"F", "Reset the camera"},
    {"1 to 4", "Show a panel"},
    {"Space", "Pause or play"},
    {"Left, Right", "Step one frame"},
    {"Ctrl+O", "Open a file"},
    {"Ctrl+Z, Ctrl+Y", "Undo or redo a change to the bone map"},
    {"Ctrl+Q", "Quit"},
}};

/// An opaque, padded area.
void begin_pane(const char* id, const ImVec2& size, ImGuiChildFlags flags = 0) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, rgba(panel_color));
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, 0);
    ImGui::BeginChild(id, size, flags | ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

/// Undoes the spacing after the last item, so that panes touch.
void close_gap() {
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y);
}

/// Returns how far it was dragged, in font heights.
float splitter(const char* id, const ImVec2& size, bool is_upright) {
    ImGui::InvisibleButton(id, size);
    const bool is_lit = ImGui::IsItemHovered() || ImGui::IsItemActive();
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              ImGui::GetColorU32(is_lit ? ImGuiCol_SeparatorHovered : ImGuiCol_Tab));
    if (is_lit) {
        ImGui::SetMouseCursor(is_upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    }
    const ImVec2 moved = ImGui::IsItemActive() && !ImGui::IsItemActivated() ? ImGui::GetIO().MouseDelta : ImVec2{};
    return (is_upright ? moved.x : moved.y) / em(1);
}

void draw_transport(Context& context) {
    const Sources& sources = context.workspace.sources();
    if (!sources.can_pause()) {
        text("Pinch distance. Drag either threshold.", dim_text);
        return;
    }
    if (ImGui::Button(sources.is_paused() ? "Play" : "Pause", {em(3.8F), 0})) {
        context.intents.emplace_back(intent::Pause{!sources.is_paused()});
    }
    for (const int frames : {-1, 1}) {
        ImGui::SameLine(0, em(0.2F));
        if (ImGui::ArrowButton(frames < 0 ? "back" : "forward", frames < 0 ? ImGuiDir_Left : ImGuiDir_Right)) {
            context.intents.emplace_back(intent::Step{frames});
        }
        tooltip(frames < 0 ? "One frame back" : "One frame on");
    }
    ImGui::SameLine();
    const bool is_recording = sources.kind() == SourceKind::recording;
    const Time now = context.workspace.inspection().frame().time;
    const double start = 0;
    const double end = to_seconds(is_recording ? sources.playback()->duration() : Simulator::cycle);
    double seconds = to_seconds(is_recording ? now : now % Simulator::cycle);
    ImGui::SetNextItemWidth(-1);
    if (ImGui::SliderScalar("##time", ImGuiDataType_Double, &seconds, &start, &end,
                            fmt::format("%.3f s of {:.1f} s", end).c_str(), ImGuiSliderFlags_AlwaysClamp) &&
        std::isfinite(seconds)) {
        context.intents.emplace_back(intent::Pause{true});
        context.intents.emplace_back(intent::Seek{from_seconds(seconds)});
    }
}

bool begin_menu(const char* title) {
    ImGui::PushStyleColor(ImGuiCol_Button, rgba(panel_color));
    if (ImGui::Button(title)) {
        ImGui::OpenPopup(title);
    }
    ImGui::PopStyleColor();
    ImGui::SameLine(0, 0);
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
    return ImGui::BeginPopup(title);
}

} // namespace

void Desktop::draw_menus(Context& context) {
    if (begin_menu("File")) {
        if (ImGui::MenuItem("Open...", "Ctrl+O")) {
            files_.ask_to_open();
        }
        if (ImGui::MenuItem("Use Handscope's own hands")) {
            context.intents.emplace_back(intent::UseOwnHands{});
        }
        wants_to_quit_ = ImGui::MenuItem("Quit", "Ctrl+Q");
        ImGui::EndPopup();
    }
    if (begin_menu("View")) {
        Layers& layers = context.settings.layers;
        for (const auto& [name, shown] : {std::pair{"Mesh", &layers.mesh},
                                          {"Joint spheres", &layers.spheres},
                                          {"Bones", &layers.bones},
                                          {"Joint axes", &layers.axes},
                                          {"Pinch line", &layers.pinch_line},
                                          {"Ground grid", &layers.grid},
                                          {"Show only when tracked", &context.settings.show_when_tracked}}) {
            ImGui::Checkbox(name, shown);
        }
        ImGui::EndPopup();
    }
    if (begin_menu("Help")) {
        for (const auto& [keys, effect] : shortcuts) {
            text(keys, dim_text);
            ImGui::SameLine(em(12));
            text(effect);
        }
        ImGui::EndPopup();
    }
}

void Desktop::handle_shortcuts(Context& context) {
    if (ImGui::GetIO().WantTextInput || ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup)) {
        return;
    }
    const auto pressed = [](ImGuiKeyChord keys) { return ImGui::IsKeyChordPressed(keys); };
    const std::array<std::pair<bool, Intent>, 5> wishes{{
        {pressed(ImGuiKey_Space), intent::Pause{!context.workspace.sources().is_paused()}},
        {ImGui::IsKeyPressed(ImGuiKey_LeftArrow), intent::Step{-1}},
        {ImGui::IsKeyPressed(ImGuiKey_RightArrow), intent::Step{1}},
        {pressed(ImGuiMod_Ctrl | ImGuiKey_Z), intent::Undo{}},
        {pressed(ImGuiMod_Ctrl | ImGuiKey_Y) || pressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z), intent::Redo{}},
    }};
    for (const auto& [is_pressed, wish] : wishes) {
        if (is_pressed) {
            context.intents.push_back(wish);
        }
    }
    for (const PanelId panel : enumerators<PanelId, 4>()) {
        if (pressed(ImGuiKey_1 + std::to_underlying(panel))) {
            panels_.show(panel);
        }
    }
    if (pressed(ImGuiKey_F)) {
        view_.camera() = {};
    }
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_O)) {
        files_.ask_to_open();
    }
    wants_to_quit_ = wants_to_quit_ || pressed(ImGuiMod_Ctrl | ImGuiKey_Q);
}

render::Picture Desktop::draw_left_side(Context& context) {
    const Workspace& workspace = context.workspace;
    if (has_banner(workspace) || workspace.jobs().is_busy() || !workspace.messages().empty()) {
        begin_pane("notices", {}, ImGuiChildFlags_AutoResizeY);
        draw_notices(context);
        ImGui::EndChild();
        close_gap();
    }
    const float bar = em(0.25F);
    const glm::vec2 room = to_glm(ImGui::GetContentRegionAvail());
    const float strip = std::min(em(strip_height_), room.y / 2);
    ImGui::BeginChild("view", {0, std::max(room.y - strip - bar, 1.0F)}, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    render::Picture picture = view_.draw(context);
    ImGui::EndChild();
    close_gap();
    strip_height_ = std::clamp(strip_height_ - splitter("rows", {std::max(room.x, 1.0F), bar}, false), 6.0F, 30.0F);
    close_gap();
    begin_pane("strip", {});
    draw_transport(context);
    draw_pinch_plot(context, true);
    ImGui::EndChild();
    return picture;
}

Desktop::Drawn Desktop::draw(const Workspace& workspace) {
    Context context{workspace, files_};
    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    ImGui::Begin("Handscope", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();

    begin_pane("top", {0, ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y});
    draw_menus(context);
    ImGui::SameLine(0, em(1));
    draw_status(context);
    ImGui::EndChild();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + 1);

    const float bar = em(0.25F);
    const glm::vec2 room = glm::max(to_glm(ImGui::GetContentRegionAvail()), 1.0F);
    float& width = panels_.shown() == PanelId::rig ? rig_width_ : panel_width_;
    ImGui::BeginChild("left", {std::max(room.x - em(width) - bar, 0.3F * room.x), 0}, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const render::Picture picture = draw_left_side(context);
    ImGui::EndChild();
    ImGui::SameLine(0, 0);
    width = std::clamp(width - splitter("columns", {bar, room.y}, true), 24.0F, std::max(0.7F * room.x / em(1), 46.0F));
    ImGui::SameLine(0, 0);
    begin_pane("panels", {});
    panels_.draw(context);
    ImGui::EndChild();

    handle_shortcuts(context);
    Intents intents = std::move(context).finish();
    ImGui::End();
    return {picture, std::move(intents)};
}

} // namespace handscope::ui
