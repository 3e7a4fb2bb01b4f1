#pragma once

#include "core/logs/joint_cells.hpp"
#include "core/logs/row_layout.hpp"

namespace handscope::logs {

/// Where a row's stamp comes from.
struct StampRule {
    /// With none, frames are counted: a new one starts where a joint comes again.
    std::optional<std::size_t> column;
    /// The stamp is the column's value less `origin`, times `factor`.
    double origin = 0;
    double factor = 1;
};

/// Turns a table's rows into hands, by a layout.
class RowDecoder final : public RowSource {
public:
    /// With a side, it passes over the rows of the other.
    RowDecoder(std::unique_ptr<Table> table, RowLayout layout, const StampRule& rule, std::optional<Side> only = {});

    bool read(StampedRows& rows) override;
    double progress() const override { return table_->progress(); }
    Ending ending() const override { return table_->position(); }

    /// Whether each row has one hand, and says which.
    bool has_a_side_a_row() const { return !is_frame_a_row_ && hands_.size() == 1; }
    /// Whether any of the table's last rows is of that side. Nothing can be read afterwards.
    bool ends_with(Side side);

private:
    struct HandCells {
        Owner owner = Owner::any;
        /// The whole hand's, or those of the joint that the row names.
        JointCells own;
        std::vector<std::pair<Joint, JointCells>> joints;
        /// In the current row.
        std::optional<Side> side;
    };

    void bind_columns();
    void next_row();
    /// False for a row to pass over.
    bool read_labels();
    const JointName* read_joint_name();
    std::optional<Side> read_side(const HandCells& hand);
    bool has_positions(const HandCells& hand) const;
    void read_stamp(const Cell& cell);
    /// False if the row has a joint that `rows` has already.
    bool add_row(StampedRows& rows) const;
    void add_hand(const HandCells& hand, StampedRows& rows) const;

    std::unique_ptr<Table> table_;
    RowLayout layout_;
    StampRule rule_;
    std::optional<Side> only_;
    std::vector<HandCells> hands_;
    JointCells shared_;
    JointCells head_;
    bool is_joint_a_row_ = false;
    bool is_frame_a_row_ = false;

    bool has_row_ = false;
    /// Null where a row has all joints.
    const JointName* joint_ = nullptr;
    std::size_t next_name_ = 0;
    PerSide<std::string> side_spellings_;
    std::string stamp_text_;
    double stamp_ = 0;
    std::optional<double> last_date_;
    double midnights_ = 0;
    double frames_ = 0;
};

/// For a log that has all rows of one hand before those of the other: a decoder for each, taken in order of time.
class RowsByHand final : public RowSource {
public:
    RowsByHand(const Table& table, const RowLayout& layout, const StampRule& rule);

    bool read(StampedRows& rows) override;
    double progress() const override {
        return (hands_[Side::left].decoder->progress() + hands_[Side::right].decoder->progress()) / 2;
    }
    Ending ending() const override;

private:
    struct Stream {
        std::unique_ptr<RowDecoder> decoder;
        StampedRows next;
        bool has_next = false;
    };

    PerSide<Stream> hands_;
};

} // namespace handscope::logs
