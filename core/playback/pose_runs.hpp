#pragma once

#include "core/hand/frame.hpp"
#include "core/hand/joint_set.hpp"

#include <vector>

namespace handscope {

/// Which joints of a hand have a usable position, and which a usable orientation. An inactive hand has neither.
struct ValidParts {
    JointSet positions;
    JointSet orientations;

    JointSet poses() const { return positions & orientations; }
    bool is_whole() const { return poses() == JointSet::all(); }
    /// Whether it has a part that `other` lacks.
    bool adds_to(const ValidParts& other) const {
        return !other.positions.has_all(positions) || !other.orientations.has_all(orientations);
    }
    bool operator==(const ValidParts&) const = default;
};
ValidParts valid_parts(const Hand& hand);

/// One hand's valid parts over time. It grows with the changes, not with the frames.
class PoseRuns {
public:
    void add(Time time, const ValidParts& valid);
    void drop_before(Time time);

    /// The latest time, up to `time`, at which the hand had a part that `known` lacks.
    std::optional<Time> last_adding_to(const ValidParts& known, Time time) const;

private:
    struct Run {
        TimeSpan span;
        ValidParts valid;
    };

    std::vector<Run> runs_;
};

} // namespace handscope
