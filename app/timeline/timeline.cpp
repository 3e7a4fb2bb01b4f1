#include "app/timeline/timeline.hpp"

#include "app/timeline/actions.hpp"
#include "app/timeline/ruler.hpp"
#include "app/timeline/transport.hpp"

namespace handscope::ui {

void Timeline::lay_out(glm::vec2 corner, glm::vec2 size) {
    const float left = std::round(corner.x + em(4.4F));
    const TimeAxis axis{left, std::max(std::round(corner.x + size.x), left + 1), view_.start(), view_.length()};
    ruler_ = {axis, corner.x, band_from(corner.y, 1.2F)};
    areas_.clear();
    for (float top = ruler_.band.bottom; const auto& lane : lanes_) {
        areas_.push_back({axis, corner.x, lane->place({top, corner.y + size.y})});
        top = areas_.back().band.bottom + em(0.1875F);
    }
}

void Timeline::draw_grounds() const {
    const TimeAxis& axis = ruler_.axis;
    note_area("ruler", {axis.left, ruler_.band.top}, {axis.right, ruler_.band.bottom},
              fmt::format("{} {}", axis.start, axis.length));
    for (std::size_t index = 0; index < lanes_.size(); ++index) {
        const Band band = areas_[index].band;
        const auto [title, color] = lanes_[index]->title();
        ImGui::GetWindowDrawList()->AddRectFilled({axis.left, band.top}, {axis.right, band.bottom}, packed(plot_color));
        draw_text({ruler_.gutter, (band.top + band.bottom - em(1)) / 2}, title, color);
        note_area(lanes_[index]->name(), {axis.left, band.top}, {axis.right, band.bottom});
    }
}

std::optional<std::size_t> Timeline::lane_at(float y) const {
    const auto found = std::ranges::find_if(areas_, [&](const LaneArea& area) { return area.band.holds(y); });
    return found != areas_.end() ? std::optional<std::size_t>{found - areas_.begin()} : std::nullopt;
}

void Timeline::start_drag(Context& context) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto lane = lane_at(io.MousePos.y);
    drag_start_ = drag_end_;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Middle)) {
        drag_ = Drag::pan;
    } else if (io.KeyShift) {
        drag_ = Drag::select;
        hold_still(context);
    } else if (lane && lanes_[*lane]->press(context, areas_[*lane], to_glm(io.MousePos))) {
        drag_ = Drag::in_lane;
        dragged_lane_ = *lane;
    } else {
        drag_ = Drag::scrub;
    }
}

void Timeline::handle_drag(Context& context, bool is_hovered) {
    const ImGuiIO& io = ImGui::GetIO();
    const TimeAxis& axis = ruler_.axis;
    const Time was_at = drag_end_;
    if (const TimeSpan extent = context.playhead().extent(); ImGui::IsMousePosValid()) {
        drag_end_ = std::clamp(axis.time_at(std::clamp(io.MousePos.x, axis.left, axis.right)), extent.start,
                               std::max(extent.start, extent.end));
    }
    const bool is_pressed =
        is_hovered && (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Middle));
    if (is_pressed) {
        start_drag(context);
    }
    const bool has_ended = !ImGui::IsItemActive();
    if (drag_ == Drag::scrub && (is_pressed || drag_end_ != was_at)) {
        context.ask(intent::ShowMoment{drag_end_});
    } else if (drag_ == Drag::pan) {
        view_.move(-io.MouseDelta.x / (axis.right - axis.left));
    } else if (drag_ == Drag::in_lane) {
        lanes_[dragged_lane_]->drag(context, areas_[dragged_lane_], dragged(), has_ended);
    } else if (drag_ == Drag::select && has_ended) {
        select_span(context, dragged());
    }
    if (has_ended) {
        drag_ = Drag::none;
    }
}

void Timeline::handle_hover(Context& context) {
    const ImGuiIO& io = ImGui::GetIO();
    const TimeAxis& axis = ruler_.axis;
    view_.move(-0.1 * (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0)));
    if (!io.KeyShift && io.MouseWheel != 0) {
        view_.zoom(std::pow(0.75, io.MouseWheel), (io.MousePos.x - axis.left) / (axis.right - axis.left));
    }
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        menu_.open(context, axis, drag_end_);
        return;
    }
    std::string words;
    if (const auto lane = lane_at(io.MousePos.y)) {
        words = lanes_[*lane]->explain(context, areas_[*lane], to_glm(io.MousePos));
    } else if (ruler_.band.holds(io.MousePos.y)) {
        words = explain_ruler(context, ruler_, io.MousePos.x);
    }
    if (drag_ == Drag::none && !words.empty()) {
        tooltip(fmt::format("{}\n{}", format_time(axis.time_at(io.MousePos.x), 3), words));
    }
}

void Timeline::draw(Context& context) {
    const WidgetScope scope{"timeline"};
    draw_transport(context, view_);
    for (const auto& lane : lanes_) {
        lane->draw_controls(context);
    }
    view_.follow(context.playhead());
    const glm::vec2 size = glm::max(to_glm(ImGui::GetContentRegionAvail()), 1.0F);
    lay_out(to_glm(ImGui::GetCursorScreenPos()), size);
    ImGui::InvisibleButton("lanes", to_imgui(size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    const float bottom = areas_.back().band.bottom;
    draw_grounds();
    draw_ruler(context, ruler_, bottom);
    bool is_pointer_taken = false;
    for (std::size_t index = 0; index < lanes_.size(); ++index) {
        is_pointer_taken |=
            lanes_[index]->draw(context, areas_[index], ImGui::IsItemHovered() && !ImGui::GetIO().KeyShift);
    }
    if (!is_pointer_taken) {
        const bool is_hovered = ImGui::IsItemHovered() && ImGui::GetMousePos().x >= ruler_.axis.left;
        handle_drag(context, is_hovered);
        if (is_hovered) {
            handle_hover(context);
        }
    }
    draw_overlays(context, ruler_, bottom, drag_ == Drag::select ? dragged() : context.playhead().playback().selection);
    menu_.draw(context, view_);
}

} // namespace handscope::ui
