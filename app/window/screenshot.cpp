#include "app/window/screenshot.hpp"

#include "app/window/desktop.hpp"
#include "app/window/gui.hpp"

namespace handscope::ui {

Image take_screenshot(const render::Gpu& gpu, const Workspace& workspace, const Layout& layout) {
    const glm::uvec2 size = layout.size.value_or(default_window_size);
    render::ImageCanvas canvas{gpu, size};
    Gui gui{gpu, render::ImageCanvas::format, 1};
    gui.load_fonts_for(workspace);
    Desktop desktop{layout};
    render::Picture picture;
    // ImGui needs a few frames to settle its layout, and long ones let the camera arrive.
    for (int frame = 0; frame < 5; ++frame) {
        gui.set_display(size, 10);
        gui.begin_frame();
        picture = desktop.draw(workspace).picture;
        picture.overlay = gui.end_frame();
    }
    return canvas.draw(picture);
}

} // namespace handscope::ui
