#pragma once

#include "app/platform/fonts.hpp"
#include "app/ui/widget_map.hpp"
#include "app/workspace/workspace.hpp"
#include "render/canvas.hpp"

#include <list>

struct ImGuiContext;
struct ImPlotContext;

namespace handscope::ui {

/// A Dear ImGui context with our theme and its Vulkan back end. ImGui keeps one global current
/// context, so every Gui lives on the UI thread.
class Gui {
public:
    /// With a name, and HANDSCOPE_WIDGET_MAPS set to a folder, it keeps a widget map there.
    Gui(const render::Gpu& gpu, VkFormat format, float scale, std::string_view name = {});
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void make_current() const;
    /// Restyles for a display's DPI, if that has changed.
    void set_scale(float scale);
    /// Makes the models' names legible, where the system has a font for their script.
    void load_fonts_for(const Workspace& workspace);

    /// For a target with no window behind it.
    void set_display(glm::uvec2 size, float seconds_since_last_frame) const;
    void begin_frame() const;
    /// Returns the overlay that draws the frame.
    std::function<void(VkCommandBuffer)> end_frame() const;

private:
    const render::Gpu& gpu_;
    /// The back end keeps a pointer to this.
    VkFormat format_;
    float scale_ = 0;
    HandModels models_with_fonts_;
    std::string text_with_fonts_;
    std::vector<platform::FontFace> faces_;
    std::list<Bytes> font_files_;
    std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> imgui_;
    std::unique_ptr<ImPlotContext, void (*)(ImPlotContext*)> implot_;
    std::unique_ptr<WidgetMap> widget_map_;
};

} // namespace handscope::ui
