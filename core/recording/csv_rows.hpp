#pragma once

#include "core/recording/csv_table.hpp"
#include "core/recording/frame_assembler.hpp"

namespace handscope {

/// The rows of a CSV recording, one joint each, with their values as the file has them.
class CsvRows {
public:
    explicit CsvRows(const std::filesystem::path& path);

    /// Reads the rows of the next time stamp. False at the end.
    bool read(StampedRows& rows);

    const CsvTable& table() const { return table_; }
    /// Such a file has all rows of every frame, and is in seconds and metres.
    bool is_written_by_handscope() const;
    std::optional<TimeUnit> stated_time_unit() const;
    /// The latest that the rows so far have held, if they have changed since the last call.
    std::optional<Details> take_details() { return std::exchange(details_, std::nullopt); }

private:
    void next_row();
    Side read_side();
    Joint read_joint_name();
    void read_details();

    CsvTable table_;
    /// Whether the file has any column that belongs to a hand or a frame.
    bool has_shared_columns_ = false;
    bool has_velocities_ = false;
    bool has_loss_marks_ = false;
    bool has_row_ = false;
    std::string stamp_text_;
    double stamp_ = 0;
    /// The file's own spellings so far, and which joint followed which, so that a row costs one comparison.
    PerSide<std::string> side_spellings_;
    PerSide<PerJoint<std::string>> joint_spellings_;
    PerSide<PerJoint<Joint>> successors_;
    Side side_ = Side::left;
    Joint joint_ = Joint::palm;
    std::optional<Details> details_;
};

} // namespace handscope
