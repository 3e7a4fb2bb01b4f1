#include "app/ui/timeline.hpp"

#include <imgui_stdlib.h>

namespace handscope::ui {

namespace {

constexpr double shortest_view_s = 0.05;

TimeSpan between(Time a, Time b) {
    return {std::min(a, b), std::max(a, b)};
}

void select(Context& context, std::optional<TimeSpan> span) {
    Playback playback = context.workspace.sources().playback();
    playback.is_paused = playback.is_paused || context.workspace.sources().clip() == nullptr;
    playback.selection = span && span->start < span->end ? span : std::nullopt;
    context.intents.emplace_back(intent::SetPlayback{playback});
}

/// It takes the place of the hand's labels that it overlaps.
void add_label(Context& context, Side side, TimeSpan span) {
    Labels labels = context.workspace.sources().details().labels.value_or(Labels{"drawn", {}});
    std::erase_if(labels.pinches, [&](const Label& label) {
        return label.side == side && label.start <= span.end && label.end >= span.start;
    });
    labels.pinches.push_back({side, span.start, span.end});
    context.intents.emplace_back(intent::SetLabels{std::move(labels)});
}

} // namespace

void Timeline::zoom_to(TimeSpan span) {
    length_ = std::max(to_seconds(span.end - span.start), shortest_view_s);
    start_ = to_seconds(span.start);
}

void Timeline::follow(const Sources& sources) {
    const bool is_stream = sources.clip() == nullptr;
    const bool was_stream = is_stream || sources.shows_the_past();
    if (std::exchange(epoch_, sources.epoch()) != sources.epoch()) {
        was_stream ? zoom_to({{}, std::chrono::seconds{10}}) : zoom_to(sources.extent());
    }
    const double first = to_seconds(sources.extent().start);
    const double last = to_seconds(sources.extent().end);
    const double now = to_seconds(sources.position());
    length_ = std::clamp(length_, shortest_view_s, std::max(last - first, was_stream ? 10 : shortest_view_s));
    if (is_stream) {
        start_ = now - length_;
    } else if (sources.position() != followed_ && (now < start_ || now > start_ + length_)) {
        start_ = now - length_ * (sources.is_paused() ? 0.5 : 0.05);
    }
    followed_ = sources.position();
    start_ = std::max(std::min(start_, last - length_), first);
}

Timeline::Layout Timeline::lay_out(glm::vec2 corner, glm::vec2 size) const {
    float y = corner.y;
    const auto next = [&](float height, float gap) {
        const Band band{std::round(y), std::round(y + em(height))};
        y = band.bottom + em(gap);
        return band;
    };
    const float left = std::round(corner.x + em(4.4F));
    Layout layout{{left, std::max(std::round(corner.x + size.x), left + 1), start_, length_}, corner.x, next(1.2F, 0)};
    for (const Side side : both_sides) {
        layout.tracking[side] = next(0.5F, 0.0625F);
        layout.pinches[side] = next(0.625F, 0.1875F);
    }
    layout.findings = next(1, 0.1875F);
    layout.plot = {std::round(y), std::max(std::round(corner.y + size.y), y + 2)};
    return layout;
}

void Timeline::start_drag(Context& context, const Layout& layout) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto lane = std::ranges::find_if(both_sides, [&](Side side) {
        return Band{layout.tracking[side].top, layout.pinches[side].bottom}.holds(io.MousePos.y);
    });
    const auto finding =
        layout.findings.holds(io.MousePos.y) ? finding_at(context, layout, io.MousePos.x) : std::nullopt;
    drag_start_ = drag_end_;
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Middle)) {
        drag_ = Drag::pan;
    } else if (io.KeyShift || (io.KeyCtrl && lane != both_sides.end())) {
        drag_ = io.KeyShift ? Drag::select : Drag::label;
        drag_side_ = io.KeyShift ? drag_side_ : *lane;
        if (context.workspace.sources().clip() == nullptr) {
            toggle_pause(context);
        }
    } else if (finding) {
        context.intents.emplace_back(
            intent::ShowFinding{finding->second, finding->first->side, finding->first->joints});
    } else {
        drag_ = Drag::scrub;
        if (shows_flags_ && layout.plot.holds(io.MousePos.y)) {
            context.intents.emplace_back(
                intent::ChooseJoint{context.settings.side, joint_at(layout.plot, io.MousePos.y)});
        }
    }
}

