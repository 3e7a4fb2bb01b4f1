#pragma once

#include "app/ui/context.hpp"

namespace handscope::ui {

/// The source, the session, focus and each hand's state, on the current line.
void draw_status(Context& context);

void draw_record_button(Context& context);

/// Whether the hands are simulated, or live ones are missing, so that a banner must say so.
bool has_banner(const Workspace& workspace);

/// The banner, the running job and the messages, as rows.
void draw_notices(Context& context);
/// The same without the banner.
void draw_messages(Context& context);

} // namespace handscope::ui
