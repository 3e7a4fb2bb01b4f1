#pragma once

#include "core/base/error.hpp"
#include "core/hand/frame.hpp"
#include "core/recording/text_lines.hpp"

#include <span>
#include <string>
#include <vector>

namespace handscope {

struct CsvColumn {
    std::string_view name;
    bool required = true;
    /// Read as a float while the row is split, which is much the fastest way.
    bool is_float = false;
    /// Other headings that mean the same, in lower-case letters and digits, with spaces between them.
    std::string_view aliases;

    bool has_heading(std::string_view bare) const;
};

/// The rows of a CSV file as people save it, in constant memory. It finds the header under any title lines, takes
/// its separator from there, and skips empty rows. A `column` is an index into the columns asked for.
class CsvTable {
public:
    /// `columns` must outlive the table.
    CsvTable(const std::filesystem::path& path, std::span<const CsvColumn> columns);

    /// False at the end of the file, which may be a last row that is cut off.
    bool next_row();
    bool has_cut_row() const { return has_cut_row_; }
    const TextLines& lines() const { return lines_; }

    bool has(std::size_t column) const { return cells_[column].position != absent; }
    /// As the file has it, in lower-case letters and digits.
    const std::string& heading(std::size_t column) const { return headings_[column]; }
    /// Trimmed, without its outer quotes, and good until next_row(). Empty for a column that the file lacks.
    std::string_view text(std::size_t column) const { return cells_[column].text; }
    bool filled(std::size_t column) const { return !text(column).empty(); }

    /// These reject a cell that holds anything else. `number` is for the columns that are floats.
    float number(std::size_t column) const {
        if (!cells_[column].is_number) {
            reject(column, "a number");
        }
        return cells_[column].number;
    }
    Time seconds(std::size_t column) const;
    /// A time in whatever unit.
    double stamp(std::size_t column) const;
    /// As in "left", "R", "LeftHand" or "XR_HAND_LEFT_EXT".
    Side side(std::size_t column) const;

    /// These throw an Error that names the file and the line.
    [[noreturn]] void reject(std::string_view cause) const { lines_.reject(cause); }
    [[noreturn]] void reject(std::size_t column, std::string_view expected) const;

private:
    static constexpr std::size_t absent = SIZE_MAX;

    struct Cell {
        std::string_view text;
        float number = 0;
        bool is_number = false;
        bool is_float = false;
        bool has_own_name = false;
        std::size_t position = absent;
    };

    struct Shape {
        std::size_t cells = 0;
        /// Up to the last cell that is not empty.
        std::size_t filled = 0;
        bool ends_in_quotes = false;
    };

    bool is_cut_off(const Shape& shape) const;
    void find_header();
    bool adopt_header(std::string_view line);
    /// Any cell, quoted or padded. Returns where it ends.
    const char* read_text(const char* at, const char* end, Cell& cell) const;
    Shape split(std::string_view line);

    std::span<const CsvColumn> columns_;
    TextLines lines_;
    char separator_ = ',';
    /// One for each column asked for, and then one that takes all others.
    std::vector<Cell> cells_;
    /// In the file's order.
    std::vector<Cell*> row_;
    std::vector<std::string> headings_;
    std::size_t required_cells_ = 0;
    /// The shape of the row before.
    Shape last_shape_;
    bool has_cut_row_ = false;
};

} // namespace handscope
