#pragma once

#include "app/ui/context.hpp"

namespace handscope::ui {

enum class LabView : std::uint8_t { plot, histogram, heat_map, mistakes, result, recordings };

class PinchPanel {
public:
    void draw(Context& context);

private:
    void draw_views(Context& context, PinchSettings& pinch);

    LabView shown_ = LabView::plot;
    std::optional<LabView> wanted_;
    bool had_file_ = false;
    int tunings_ = 0;
    float busy_s_ = 0;
};

} // namespace handscope::ui
