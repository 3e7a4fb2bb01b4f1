#pragma once

#include "core/recording/csv_rows.hpp"
#include "core/recording/length_unit.hpp"

namespace handscope {

/// Makes frames of a CSV recording's rows: in metres and OpenXR's axes, with what the file leaves out filled in.
class CsvReader final : public FrameReader {
public:
    explicit CsvReader(const std::filesystem::path& path, const ImportOptions& options = {});

    const Frame* next() override;
    double progress() const override { return rows_.table().progress(); }
    const Details& details() const override { return details_; }

private:
    const Frame* read_frame();
    /// Whether the file ends in the middle of this frame.
    bool is_cut_off(const StampedRows& rows);
    void fill_in(StampedRows& rows);
    void take_details();
    void check_unit(const Frame* frame);

    std::string name_;
    ImportOptions options_;
    CsvRows rows_;
    FrameAssembler assembler_;
    std::optional<Time> first_time_;
    /// Those that the frame before had rows for.
    PerSide<std::bitset<joint_count>> joints_before_;
    bool has_seen_palm_ = false;
    /// Empty once the unit is beyond doubt.
    std::optional<LengthUnitCheck> unit_check_;
    /// Read ahead, so that a wrong unit is refused before any frame is given out.
    std::vector<Frame> first_frames_;
    std::size_t frames_given_ = 0;
    Details details_;
};

} // namespace handscope
