#include "core/logs/column_survey.hpp"

#include "core/logs/date_text.hpp"
#include "core/recording/csv_scanning.hpp"

namespace handscope::logs {

namespace {

/// Enough for the joints of two hands, and a body's besides.
constexpr std::size_t most_values = 200;
constexpr std::size_t longest_value = 200;

} // namespace

std::optional<double> stamp_in(const Cell& cell, double origin) {
    double exact = cell.number;
    if (!cell.is_number) {
        return parse_date(cell.text, origin);
    }
    if (!cell.text.empty()) {
        csv::parse_whole_cell(cell.text, exact);
    }
    return std::isfinite(exact) ? std::optional{exact - origin} : std::nullopt;
}

void ColumnFacts::add(const Cell& cell) {
    if (cell.is_empty() || (cell.is_number ? !std::isfinite(cell.number) : is_split || means_nothing(cell.text))) {
        return;
    }
    ++filled;
    if (example.empty() || example == "0") {
        example = cell.text.empty() ? fmt::format("{:g}", cell.number) : cell.text.substr(0, longest_value);
    }
    // Only a number that a float cannot hold is read again.
    const bool may_be_date = !cell.is_number && dates + 1 == filled;
    const auto stamp = may_be_date || (cell.is_number && std::abs(cell.number) > 1e4) ? stamp_in(cell)
                       : cell.is_number                                               ? std::optional{cell.number}
                                                                                      : std::nullopt;
    if (stamp) {
        if (numbers + dates > 0) {
            rises += *stamp > last ? 1 : 0;
            rises_by_one += *stamp == last + 1 ? 1 : 0;
            falls += *stamp < last ? 1 : 0;
        }
        last = *stamp;
        ++(cell.is_number ? numbers : dates);
    }
    if (cell.is_number && cell.number != 0) {
        ++nonzero;
        squares += cell.number * cell.number;
    }
    if (!has_other_values && std::ranges::none_of(values, [&](const CellValue& value) { return value.is(cell); })) {
        has_other_values = values.size() == most_values || cell.text.size() > longest_value ||
                           (cell.is_number && cell.number != std::floor(cell.number));
        values.push_back(cell.is_number ? CellValue{{}, cell.number} : CellValue{std::string{cell.text}});
        values.resize(has_other_values ? 0 : values.size());
    }
}

void ColumnSurvey::note_new_columns() {
    while (columns_.size() < table_.names().size()) {
        const std::size_t column = columns_.size();
        const std::string& name = table_.names()[column];
        columns_.push_back({.name = name, .parts = parse_name(name), .is_part = table_.source_of(column) != column});
        // A date can look like a vector too.
        if (const std::size_t source = table_.source_of(column);
            source != column && !parse_date(table_.cells()[source].text)) {
            columns_[source].is_split = true;
        }
    }
}

bool ColumnSurvey::read(std::size_t rows) {
    note_new_columns();
    for (const std::size_t end = rows_ + rows; rows_ < end; ++rows_) {
        if (!table_.next_row()) {
            return false;
        }
        note_new_columns();
        for (std::size_t column = 0; const Cell& cell : table_.cells()) {
            columns_[column++].add(cell);
        }
    }
    return true;
}

} // namespace handscope::logs