void Timeline::handle_pointer(Context& context, const Layout& layout) {
    const ImGuiIO& io = ImGui::GetIO();
    const Sources& sources = context.workspace.sources();
    const TimeAxis& axis = layout.axis;
    const bool is_hovered = ImGui::IsItemHovered() && io.MousePos.x >= axis.left;
    const Time was_at = drag_end_;
    if (ImGui::IsMousePosValid()) {
        drag_end_ =
            std::max(std::min(axis.time_at(std::clamp(io.MousePos.x, axis.left, axis.right)), sources.extent().end),
                     sources.extent().start);
    }
    const bool is_pressed =
        is_hovered && (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Middle));
    if (is_pressed) {
        start_drag(context, layout);
    }
    if (drag_ == Drag::scrub && (is_pressed || drag_end_ != was_at)) {
        context.intents.emplace_back(intent::ShowMoment{drag_end_});
    } else if (drag_ == Drag::pan) {
        start_ -= length_ * io.MouseDelta.x / (axis.right - axis.left);
    }
    if (!ImGui::IsItemActive()) {
        const Drag ended = std::exchange(drag_, Drag::none);
        if (ended == Drag::select) {
            select(context, between(drag_start_, drag_end_));
        } else if (ended == Drag::label && drag_start_ != drag_end_) {
            add_label(context, drag_side_, between(drag_start_, drag_end_));
        }
    }
    if (!is_hovered) {
        return;
    }
    start_ -= length_ * 0.1 * (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0));
    if (!io.KeyShift && io.MouseWheel != 0) {
        const double zoomed = std::max(length_ * std::pow(0.75, io.MouseWheel), shortest_view_s);
        start_ += (length_ - zoomed) * (io.MousePos.x - axis.left) / (axis.right - axis.left);
        length_ = zoomed;
    }
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
        const std::vector<Marker>& markers = sources.details().markers;
        const auto miss = [&](const Marker& marker) { return std::abs(axis.x_of(marker.time) - io.MousePos.x); };
        const auto nearest = std::ranges::min_element(markers, {}, miss);
        menu_marker_ = nearest != markers.end() && miss(*nearest) < em(0.6F)
                           ? std::optional<std::size_t>{nearest - markers.begin()}
                           : std::nullopt;
        marker_text_ = menu_marker_ ? nearest->text : "";
        menu_time_ = drag_end_;
        ImGui::OpenPopup("timeline menu");
    } else if (drag_ == Drag::none) {
        explain(context, layout);
    }
}

