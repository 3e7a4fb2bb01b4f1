#include "app/timeline/ruler.hpp"

#include "app/timeline/timeline_menu.hpp"
#include "core/base/text.hpp"

namespace handscope::ui {

void draw_ruler(const Context& context, const LaneArea& area, float bottom) {
    const Tracks& tracks = context.playhead().tracks();
    if (const auto progress = tracks.progress()) {
        draw_text({area.gutter, area.band.top}, fmt::format("{:.0f}% read", 100 * *progress), palette::estimated);
    }
    area.axis.draw_ruler(area.band, bottom);
    const LaneClip clip{area};
    area.axis.fill(tracks.strips().spans(StripId::focus(), Grade::absent), {area.band.bottom - 2, area.band.bottom},
                   packed(palette::estimated), context.playhead().extent().end);
}

void draw_overlays(const Context& context, const LaneArea& area, float bottom, std::optional<TimeSpan> selection) {
    const Playhead& playhead = context.playhead();
    const TimeAxis& axis = area.axis;
    const float top = area.band.top;
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PushClipRect({axis.left - em(0.4F), top}, {axis.right + em(0.4F), bottom}, true);
    if (selection) {
        axis.fill({&*selection, 1}, {top, bottom}, packed(palette::chosen, 0.22F));
    }
    float free_from = axis.left;
    for (const Marker& marker : playhead.details().markers) {
        if (const float x = std::floor(axis.x_of(marker.time)); x >= free_from && x <= axis.right) {
            canvas.AddRectFilled({x, top}, {x + 1, bottom}, packed(palette::held, 0.8F));
            canvas.AddTriangleFilled({x, top}, {x + em(0.6F), top + em(0.35F)}, {x, top + em(0.7F)},
                                     packed(palette::held));
            free_from = x + 2;
        }
    }
    if (playhead.clip() != nullptr) {
        const float x = std::floor(std::min(axis.x_of(playhead.position()), axis.x_of(playhead.extent().end) - 1));
        canvas.AddRectFilled({x, top + em(0.6F)}, {x + 1, bottom}, packed(palette::plain));
        canvas.AddTriangleFilled({x - em(0.35F), top + em(0.6F)}, {x + 1 + em(0.35F), top + em(0.6F)},
                                 {x + 0.5F, area.band.bottom}, packed(palette::plain));
    }
    canvas.PopClipRect();
}

std::string explain_ruler(const Context& context, const LaneArea& area, float x) {
    const std::vector<Marker>& markers = context.playhead().details().markers;
    std::string words;
    if (const auto marker = marker_at(markers, area.axis, x)) {
        words = "Marker: " + printable(markers[*marker].text);
    }
    if (context.playhead().tracks().strips().grade_at(StripId::focus(), area.axis.time_at(x)) == Grade::absent) {
        words += "\nThe session has no focus.";
    }
    return words.empty() ? "Drag to scrub, Shift+drag to select, scroll to zoom, right-click for more." : words;
}

} // namespace handscope::ui
