#include "app/timeline/actions.hpp"
#include "app/timeline/lane.hpp"
#include "app/timeline/strip_drawing.hpp"
#include "app/ui/pinch_plot.hpp"

namespace handscope::ui {

namespace {

/// One hand's tracking, and under it the hand's pinches and labels.
class HandLane final : public Lane {
public:
    explicit HandLane(Side side) : side_{side} {}

    Band place(Band room) override {
        tracking_ = band_from(room.top, 0.5F);
        pinches_ = band_from(tracking_.bottom + em(0.0625F), 0.625F);
        return {tracking_.top, pinches_.bottom};
    }

    std::string_view name() const override { return side_names[side_]; }
    std::pair<std::string_view, glm::vec3> title() const override { return {side_titles[side_], hand_colors[side_]}; }

    bool draw(Context& context, const LaneArea& area, bool /*is_hovered*/) override {
        const LaneClip clip{area};
        const Tracks& tracks = context.playhead().tracks();
        draw_strip(tracks.strips(), StripId::of(side_), area.axis, tracking_);
        area.axis.fill(tracks.pinches(side_), {pinches_.top + 2, pinches_.bottom - 2}, packed(palette::pinched));
        if (const auto& labels = context.playhead().details().labels) {
            draw_labels(labels->pinches, area.axis);
        }
        return false;
    }

    std::string explain(const Context& context, const LaneArea& area, glm::vec2 pointer) const override {
        if (!tracking_.holds(pointer.y)) {
            return "Filled: a pinch, by the present settings. Outlined: a label, for a pinch that was meant. "
                   "Ctrl+drag draws one.";
        }
        return fmt::format(
            "{} hand, at its worst joint: {}", side_titles[side_],
            describe_grade(context.playhead().tracks().strips(), StripId::of(side_), area.axis.time_at(pointer.x)));
    }

    bool press(Context& context, const LaneArea& /*area*/, glm::vec2 /*pointer*/) override {
        if (ImGui::GetIO().KeyCtrl) {
            hold_still(context);
        }
        return ImGui::GetIO().KeyCtrl;
    }

    void drag(Context& context, const LaneArea& area, TimeSpan span, bool has_ended) override {
        outline(area.axis, span);
        if (has_ended && span.start != span.end) {
            add_label(context, side_, span);
        }
    }

private:
    void outline(const TimeAxis& axis, TimeSpan span) const {
        const float from = std::floor(axis.x_of(span.start));
        ImGui::GetWindowDrawList()->AddRect(
            {from, pinches_.top}, {std::max(axis.x_of(span.end), from + 2), pinches_.bottom}, packed(palette::plain));
    }

    /// Of the labels that share a few pixels, only the first is drawn.
    void draw_labels(std::span<const Label> labels, const TimeAxis& axis) const {
        float drawn_to = -FLT_MAX;
        for (const Label& label : labels) {
            if (const float end = axis.x_of(label.end);
                label.side == side_ && end > std::max(drawn_to + 2, axis.left) && axis.x_of(label.start) < axis.right) {
                outline(axis, {label.start, label.end});
                drawn_to = end;
            }
        }
    }

    Side side_;
    Band tracking_;
    Band pinches_;
};

} // namespace

std::unique_ptr<Lane> make_left_hand_lane() {
    return std::make_unique<HandLane>(Side::left);
}

std::unique_ptr<Lane> make_right_hand_lane() {
    return std::make_unique<HandLane>(Side::right);
}

} // namespace handscope::ui
