#pragma once

#include "core/logs/name_parts.hpp"
#include "core/logs/table.hpp"

namespace handscope::logs {

/// A cell that outlives its row. A number has no text.
struct CellValue {
    std::string text;
    double number = 0;

    bool is(const Cell& cell) const {
        return cell.is_number ? text.empty() && number == cell.number : text == cell.text;
    }
};

/// What the rows so far show of one column.
struct ColumnFacts {
    std::string name;
    NameParts parts;
    /// Its first value other than zero, for people to read.
    std::string example;
    /// Whether its cells are vectors, whose numbers are in other columns; or whether it is one of those.
    bool is_split = false;
    bool is_part = false;

    std::size_t filled = 0;
    std::size_t numbers = 0;
    std::size_t dates = 0;
    std::size_t nonzero = 0;
    double squares = 0;
    /// From one number or date to the next.
    std::size_t rises = 0;
    std::size_t rises_by_one = 0;
    std::size_t falls = 0;
    double last = 0;
    /// Its different texts and whole numbers, as they came. Empty if it has too many, or other numbers.
    std::vector<CellValue> values;
    bool has_other_values = false;

    void add(const Cell& cell);
    bool counts_by_one() const { return rises > 0 && 2 * rises_by_one > rises; }
};

class ColumnSurvey {
public:
    explicit ColumnSurvey(Table& table) : table_{table} {}

    /// Reads up to that many more rows. False if the table has ended.
    bool read(std::size_t rows);
    const std::vector<ColumnFacts>& columns() const { return columns_; }
    std::size_t rows() const { return rows_; }

private:
    void note_new_columns();

    Table& table_;
    std::vector<ColumnFacts> columns_;
    std::size_t rows_ = 0;
};

/// The seconds of a date, or else the cell's number with all its digits, less the origin.
std::optional<double> stamp_in(const Cell& cell, double origin = 0);

} // namespace handscope::logs