void Timeline::draw_menu(Context& context) {
    if (!ImGui::BeginPopup("timeline menu")) {
        return;
    }
    const Sources& sources = context.workspace.sources();
    const Details& details = sources.details();
    if (menu_marker_ && menu_marker_ < details.markers.size()) {
        std::vector<Marker> markers = details.markers;
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        ImGui::SetNextItemWidth(em(16));
        if (ImGui::InputTextWithHint("##marker", "The marker's text", &marker_text_,
                                     ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll)) {
            markers[*menu_marker_].text = marker_text_;
            ImGui::CloseCurrentPopup();
        }
        if (ImGui::MenuItem("Remove the marker")) {
            markers.erase(markers.begin() + static_cast<std::ptrdiff_t>(*menu_marker_));
        }
        if (markers != details.markers) {
            context.intents.emplace_back(intent::SetMarkers{std::move(markers)});
        }
    } else if (ImGui::MenuItem("Add a marker here", "M")) {
        add_marker(context, menu_time_);
    }
    const auto selection = sources.playback().selection;
    ImGui::SeparatorText(selection ? "Selection" : "Selection: Shift+drag");
    ImGui::BeginDisabled(!selection);
    if (ImGui::MenuItem("Zoom to it")) {
        zoom_to(*selection);
    }
    if (ImGui::MenuItem("Save it...", "Ctrl+S")) {
        ask_to_save(context);
    }
    for (const Side side : both_sides) {
        if (ImGui::MenuItem(fmt::format("Label it as a {} pinch", side_names[side]).c_str(), "Ctrl+drag")) {
            add_label(context, side, *selection);
        }
    }
    if (ImGui::MenuItem("Clear it", "Esc")) {
        select(context, {});
    }
    ImGui::EndDisabled();
    for (const Side side : both_sides) {
        const auto is_here = [&](const Label& label) {
            return label.side == side && label.start <= menu_time_ && label.end >= menu_time_;
        };
        if (details.labels && std::ranges::any_of(details.labels->pinches, is_here) &&
            ImGui::MenuItem(fmt::format("Remove the {} label here", side_names[side]).c_str())) {
            Labels labels = *details.labels;
            std::erase_if(labels.pinches, is_here);
            context.intents.emplace_back(intent::SetLabels{std::move(labels)});
        }
    }
    ImGui::EndPopup();
}

void Timeline::handle_shortcuts(Context& context) {
    const Sources& sources = context.workspace.sources();
    const auto pressed = [](ImGuiKeyChord keys) { return ImGui::IsKeyChordPressed(keys); };
    const TimeSpan selected = sources.playback().selection.value_or(sources.extent());
    const int frames =
        (ImGui::IsKeyPressed(ImGuiKey_RightArrow) ? 1 : 0) - (ImGui::IsKeyPressed(ImGuiKey_LeftArrow) ? 1 : 0);
    if (frames != 0) {
        context.intents.emplace_back(intent::Step{frames * (ImGui::GetIO().KeyShift ? 10 : 1)});
    } else if (pressed(ImGuiKey_Space)) {
        toggle_pause(context);
    } else if (pressed(ImGuiKey_Home) || pressed(ImGuiKey_End)) {
        context.intents.emplace_back(
            intent::ShowMoment{pressed(ImGuiKey_Home) ? sources.extent().start : sources.extent().end});
    } else if (pressed(ImGuiKey_M)) {
        add_marker(context, sources.position());
    } else if (pressed(ImGuiKey_I)) {
        select(context, TimeSpan{sources.position(), selected.end});
    } else if (pressed(ImGuiKey_O)) {
        select(context, TimeSpan{selected.start, sources.position()});
    } else if (pressed(ImGuiKey_Escape) && sources.playback().selection) {
        select(context, {});
    } else if (pressed(ImGuiMod_Ctrl | ImGuiKey_S)) {
        ask_to_save(context);
    } else if (pressed(ImGuiKey_R)) {
        context.intents.emplace_back(intent::Record{sources.recorded() == nullptr});
    } else if (pressed(ImGuiKey_L) && sources.shows_the_past()) {
        context.intents.emplace_back(intent::Resume{});
    }
}

void Timeline::draw(Context& context) {
    draw_transport(context);
    follow(context.workspace.sources());
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    const glm::vec2 size = glm::max(to_glm(ImGui::GetContentRegionAvail()), 1.0F);
    const Layout layout = lay_out(corner, size);
    ImGui::InvisibleButton("lanes", to_imgui(size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonMiddle);
    draw_lanes(context, layout);
    bool is_on_a_threshold = false;
    if (context.workspace.settings().plotted) {
        draw_joint_values(context, layout);
    } else if (shows_flags_) {
        draw_joint_flags(context, layout);
    } else {
        is_on_a_threshold =
            pinch_plot_.draw(context, layout.axis, layout.plot, ImGui::IsItemHovered() && !ImGui::GetIO().KeyShift);
    }
    if (!is_on_a_threshold) {
        handle_pointer(context, layout);
    }
    draw_overlays(context, layout);
    draw_menu(context);
}

} // namespace handscope::ui
