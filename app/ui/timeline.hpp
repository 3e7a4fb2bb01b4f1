#pragma once

#include "app/ui/pinch_plot.hpp"

namespace handscope::ui {

/// The transport, the strips and a plot, over whatever is under the timeline. It fills the current window.
class Timeline {
public:
    void draw(Context& context);
    void handle_shortcuts(Context& context);

private:
    struct Layout {
        TimeAxis axis;
        float gutter = 0;
        Band ruler;
        PerSide<Band> tracking;
        PerSide<Band> pinches;
        Band findings;
        Band plot;
    };

    enum class Drag : std::uint8_t { none, scrub, select, label, pan };

    // timeline.cpp
    void follow(const Sources& sources);
    Layout lay_out(glm::vec2 corner, glm::vec2 size) const;
    void handle_pointer(Context& context, const Layout& layout);
    void start_drag(Context& context, const Layout& layout);
    void draw_menu(Context& context);
    void zoom_to(TimeSpan span);

    // timeline_transport.cpp
    void draw_transport(Context& context);
    void draw_plot_choice(Context& context);

    // timeline_lanes.cpp
    void draw_lanes(const Context& context, const Layout& layout) const;
    void draw_joint_flags(const Context& context, const Layout& layout) const;
    void draw_joint_values(const Context& context, const Layout& layout);
    void draw_overlays(const Context& context, const Layout& layout) const;
    void explain(const Context& context, const Layout& layout) const;
    /// The gravest finding within a few pixels of x, and which of its spans is there.
    static std::optional<std::pair<const HandFinding*, TimeSpan>> finding_at(const Context& context,
                                                                             const Layout& layout, float x);
    static Joint joint_at(Band plot, float y);

    /// What is in view, in seconds.
    double start_ = 0;
    double length_ = 10;
    int epoch_ = -1;
    Time followed_{};
    bool shows_flags_ = false;
    PinchPlot pinch_plot_;
    std::array<Curve, 4> curves_;

    Drag drag_ = Drag::none;
    Time drag_start_{};
    Time drag_end_{};
    Side drag_side_ = Side::left;
    /// Where the menu was opened, and the marker there.
    Time menu_time_{};
    std::optional<std::size_t> menu_marker_;
    std::string marker_text_;
};

/// What the desktop and the board both offer.
void toggle_pause(Context& context);
void add_marker(Context& context, Time time);
/// The selection, or else all that is under the timeline.
void ask_to_save(Context& context);

} // namespace handscope::ui
