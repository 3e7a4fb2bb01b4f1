#include "app/panels/lab_views.hpp"
#include "app/ui/pinch_plot.hpp"

#include <implot.h>

#include <numeric>

namespace handscope::ui {

namespace {

constexpr ImPlotFlags still_plot = ImPlotFlags_NoInputs | ImPlotFlags_NoMouseText | ImPlotFlags_NoLegend;
constexpr glm::vec3 outline_color{0.04F, 0.045F, 0.055F};

const char* axis_format(Metric metric) {
    return metric == Metric::normalized ? "%g" : "%g mm";
}

ImVec2 plot_size(float lines_below) {
    const float below = lines_below * ImGui::GetTextLineHeightWithSpacing();
    return {-1, std::max(ImGui::GetContentRegionAvail().y - below, em(8))};
}

glm::vec2 pixel_of(double x, double y) {
    return to_glm(ImPlot::PlotToPixels(x, y));
}

/// Whether the pointer is over the plot, and whether a press that began there is still down.
std::pair<bool, bool> track_pointer() {
    const glm::vec2 corner = to_glm(ImPlot::GetPlotPos());
    const bool is_over = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                         ImGui::IsMouseHoveringRect(to_imgui(corner), to_imgui(corner + to_glm(ImPlot::GetPlotSize())));
    bool& is_down = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("down"));
    is_down =
        ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? is_over : is_down && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    return {is_over, is_down && ImGui::IsMousePosValid()};
}

/// Readable on any shade.
void outlined_text(const glm::vec2& corner, const std::string& line, const glm::vec3& color) {
    ImDrawList& canvas = *ImPlot::GetPlotDrawList();
    const glm::vec2 size = to_glm(ImGui::CalcTextSize(line.c_str()));
    const glm::vec2 padding{em(0.2F), 0};
    canvas.AddRectFilled(to_imgui(corner - padding), to_imgui(corner + size + padding), packed(outline_color, 0.6F),
                         em(0.2F));
    canvas.AddText(to_imgui(glm::round(corner)), packed(color), line.c_str());
}

void legend_entry(const glm::vec3& color, std::string_view line) {
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    ImGui::GetWindowDrawList()->AddRectFilled(to_imgui(corner + glm::vec2{0, em(0.15F)}),
                                              to_imgui(corner + glm::vec2{em(0.75F), em(0.9F)}), packed(color), 2);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(1));
    text(line);
    ImGui::SameLine(0, em(0.7F));
}

/// Green for the best, and from there on ever brighter.
glm::vec3 shade_color(std::size_t shade, std::size_t shades) {
    constexpr std::array<glm::vec3, HeatMap::most_shades> colors{{{0.13F, 0.5F, 0.35F},
                                                                  {0.17F, 0.2F, 0.33F},
                                                                  {0.33F, 0.21F, 0.42F},
                                                                  {0.48F, 0.23F, 0.4F},
                                                                  {0.64F, 0.29F, 0.32F},
                                                                  {0.84F, 0.5F, 0.28F}}};
    return colors[shades > 2 && shade > 0 ? 1 + (shade - 1) * (colors.size() - 2) / (shades - 2) : 2 * shade];
}

void draw_patches(const HeatMap& map, const Grid& grid) {
    const double half = grid.step() / 2;
    for (const auto& [first, last, shade] : map.patches) {
        const glm::vec2 top_left = pixel_of(grid.value(first.enter) - half, grid.value(last.release) + half);
        const glm::vec2 bottom_right = pixel_of(grid.value(last.enter) + half, grid.value(first.release) - half);
        ImPlot::GetPlotDrawList()->AddRectFilled(to_imgui(glm::round(top_left)), to_imgui(glm::round(bottom_right)),
                                                 packed(shade_color(shade, map.limits.size())));
        if (shade == 0) {
            note_area("fewest errors", top_left, bottom_right);
        }
    }
}

enum class Mark : std::uint8_t { preset, recommended, current };

void draw_mark(Mark mark, const glm::vec2& centre) {
    ImDrawList& canvas = *ImPlot::GetPlotDrawList();
    for (const bool is_outline : {true, false}) {
        const float extra = is_outline ? em(0.1F) : 0;
        const ImU32 color = packed(is_outline                  ? outline_color
                                   : mark == Mark::recommended ? palette::tracked
                                                               : palette::plain);
        switch (mark) {
        case Mark::preset: canvas.AddCircleFilled(to_imgui(centre), em(0.18F) + extra, color); break;
        case Mark::recommended: canvas.AddNgonFilled(to_imgui(centre), em(0.38F) + 1.4F * extra, color, 4); break;
        case Mark::current: canvas.AddCircle(to_imgui(centre), em(0.55F), color, 0, em(0.12F) + 1.4F * extra); break;
        }
    }
}

