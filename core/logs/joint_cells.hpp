#pragma once

#include "core/logs/table.hpp"
#include "core/recording/column_role.hpp"

#include <array>

namespace handscope::logs {

/// The columns of one joint, hand or head, and the values that they hold in a table's current row. A cell that is
/// neither a value nor a usual way to write none is an Error.
class JointCells {
public:
    JointCells() { columns_.values.fill(absent); }

    void bind(Field field, std::size_t column);
    bool has(Field field) const { return columns_[field] != absent; }
    std::size_t column(Field field) const { return columns_[field]; }

    /// With `is_literal`, NaN and a zero quaternion are values. Otherwise they are none, as is a position such as
    /// (-1, -1, -1).
    void read_pose(const Table& table, bool is_literal, Location& location) const;
    void read(const Table& table, bool is_literal, JointSample& sample) const;

    /// The flags that the columns such as `tracked` and `confidence` allow.
    Flags allowed_flags(const Table& table) const { return has_marks_ ? read_marks(table) : fully_tracked; }
    /// Empty if there is no such column, or its cell is empty.
    std::optional<bool> truth(const Table& table, Field field) const;

private:
    static constexpr std::uint32_t absent = UINT32_MAX;

    template <std::size_t Size>
    bool read_numbers(const Table& table, Field first, bool is_literal, std::array<float, Size>& numbers) const;
    void check_for_text(const Table& table, Field first, std::size_t count) const;
    void read_rare_values(const Table& table, JointSample& sample) const;
    Flags read_marks(const Table& table) const;

    EnumArray<Field, std::uint32_t> columns_;
    bool has_marks_ = false;
    bool has_rare_values_ = false;
};

} // namespace handscope::logs
