#include "app/ui/theme.hpp"

#include <implot.h>

namespace handscope::ui {

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle{};
    ImGui::StyleColorsDark(&style);
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.CellPadding = {5, 1};
    style.IndentSpacing = 12;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.PopupRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 4;
    style.SeparatorTextBorderSize = 1;
    style.SeparatorTextPadding = {0, 3};
    style.ScaleAllSizes(scale);
    style.FontSizeBase = 16;
    style.FontScaleDpi = scale;

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, const ImVec4& color) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = color;
        }
    };
    paint({ImGuiCol_Text}, rgba(palette::plain));
    paint({ImGuiCol_TextDisabled}, rgba(dim_text));
    paint({ImGuiCol_WindowBg, ImGuiCol_MenuBarBg}, rgba(panel_color));
    paint({ImGuiCol_PopupBg, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg, ImGuiCol_Tab}, {0.16F, 0.175F, 0.21F, 1});
    paint({ImGuiCol_FrameBg, ImGuiCol_Button}, {0.205F, 0.225F, 0.27F, 1});
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered},
          {0.26F, 0.31F, 0.4F, 1});
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TabSelected},
          {0.19F, 0.34F, 0.53F, 1});
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive,
           ImGuiCol_PlotHistogram},
          rgba(palette::chosen));
    paint({ImGuiCol_SliderGrab}, rgba(palette::chosen, 0.6F));
    paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong},
          {0.24F, 0.26F, 0.31F, 1});
    paint({ImGuiCol_TableRowBgAlt}, {1, 1, 1, 0.025F});
    paint({ImGuiCol_ScrollbarBg}, {0, 0, 0, 0});
    paint({ImGuiCol_ModalWindowDimBg}, {0, 0, 0, 0.5F});

    ImPlotStyle& plot = ImPlot::GetStyle();
    plot.PlotPadding = {0, 6 * scale};
    plot.PlotBorderSize = 0;
    plot.PlotMinSize = {40, 40};
    plot.LineWeight = 1.8F * scale;
    plot.Colors[ImPlotCol_FrameBg] = {0, 0, 0, 0};
    plot.Colors[ImPlotCol_PlotBg] = {0.086F, 0.094F, 0.114F, 1};
    plot.Colors[ImPlotCol_AxisText] = rgba(dim_text);
    plot.Colors[ImPlotCol_AxisGrid] = {1, 1, 1, 0.1F};
}

} // namespace handscope::ui
