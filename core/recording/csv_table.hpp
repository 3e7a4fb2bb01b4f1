#pragma once

#include "core/base/error.hpp"
#include "core/recording/csv_columns.hpp"

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace handscope {

/// The rows of a recording's CSV file as text cells, in constant memory. It finds the header under
/// any title lines, takes its separator from there, and skips empty rows.
class CsvTable {
public:
    explicit CsvTable(const std::filesystem::path& path);

    /// False at the end of the file.
    bool next_row();

    /// Trimmed and unquoted; empty for a column that the file lacks. Good until next_row().
    std::string_view operator[](Column column) const { return cells_[positions_[column]]; }
    bool has(Column column) const { return positions_[column] != width_; }
    /// Where the separator is no comma, a comma in a number is its decimal mark.
    bool allows_decimal_comma() const { return separator_ != ','; }
    const std::string& file_name() const { return file_name_; }
    /// From 0 to 1.
    double progress() const;

    [[noreturn]] void reject(std::string_view cause) const;

private:
    std::optional<std::string_view> next_line();
    bool refill();
    void split(std::string_view line);
    void find_header();
    bool adopt_header();

    std::string file_name_;
    std::ifstream stream_;
    std::uintmax_t file_size_ = 0;
    std::uintmax_t bytes_read_ = 0;
    std::vector<char> buffer_;
    std::string_view unread_;
    std::size_t line_number_ = 0;
    char line_end_ = '\n';
    char separator_ = ',';
    std::vector<std::string_view> cells_;
    std::size_t width_ = 0;
    /// A column that the file lacks points at an empty cell after the last.
    EnumArray<Column, std::size_t, column_count> positions_;
};

} // namespace handscope
