#pragma once

#include "core/recording/time_unit.hpp"

#include <bitset>
#include <deque>
#include <functional>

namespace handscope {

/// The rows of a log that follow each other under one time stamp. Many loggers read the clock for each hand or for
/// each row, so a frame can take several of these.
struct StampedRows {
    /// In the log's own unit.
    double stamp = 0;
    /// Of the first row, for messages.
    std::size_t line = 0;
    /// Only what the rows give is filled in.
    Frame frame;
    PerSide<std::bitset<joint_count>> joints;
    /// A pose for the whole hand, which its joints may be relative to.
    PerSide<Location> anchors;
    PerSide<std::optional<bool>> active;
    std::optional<bool> focused;
    std::pair<Side, Joint> first_row;
    std::pair<Side, Joint> last_row;

    std::size_t row_count() const { return joints[Side::left].count() + joints[Side::right].count(); }
};

/// Joins a log's rows into frames, and works out the unit of its time stamps. It knows no file format.
class FrameAssembler {
public:
    struct Log {
        /// For messages.
        std::string name;
        /// Fills in an empty StampedRows, or returns false at the end.
        std::function<bool(StampedRows&)> read;
        TimeClues time;
        /// What StampedRows::line counts.
        std::string_view line_word = "line";
        /// Whether the log is known to give each frame one stamp.
        bool has_whole_frames = false;
    };

    /// Reads ahead to find the log's pace. Throws an Error if the unit of time cannot be told.
    explicit FrameAssembler(Log log);

    /// The rows of the next frame, with `frame.time` set. Null at the end, and else good until the next call.
    StampedRows* next();
    /// Whether the frame that next() gave is the last.
    bool is_at_end() { return peek() == nullptr; }
    TimeUnit time_unit() const { return unit_; }
    /// Whether any rows so far were left out, because they only repeated their frame.
    bool has_dropped_repeats() const { return has_dropped_repeats_; }

private:
    using Rows = std::unique_ptr<StampedRows>;

    bool read_more();
    const StampedRows* peek() { return !ahead_.empty() || read_more() ? ahead_.front().get() : nullptr; }
    Rows take();
    Pace measure_pace();
    Time time_of(const StampedRows& rows) const;
    bool continues_frame(const StampedRows& rows, Time gap) const;

    Log log_;
    TimeUnit unit_ = TimeUnit::s;
    /// The usual time from one frame to the next.
    Time period_{};
    /// Each joint's place in the order in which the log lists them, from 1.
    PerSide<PerJoint<int>> places_;
    int joints_placed_ = 0;
    std::deque<Rows> ahead_;
    std::vector<Rows> spares_;
    bool has_ended_ = false;
    bool has_dropped_repeats_ = false;
    Rows frame_;
};

} // namespace handscope