void draw_marks(const Tuning& tuning, const PinchSettings& settings) {
    const auto at = [](const Thresholds& pair) { return pixel_of(pair.enter, pair.release); };
    for (const PinchPreset& preset : pinch_presets) {
        if (preset.metric == settings.metric) {
            const bool is_crowded = std::ranges::any_of(pinch_presets, [&](const PinchPreset& other) {
                const glm::vec2 apart = at(other.thresholds) - at(preset.thresholds);
                return other.metric == preset.metric && apart.x > 0 && std::abs(apart.y) < em(1);
            });
            const std::string name{preset.name};
            const float shift = is_crowded ? -ImGui::CalcTextSize(name.c_str()).x - em(0.9F) : em(0.9F);
            outlined_text(at(preset.thresholds) + glm::vec2{shift, -em(0.55F)}, name, palette::plain);
            draw_mark(Mark::preset, at(preset.thresholds));
        }
    }
    if (tuning.confidence != Confidence::none) {
        draw_mark(Mark::recommended, at(tuning.settings.thresholds));
    }
    draw_mark(Mark::current, at(settings.thresholds));
}

/// In the corner where enter would be above release, which holds no setting.
void draw_key(const Tuning& tuning) {
    glm::vec2 corner = to_glm(ImPlot::GetPlotPos()) + to_glm(ImPlot::GetPlotSize()) - glm::vec2{em(10.6F), em(0.2F)};
    const auto line = [&](const char* words, const glm::vec3& color, std::optional<Mark> mark) {
        corner.y -= em(1.3F);
        if (mark) {
            draw_mark(*mark, corner + em(0.55F));
        }
        ImPlot::GetPlotDrawList()->AddText(to_imgui(corner + glm::vec2{mark ? em(1.6F) : 0, 0}), packed(color), words);
        note_area("text", corner, corner + em(1), words);
    };
    if (tuning.evidence == TuningBasis::labels) {
        line("Click to try a pair.", dim_text, std::nullopt);
    } else {
        line("No labels: a guess.", palette::estimated, std::nullopt);
    }
    if (tuning.confidence != Confidence::none) {
        line("recommended", palette::plain, Mark::recommended);
    }
    line("current", palette::plain, Mark::current);
}

void explain_cell(const ErrorMap& errors, Cell cell, Metric metric) {
    if (ImGui::BeginTooltip()) {
        const auto [enter, release] = errors.thresholds(cell);
        text(fmt::format("Enter {}, release {}", format_threshold(enter, metric), format_threshold(release, metric)));
        for (const MistakeKind kind : all_mistake_kinds) {
            text(mistake_titles[kind], dim_text);
            ImGui::SameLine(em(7));
            text(fmt::to_string(errors[cell][kind]));
        }
        ImGui::EndTooltip();
    }
}

void plot_bars(const Grid& bins, const std::vector<int>& counts, const glm::vec3& color, float alpha) {
    for (int bin = 0; bin < bins.size; ++bin) {
        if (counts[bin] > 0) {
            ImPlot::GetPlotDrawList()->AddRectFilled(
                to_imgui(glm::round(pixel_of(bins.value(bin) - bins.step() / 2, counts[bin]))),
                to_imgui(glm::round(pixel_of(bins.value(bin) + bins.step() / 2, ImPlot::GetPlotLimits().Y.Min))),
                packed(color, alpha));
        }
    }
}

void drag_thresholds(PinchSettings& settings) {
    const auto [is_over, is_down] = track_pointer();
    const double pointer = is_over || is_down ? ImPlot::PixelsToPlot(ImGui::GetMousePos()).x : 0;
    bool& holds_enter = *ImGui::GetStateStorage()->GetBoolRef(ImGui::GetID("enter"));
    if (!is_down || ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        holds_enter = pointer < std::midpoint(settings.thresholds.enter, settings.thresholds.release);
    }
    if (is_down) {
        move_threshold(settings, holds_enter ? &Thresholds::enter : &Thresholds::release, pointer);
    }
    if (is_over || is_down) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    const float top = ImPlot::GetPlotPos().y;
    for (const bool is_enter : {true, false}) {
        const double value = is_enter ? settings.thresholds.enter : settings.thresholds.release;
        const glm::vec3 color = is_enter ? palette::pinched : palette::estimated;
        const float x = pixel_of(value, 1).x;
        note_area(is_enter ? "enter line" : "release line", {x - 1, top}, {x + 1, top + ImPlot::GetPlotSize().y});
        const bool is_lit = (is_over || is_down) && holds_enter == is_enter;
        ImPlot::GetPlotDrawList()->AddLine({x, top}, {x, top + ImPlot::GetPlotSize().y}, packed(color),
                                           em(is_lit ? 0.2F : 0.08F));
        const std::string line =
            fmt::format("{} {}", is_enter ? "enter" : "release", format_threshold(value, settings.metric));
        // Each name stands on its outer side, clear of the other line, as far as the plot allows.
        const float width = ImGui::CalcTextSize(line.c_str()).x;
        const float least = ImPlot::GetPlotPos().x + em(0.3F);
        const float most = std::max(least, least + ImPlot::GetPlotSize().x - width - em(0.6F));
        outlined_text(
            {std::clamp(is_enter ? x - width - em(0.4F) : x + em(0.4F), least, most), top + em(is_enter ? 0.2F : 1.3F)},
            line, color);
    }
}

} // namespace

