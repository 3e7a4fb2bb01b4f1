#pragma once

#include "core/playback/pose_runs.hpp"

namespace handscope {

enum class HandState : std::uint8_t { inactive, no_valid_joints, partly_valid, partly_estimated, tracked };
inline constexpr EnumNames<HandState> hand_state_names{
    {"inactive", "active, no valid joints", "partly valid", "partly estimated", "tracked"}};

HandState state_of(const Hand& hand);

/// From best to worst, which is the order to draw them in: a fault of one frame must not be painted over.
enum class Grade : std::uint8_t { tracked, absent, estimate, invalid };
inline constexpr auto all_grades = enumerators<Grade>();

/// A strip's place: a hand's joint, the hand as a whole, or the session's focus.
struct StripId {
    static constexpr std::size_t count = 2 * (joint_count + 1) + 1;

    static constexpr StripId of(Side side, std::optional<Joint> joint = {}) {
        return {std::to_underlying(side) * (joint_count + 1) + (joint ? std::to_underlying(*joint) : joint_count)};
    }
    static constexpr StripId focus() { return {count - 1}; }

    std::size_t index = 0;
};

struct GradedFrame {
    Time time{};
    std::array<Grade, StripId::count> grades{};
    PerSide<ValidParts> valid;
};
GradedFrame grade(const Frame& frame);

/// When each strip had each grade. It grows with the changes, not with the frames.
class Strips {
public:
    void add(const GradedFrame& frame);
    void drop_before(Time time);

    /// In order. A span ends where the next frame begins, and one that is still open ends at Time::max().
    std::span<const TimeSpan> spans(StripId strip, Grade grade) const { return spans_[strip.index][grade]; }
    std::optional<Grade> grade_at(StripId strip, Time time) const;
    /// The time of the latest frame, if there is one.
    std::optional<Time> reach() const {
        return last_.transform([](const GradedFrame& frame) { return frame.time; });
    }

private:
    std::array<EnumArray<Grade, std::vector<TimeSpan>>, StripId::count> spans_;
    std::optional<GradedFrame> last_;
};

} // namespace handscope
