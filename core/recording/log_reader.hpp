#pragma once

#include "core/recording/frame_assembler.hpp"
#include "core/recording/length_unit.hpp"

namespace handscope {

/// A log's rows, with their values as the file has them.
class RowSource {
public:
    RowSource() = default;
    RowSource(const RowSource&) = delete;
    RowSource& operator=(const RowSource&) = delete;
    virtual ~RowSource() = default;

    /// Reads the rows of the next time stamp. False at the end.
    virtual bool read(StampedRows& rows) = 0;
    /// From 0 to 1.
    virtual double progress() const = 0;

    struct Ending {
        std::size_t line = 0;
        bool has_cut_row = false;
        bool lacks_line_end = false;
    };
    /// For when the rows have run out.
    virtual Ending ending() const = 0;
    /// The latest that the rows so far have held, if they have changed since the last call.
    virtual std::optional<Details> take_details() { return std::nullopt; }
};

/// What a log's values mean.
struct LogMeaning {
    /// All but its `read`.
    FrameAssembler::Log log;
    bool has_flags = false;
    /// Whether a hand far from human size is refused.
    bool checks_size = false;
    /// Puts joints that are relative to something into the log's own space.
    std::function<void(StampedRows&)> place;
    Conversion conversion;
    /// What is known before the first row. Its unrecorded joints are derived.
    Details details;
};

/// Makes frames of a log's rows: in metres and OpenXR's axes, with what the file leaves out filled in.
class LogReader final : public FrameReader {
public:
    LogReader(std::unique_ptr<RowSource> rows, LogMeaning meaning);

    const Frame* next() override;
    double progress() const override { return rows_->progress(); }
    const Details& details() const override { return details_; }

private:
    const Frame* read_frame();
    /// Whether the file ends in the middle of this frame.
    bool is_cut_off(const StampedRows& rows);
    void mark_activity(StampedRows& rows) const;
    void derive_joints(StampedRows& rows);
    void take_details();
    void note_ending(bool is_in_a_frame);
    void check_unit(const Frame* frame);

    std::unique_ptr<RowSource> rows_;
    LogMeaning meaning_;
    FrameAssembler assembler_;
    HandCompleter completer_;
    Details details_;
    std::optional<Time> first_time_;
    /// Those that the frame before had rows for.
    PerSide<std::bitset<joint_count>> joints_before_;
    bool has_seen_palm_ = false;
    /// Empty once the unit is beyond doubt.
    std::optional<LengthUnitCheck> unit_check_;
    /// Read ahead, so that a wrong unit is refused before any frame is given out.
    std::vector<Frame> first_frames_;
    std::size_t frames_given_ = 0;
};

/// Whether the joints that are given all lie at zero, at NaN or nowhere, which is how many loggers write a lost hand.
bool is_placeholder(const Hand& hand);

} // namespace handscope
