#pragma once

#include "core/logs/row_layout.hpp"

/// The columns that say what a row is about: its joint, its side and its time.
namespace handscope::logs {

/// A layout with only the column that names each row's joint, if there is one.
std::optional<RowLayout> find_joint_column(const std::vector<ColumnFacts>& columns, const ImportOptions& options);

/// Which field a column would be if it gives a hand's side. `family` is that of the positions' names.
std::optional<Field> side_field(const ColumnFacts& column, const std::set<std::string>& family);
/// Whether a column tells two hands apart by number.
bool numbers_hands(const ColumnFacts& column);

/// Among the columns that have no role yet.
void assign_time(RowLayout& layout, const std::vector<ColumnFacts>& columns, const ImportOptions& options);

/// Frames a second, where the file states them.
std::optional<double> stated_rate(const std::vector<ColumnFacts>& columns);

} // namespace handscope::logs
