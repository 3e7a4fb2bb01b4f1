#pragma once

#include "core/recording/log_reader.hpp"

namespace handscope::logs {

struct Cell {
    /// Good until the next row. It may be empty for a number.
    std::string_view text;
    double number = 0;
    bool is_number = false;

    bool is_empty() const { return !is_number && text.empty(); }
};

inline constexpr std::size_t most_columns = 10'000;
inline constexpr std::size_t most_numbered_joints = 27;
/// A row with fewer values is one joint, and not a hand.
inline constexpr std::size_t fewest_values_of_a_hand = 40;

/// A log of any container, as rows of named columns, in constant memory. Columns are added as they turn up, and keep
/// their places.
class Table {
public:
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    virtual ~Table() = default;

    /// False at the end.
    virtual bool next_row() = 0;
    /// Another table on the same file, before its first row, with the columns found so far.
    virtual std::unique_ptr<Table> from_start() const = 0;
    /// Passes over rows where that is cheap, and leaves the last ones.
    virtual void skip_ahead() {}
    /// Whether later rows may have columns that the rows so far lack.
    virtual bool may_gain_columns() const { return false; }
    /// From now on, a row that stops just short of this column is an error.
    virtual void require(std::size_t /*column*/) {}

    /// From 0 to 1.
    virtual double progress() const = 0;
    /// The current row's line, and once the rows have run out, how the file ends.
    virtual RowSource::Ending position() const = 0;

    const std::string& file_name() const { return file_name_; }
    /// What the position's line counts.
    std::string_view line_word() const { return line_word_; }
    const std::vector<std::string>& names() const { return columns_.names; }
    std::span<const Cell> cells() const { return cells_; }
    /// The column whose cell holds this one's value.
    std::size_t source_of(std::size_t column) const { return columns_.sources[column]; }

    /// These throw an Error that names the file and the row.
    [[noreturn]] void reject(std::string_view cause) const;
    [[noreturn]] void reject(std::size_t column, std::string_view expected) const;

protected:
    Table(std::string file_name, std::string_view line_word)
        : file_name_{std::move(file_name)}, line_word_{line_word} {}

    /// A name that is taken gets ".1", ".2" and so on, as in pandas.
    std::size_t add_column(const std::string& name);
    void copy_columns(const Table& other);
    /// A vector in one cell, such as "(1, 2, 3)", also goes to columns of its own, named as in "cell[0]". Their cells
    /// must have been emptied.
    void set_text(std::size_t column, std::string_view text);
    std::vector<Cell>& row() { return cells_; }

private:
    bool set_vector(std::size_t column, std::string_view text);

    struct Columns {
        std::vector<std::string> names;
        std::map<std::string, std::size_t> uses_of_name;
        std::vector<std::size_t> sources;
        std::vector<std::vector<std::size_t>> parts;
    };

    std::string file_name_;
    std::string_view line_word_;
    Columns columns_;
    std::vector<Cell> cells_;
    std::vector<float> vector_;
};

/// Empty, "null", "None", "n/a" and the like.
bool means_nothing(std::string_view text);

/// Whether the text is several numbers, with or without brackets and labels. `numbers` gets them.
bool parse_vector(std::string_view text, std::vector<float>& numbers);

std::unique_ptr<Table> open_text_table(const std::filesystem::path& path);
std::unique_ptr<Table> open_json_table(const std::filesystem::path& path);
std::unique_ptr<Table> open_array_table(const std::filesystem::path& path);

/// Tells the container by the file's first bytes. Throws an Error for one that we do not read.
std::unique_ptr<Table> open_table(const std::filesystem::path& path);

} // namespace handscope::logs
