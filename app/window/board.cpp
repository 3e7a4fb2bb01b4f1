#include "app/window/board.hpp"

#include "app/timeline/actions.hpp"
#include "app/window/status_bar.hpp"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>

namespace handscope::ui {

namespace {

/// Letters about 16 mm tall at arm's length.
constexpr float board_scale = 1.7F;
constexpr Time frame_period = std::chrono::milliseconds{33};

void draw_handle() {
    const glm::vec2 size{board_pixels.x, board_handle_pixels};
    const char* hint = "Pinch or press here to move. To recall: pinch with both hands together.";
    ImGui::GetWindowDrawList()->AddRectFilled({}, to_imgui(size), ImGui::GetColorU32(ImGuiCol_Header));
    ImGui::GetWindowDrawList()->AddText(to_imgui((size - to_glm(ImGui::CalcTextSize(hint))) / 2.0F),
                                        packed(palette::plain), hint);
    ImGui::SetCursorPosY(size.y + ImGui::GetStyle().WindowPadding.y);
}

/// One press each, since a wearer has no keyboard to name a file with.
void draw_capture(Context& context) {
    draw_record_button(context);
    ImGui::SameLine();
    if (button("Mark")) {
        add_marker(context, context.playhead().position());
    }
    ImGui::SameLine();
    if (button("Keep 2 min", context.workspace.sources().kind() == SourceKind::live)) {
        context.ask(intent::SaveRecording{});
    }
    tooltip("Saves the last two minutes to your recordings folder.");
}

} // namespace

Board::Board() : canvas_{gpu_, board_pixels}, gui_{gpu_, render::ImageCanvas::format, board_scale, "board"} {
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext*, const char* copied) {
        glfwSetClipboardString(nullptr, copied);
    };
    // A hand is less steady than a mouse.
    ImGui::GetStyle().TouchExtraPadding = {3, 3};
    ImGui::GetStyle().ScrollbarSize = 36;
    ImGui::GetStyle().GrabMinSize = 36;
}

void Board::take_input(HeadsetLink& link) {
    ImGuiIO& io = ImGui::GetIO();
    for (const PointerEvent& event : link.pointer_events.exchange({})) {
        if (event.position) {
            io.AddMousePosEvent(event.position->x, event.position->y);
            io.AddMouseButtonEvent(ImGuiMouseButton_Left, event.down);
        } else {
            // Leaving first keeps the release from clicking.
            io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
            io.AddMouseButtonEvent(ImGuiMouseButton_Left, false);
        }
    }
}

Intents Board::update(const Workspace& workspace, Time elapsed) {
    since_drawn_ += elapsed;
    if (auto image = canvas_.collect()) {
        workspace.headset().board_image.exchange(std::move(image));
        drawing_time_ = std::min<Time>(since_drawn_, 2 * frame_period);
    }
    if (canvas_.is_busy() || since_drawn_ < std::max(frame_period, 2 * drawing_time_)) {
        return {};
    }
    gui_.load_fonts_for(workspace);
    gui_.set_display(board_pixels, static_cast<float>(to_seconds(std::exchange(since_drawn_, {}))));
    take_input(workspace.headset());
    gui_.begin_frame();
    // A slider would follow a vanished pointer to its end.
    if (!ImGui::IsMousePosValid()) {
        ImGui::ClearActiveID();
    }
    Context context{workspace, files_};
    ImGui::SetNextWindowPos({});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("Board", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
    draw_handle();
    if (button("Hide")) {
        context.ask(intent::ShowBoard{false});
    }
    ImGui::SameLine();
    draw_status(context);
    // Notices go below, or each would move the buttons from under a finger.
    ImGui::BeginChild("panels", {0, -notices_height_});
    if (workspace.lab().calibrator.calibration() == nullptr) {
        const ImVec2 tabs = ImGui::GetCursorPos();
        ImGui::SetCursorPosX(ImGui::GetWindowWidth() - em(16));
        draw_capture(context);
        ImGui::SetCursorPos(tabs);
    }
    panels_.draw(context);
    ImGui::EndChild();
    const float notices_top = ImGui::GetCursorPosY();
    draw_notices(context);
    notices_height_ = ImGui::GetCursorPosY() - notices_top;
    Intents intents = std::move(context).finish();
    ImGui::End();
    canvas_.start({.overlay = gui_.end_frame()});
    return intents;
}

} // namespace handscope::ui
