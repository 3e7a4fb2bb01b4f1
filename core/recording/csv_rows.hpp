#pragma once

#include "core/recording/csv_table.hpp"
#include "core/recording/log_reader.hpp"

namespace handscope {

/// The rows of a CSV recording in our own format, one joint each.
class CsvRows final : public RowSource {
public:
    explicit CsvRows(const std::filesystem::path& path);

    bool read(StampedRows& rows) override;
    double progress() const override { return table_.lines().progress(); }
    Ending ending() const override;
    std::optional<Details> take_details() override { return std::exchange(details_, std::nullopt); }

    /// Such a file is taken as it stands, but for what the options say.
    LogMeaning meaning(const ImportOptions& options) const;

private:
    /// Such a file has all rows of every frame, and is in seconds and metres.
    bool is_written_by_handscope() const;
    std::optional<TimeUnit> stated_time_unit() const;
    void next_row();
    Side read_side();
    Joint read_joint_name();
    void read_details();

    CsvTable table_;
    /// Whether the file has any column that belongs to a hand or a frame.
    bool has_shared_columns_ = false;
    bool has_velocities_ = false;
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

/// Whether a header is that of our own format, with a column that only CsvRows knows.
bool needs_csv_rows(std::span<const std::string> headings, const ImportOptions& options);

} // namespace handscope
