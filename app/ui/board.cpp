#include "app/ui/board.hpp"

#include "app/ui/status_bar.hpp"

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

} // namespace

Board::Board(const render::Gpu& gpu) : canvas_{gpu, board_pixels}, gui_{gpu, render::ImageCanvas::format, board_scale} {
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
    if (since_drawn_ < std::max(frame_period, 4 * drawing_time_)) {
        return {};
    }
    gui_.load_fonts_for(workspace.shelf().models());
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
    if (ImGui::Button("Hide")) {
        context.intents.emplace_back(intent::ShowBoard{false});
    }
    ImGui::SameLine();
    draw_status(context);
    draw_notices(context);
    panels_.draw(context);
    Intents intents = std::move(context).finish();
    ImGui::End();
    const auto started = std::chrono::steady_clock::now();
    workspace.headset().board_image.exchange(std::make_shared<Image>(canvas_.draw({.overlay = gui_.end_frame()})));
    drawing_time_ = std::min<Time>(std::chrono::steady_clock::now() - started, 2 * frame_period);
    return intents;
}

} // namespace handscope::ui
