#pragma once

#include "core/recording/csv_table.hpp"
#include "core/recording/reader.hpp"

namespace handscope {

class CsvReader final : public FrameReader {
public:
    explicit CsvReader(const std::filesystem::path& path, const ImportOptions& options = {});

    using FrameReader::next;
    const Frame* next() override;
    double progress() const override { return table_.progress(); }
    const Details& details() const override { return details_; }

private:
    bool next_row();
    Side read_side();
    Joint read_joint_name();
    void read_details();

    CsvTable table_;
    ImportOptions options_;
    /// Whether the file has any column that belongs to a hand or a frame.
    bool has_shared_columns_ = false;
    bool has_velocities_ = false;
    bool has_row_ = false;
    std::string time_text_;
    Time row_time_{};
    Time first_time_{};
    /// The file's own spellings so far, and which joint followed which, so that a row costs one comparison.
    PerSide<std::string> side_spellings_;
    PerSide<PerJoint<std::string>> joint_spellings_;
    PerSide<PerJoint<Joint>> successors_;
    Side side_ = Side::left;
    Joint joint_ = Joint::palm;
    bool has_seen_palm_ = false;
    Frame frame_;
    Details details_;
};

} // namespace handscope
