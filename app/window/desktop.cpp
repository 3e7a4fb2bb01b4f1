#include "app/window/desktop.hpp"

#include "app/timeline/actions.hpp"
#include "app/window/panes.hpp"
#include "app/window/status_bar.hpp"
#include "core/base/text.hpp"

namespace handscope::ui {

namespace {

using Shortcut = std::pair<const char*, const char*>;
/// One with no effect is a heading.
constexpr auto shortcuts = std::to_array<Shortcut>({
    {"View", nullptr},
    {"Drag, right-drag, scroll", "Orbit, pan, zoom"},
    {"Click", "Choose a joint or bone"},
    {"F", "Reset the camera"},
    {"Timeline", nullptr},
    {"Space", "Pause or play"},
    {"Left, Right", "Step one frame, or ten with Shift"},
    {"Home, End", "Go to the start or the end"},
    {"L", "Back to the live hands"},
    {"Scroll, Shift+scroll", "Zoom, move"},
    {"Shift+drag, or I and O", "Select a range; Esc clears it"},
    {"Ctrl+drag", "Label a pinch on that hand's strip"},
    {"M", "Put a marker"},
    {"R", "Start or stop recording"},
    {"Ctrl+S", "Save the selection, or everything"},
    {"Window", nullptr},
    {"1, 2, 3...", "Show that panel"},
    {"Ctrl+O", "Open a file"},
    {"Ctrl+Z, Ctrl+Y", "Undo or redo a change to the bone map"},
    {"Ctrl+Q", "Quit"},
});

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

bool begin_menu(const char* title) {
    ImGui::PushStyleColor(ImGuiCol_Button, rgba(panel_color));
    if (button(title)) {
        ImGui::OpenPopup(title);
    }
    ImGui::PopStyleColor();
    ImGui::SameLine(0, 0);
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
    return ImGui::BeginPopup(title);
}

/// A menu's item for a name of the user's.
bool menu_row(const std::string& name, const std::string& help = {}) {
    const bool is_clicked = choosable(name, false);
    if (!help.empty()) {
        tooltip(help);
    }
    ImGui::SameLine();
    ImGui::Dummy({ImGui::CalcTextSize(name.c_str()).x, 0});
    return is_clicked;
}

void draw_import_items(Context& context) {
    const Clip* file = context.workspace.sources().file();
    if (menu_item("Import settings...", nullptr, file != nullptr && file->is_log)) {
        context.ask(intent::DraftImport{file->path, file->read_with});
    }
    const LoadedModel& model = context.workspace.chosen_model();
    if (begin_submenu("Open the model's animation", !model.path.empty() && !model.model().animations.empty())) {
        for (int index = 0; const Animation& animation : model.model().animations) {
            ImGui::PushID(index++);
            if (menu_row(printable(animation.name))) {
                context.ask(intent::Import{model.path, {.animation = animation.name}});
            }
            ImGui::PopID();
        }
        ImGui::EndMenu();
    }
}

} // namespace

void Desktop::draw_menus(Context& context) {
    const WidgetScope scope{"menu"};
    if (begin_menu("File")) {
        if (menu_item("Open...", "Ctrl+O")) {
            files_.ask_to_open();
        }
        if (begin_submenu("Recent", !context.workspace.recent_files().empty())) {
            for (int index = 0; const auto& path : context.workspace.recent_files()) {
                ImGui::PushID(index++);
                if (menu_row(name_of(path), printable(to_utf8(path)))) {
                    context.ask(intent::Open{path});
                }
                ImGui::PopID();
            }
            ImGui::EndMenu();
        }
        draw_import_items(context);
        if (menu_item("Save recording...", "Ctrl+S")) {
            ask_to_save(context);
        }
        if (menu_item("Use Handscope's own hands")) {
            context.ask(intent::UseOwnHands{});
        }
        wants_to_quit_ = menu_item("Quit", "Ctrl+Q");
        ImGui::EndPopup();
    }
    if (begin_menu("View")) {
        Preferences preferences = context.preferences();
        Layers& layers = preferences.layers;
        for (const auto& [name, shown] : {std::pair{"Mesh", &layers.mesh},
                                          {"Joint spheres", &layers.spheres},
                                          {"Bones", &layers.bones},
                                          {"Joint axes", &layers.axes},
                                          {"Pinch line", &layers.pinch_line},
                                          {"Ground grid", &layers.grid},
                                          {"Show only when tracked", &preferences.show_when_tracked}}) {
            checkbox(name, *shown);
        }
        context.change(preferences);
        ImGui::EndPopup();
    }
    if (begin_menu("Help")) {
        for (const auto& [keys, effect] : shortcuts) {
            if (effect == nullptr) {
                ImGui::SeparatorText(keys);
                continue;
            }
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
    handle_timeline_keys(context);
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_Z)) {
        context.ask(intent::Undo{});
    }
    if (pressed(ImGuiMod_Ctrl | ImGuiKey_Y) || pressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z)) {
        context.ask(intent::Redo{});
    }
    for (std::size_t index = 0; index < panel_table.size(); ++index) {
        if (pressed(ImGuiKey_1 + static_cast<int>(index))) {
            panels_.show(index);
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
    if (has_banner(workspace) || workspace.jobs().is_busy() || !workspace.messages().empty() ||
        has_unsaved_work_to_show(workspace)) {
        begin_pane("notices", {}, ImGuiChildFlags_AutoResizeY);
        draw_notices(context);
        draw_unsaved_work(context);
        ImGui::EndChild();
        close_gap();
    }
    const float bar = em(0.25F);
    const glm::vec2 room = to_glm(ImGui::GetContentRegionAvail());
    const float strip = std::min(em(layout_.timeline_height), 0.7F * room.y);
    ImGui::BeginChild("view", {0, std::max(room.y - strip - bar, 1.0F)}, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    render::Picture picture = view_.draw(context);
    ImGui::EndChild();
    close_gap();
    layout_.timeline_height =
        std::clamp(layout_.timeline_height - splitter("rows", {std::max(room.x, 1.0F), bar}, false), 9.0F,
                   std::max(0.7F * room.y / em(1), 15.0F));
    close_gap();
    begin_pane("timeline", {}, 0, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    timeline_.draw(context);
    ImGui::EndChild();
    return picture;
}

render::Picture Desktop::draw_panes(Context& context) {
    begin_pane("top", {0, ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y});
    draw_menus(context);
    ImGui::SameLine(0, em(1));
    draw_status(context);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowWidth() - em(7)));
    draw_record_button(context);
    ImGui::EndChild();
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + 1);

    const float bar = em(0.25F);
    const glm::vec2 room = glm::max(to_glm(ImGui::GetContentRegionAvail()), 1.0F);
    float& width = panels_.shown().subject == PanelSubject::model ? layout_.rig_width : layout_.panel_width;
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

    layout_.panel = panels_.shown().name;
    handle_shortcuts(context);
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

    const std::optional<ImportDraft>& draft = workspace.import_draft();
    if (!draft) {
        import_.reset();
    } else if (!import_) {
        import_.emplace(workspace);
    }
    const render::Picture picture = draft ? import_->draw(context, *draft) : draw_panes(context);
    wants_to_quit_ = wants_to_quit_ || (draft && ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_Q));
    Intents intents = std::move(context).finish();
    quits_anyway_ = quit_question_.draw();
    ImGui::End();
    return {picture, std::move(intents)};
}

} // namespace handscope::ui
