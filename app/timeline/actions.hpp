#pragma once

#include "app/ui/context.hpp"

namespace handscope::ui {

// What the timeline's buttons, menu and keys have in common.

void toggle_pause(Context& context);
/// Pauses a feed that is being followed, so that its moments stay where they are.
void hold_still(Context& context);
void select_span(Context& context, std::optional<TimeSpan> span);
void add_marker(Context& context, Time time);
/// It takes the place of the hand's labels that it overlaps.
void add_label(Context& context, Side side, TimeSpan span);
/// The selection, or else all that is under the timeline.
void ask_to_save(Context& context);

void handle_timeline_keys(Context& context);

} // namespace handscope::ui