void draw_histogram(const Tuning& tuning, PinchSettings& settings) {
    const Histogram& histogram = tuning.histogram;
    const Grid& bins = histogram.bins;
    if (ImPlot::BeginPlot("##histogram", plot_size(1), still_plot)) {
        const int tallest = std::max({std::ranges::max(histogram.open), std::ranges::max(histogram.closed), 5});
        ImPlot::SetupAxes(nullptr, "frames");
        ImPlot::SetupAxisFormat(ImAxis_X1, axis_format(settings.metric));
        // The few frames between the clusters decide the thresholds, and a linear scale would hide them.
        ImPlot::SetupAxisScale(ImAxis_Y1, ImPlotScale_Log10);
        ImPlot::SetupAxesLimits(bins.least() - bins.step() / 2, bins.most() + 6 * bins.step(), 0.7,
                                std::pow(tallest, 1.22), ImPlotCond_Always);
        ImPlot::PushPlotClipRect();
        plot_bars(bins, histogram.open, palette::chosen, 0.75F);
        plot_bars(bins, histogram.closed, palette::pinched, 0.7F);
        drag_thresholds(settings);
        ImPlot::PopPlotClipRect();
        ImPlot::EndPlot();
    }
    legend_entry(palette::pinched, tuning.evidence == TuningBasis::labels ? "closed (labelled)" : "closed (inferred)");
    legend_entry(palette::chosen, "open");
    right_aligned("The last bar includes all beyond it.", dim_text);
}

void draw_heat_map(const SearchResult& result, PinchSettings& settings) {
    const ErrorMap& errors = result.tuning.errors;
    const Grid& grid = errors.grid();
    if (ImPlot::BeginPlot("##errors", plot_size(1), still_plot)) {
        ImPlot::SetupAxes("enter", "release");
        ImPlot::SetupAxisFormat(ImAxis_X1, axis_format(settings.metric));
        ImPlot::SetupAxisFormat(ImAxis_Y1, axis_format(settings.metric));
        ImPlot::SetupAxesLimits(grid.least(), grid.most() + 20 * grid.step(), grid.least(), grid.most(),
                                ImPlotCond_Always);
        ImPlot::PushPlotClipRect();
        draw_patches(result.heat_map, grid);
        if (const auto [is_over, is_down] = track_pointer(); is_over || is_down) {
            const ImPlotPoint pointer = ImPlot::PixelsToPlot(ImGui::GetMousePos());
            const Cell cell{grid.nearest(pointer.x), grid.nearest(pointer.y)};
            if (cell.enter < cell.release) {
                explain_cell(errors, cell, settings.metric);
                if (is_down) {
                    settings.thresholds = errors.thresholds(cell);
                }
            }
        }
        draw_key(result.tuning);
        draw_marks(result.tuning, settings);
        ImPlot::PopPlotClipRect();
        ImPlot::EndPlot();
    }
    const std::vector<int>& limits = result.heat_map.limits;
    text("Errors", dim_text);
    tooltip("Misses, phantoms, splits and stuck pinches. Splits by tracking loss are left out, since no threshold "
            "cures them. A preset is marked only under its own metric.");
    ImGui::SameLine();
    for (std::size_t shade = 0; shade < limits.size(); ++shade) {
        const int least = shade == 0 ? limits[0] : limits[shade - 1] + 1;
        legend_entry(shade_color(shade, limits.size()), least == limits[shade] ? fmt::to_string(least)
                                                        : shade + 1 == limits.size()
                                                            ? fmt::format("{}+", least)
                                                            : fmt::format("{}–{}", least, limits[shade]));
    }
    ImGui::NewLine();
}

} // namespace handscope::ui
