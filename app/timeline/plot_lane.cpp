#include "app/timeline/joint_plots.hpp"
#include "app/timeline/strip_drawing.hpp"
#include "app/ui/pinch_plot.hpp"

namespace handscope::ui {

namespace {

/// The pinch distances, every joint's flags, or one quantity of the chosen joint.
class PlotLane final : public Lane {
public:
    Band place(Band room) override { return {std::round(room.top), std::max(std::round(room.bottom), room.top + 2)}; }
    std::string_view name() const override { return "plot lane"; }

    bool draw(Context& context, const LaneArea& area, bool is_hovered) override {
        if (context.tools().plotted) {
            draw_joint_values(context, area, curves_);
        } else if (shows_flags_) {
            draw_joint_flags(context, area);
        } else {
            return pinch_plot_.draw(context, area.axis, area.band, is_hovered);
        }
        return false;
    }

    void draw_controls(Context& context) override {
        Tools tools = context.tools();
        const auto title_of = [](bool flags) { return flags ? "Joint flags" : "Pinch distance"; };
        const std::string current{tools.plotted ? quantity_formats[*tools.plotted].title : title_of(shows_flags_)};
        continue_line(em(9.3F), em(0.3F));
        ImGui::SetNextItemWidth(em(9.3F));
        if (begin_combo("##plot", current.c_str(), ImGuiComboFlags_HeightLarge)) {
            for (const bool flags : {false, true}) {
                if (selectable(title_of(flags), !tools.plotted && shows_flags_ == flags)) {
                    tools.plotted.reset();
                    shows_flags_ = flags;
                }
            }
            ImGui::SeparatorText("The chosen joint's");
            for (const Quantity quantity : enumerators<Quantity>()) {
                if (selectable(std::string{quantity_formats[quantity].title}.c_str(), tools.plotted == quantity)) {
                    tools.plotted = quantity;
                    shows_flags_ = false;
                }
            }
            ImGui::EndCombo();
        }
        tooltip("What to plot under the strips");
        context.change(tools);
    }

    std::string explain(const Context& context, const LaneArea& area, glm::vec2 pointer) const override {
        if (!shows_flags_) {
            return {};
        }
        const Joint joint = joint_at(area.band, pointer.y);
        return fmt::format("{}: {}", joint_title(joint),
                           describe_grade(context.playhead().tracks().strips(),
                                          StripId::of(context.selection().side, joint), area.axis.time_at(pointer.x)));
    }

    bool press(Context& context, const LaneArea& area, glm::vec2 pointer) override {
        if (shows_flags_) {
            context.ask(intent::ChooseJoint{context.selection().side, joint_at(area.band, pointer.y)});
        }
        return false;
    }

private:
    bool shows_flags_ = false;
    PinchPlot pinch_plot_;
    std::array<Curve, 4> curves_;
};

} // namespace

std::unique_ptr<Lane> make_plot_lane() {
    return std::make_unique<PlotLane>();
}

} // namespace handscope::ui
