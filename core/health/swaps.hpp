#pragma once

#include "core/health/distortion.hpp"
#include "core/health/fault_log.hpp"

#include <algorithm>

namespace handscope {

/// Whether two joints, or two digits, have changed places: the hand is misshapen, and sound once they change back.
class SwapCheck {
public:
    /// Returns a mended copy to go on checking, or null if there is no swap. `scale` is its size. Joints that
    /// are unrecorded or stale take no part in one.
    const Hand* check(Time now, const Hand& hand, const Unrecorded& unrecorded, JointSet stale, float scale,
                      FaultLog& log);
    /// Their orientations may or may not have gone with their positions, and cannot be judged.
    JointSet swapped() const { return swap_ ? swap_->joints() : JointSet{}; }

private:
    struct Swap {
        Joint first = Joint::palm;
        Joint second = Joint::palm;
        /// From those two to the tips.
        std::size_t length = 1;
        bool moves_orientations = true;

        void apply(Figure& figure) const;
        void exchange(auto& per_joint) const {
            std::swap_ranges(&per_joint[first], &per_joint[first] + length, &per_joint[second]);
        }
        JointSet joints() const;
    };

    static std::optional<Swap> search(Figure figure, JointSet excused, float distortion);

    std::optional<Swap> swap_;
    Time since_{};
    float evidence_ = 0;
    /// A search that finds nothing is put off for longer each time.
    int frames_to_wait_ = 0;
    int next_wait_ = 1;
    Hand mended_;
};

} // namespace handscope
