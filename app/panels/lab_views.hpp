#pragma once

#include "app/ui/context.hpp"

/// The parts of the Pinch panel. Each fills the space that is left.
namespace handscope::ui {

/// `settings` is a draft of the chosen hand's, which these may edit.
void draw_histogram(const Tuning& tuning, PinchSettings& settings);
void draw_heat_map(const SearchResult& result, PinchSettings& settings);

void draw_mistakes(Context& context);
void draw_recommendation(Context& context, const Tuning& tuning, PinchSettings& settings);
void draw_recordings(Context& context);

/// The prompt in letters large enough to read from across a desk. It takes the place of all panels.
void draw_calibration(Context& context, const Calibration& calibration);

/// "16 labels from calibration", or that there are none.
std::string describe_labels(const StudiedRecording& studied);

} // namespace handscope::ui
