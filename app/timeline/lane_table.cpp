#include "app/timeline/lane.hpp"

// The lanes, from top to bottom. Each line names a function `std::unique_ptr<Lane> make_NAME_lane()`, which the
// lane's own file defines. The plot takes the room that is left, so it comes last.
#define HANDSCOPE_LANES(LANE)                                                                                          \
    LANE(left_hand)                                                                                                    \
    LANE(right_hand)                                                                                                   \
    LANE(findings)                                                                                                     \
    LANE(plot)

namespace handscope::ui {

#define HANDSCOPE_DECLARE_LANE(name) std::unique_ptr<Lane> make_##name##_lane();
HANDSCOPE_LANES(HANDSCOPE_DECLARE_LANE)

Lanes make_lanes() {
    Lanes lanes;
#define HANDSCOPE_MAKE_LANE(name) lanes.push_back(make_##name##_lane());
    HANDSCOPE_LANES(HANDSCOPE_MAKE_LANE)
    return lanes;
}

} // namespace handscope::ui
