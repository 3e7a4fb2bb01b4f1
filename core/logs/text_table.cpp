#include "core/base/files.hpp"
#include "core/logs/table.hpp"
#include "core/logs/text_header.hpp"
#include "core/recording/csv_scanning.hpp"

namespace handscope::logs {

namespace {

/// Loggers may leave out the cells of a hand that is lost. A row that lacks fewer has lost some by accident.
constexpr std::size_t fewest_cells_of_a_hand = 20;

/// After this many rows that all have every cell, even those that nothing reads are expected.
constexpr int rows_that_set_a_rule = 100;

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

class TextTable final : public Table {
public:
    TextTable(const std::filesystem::path& path, TextHeader header)
        : Table{to_utf8(path), "line"}, path_{path}, lines_{path}, header_{std::move(header)} {
        while (lines_.line_number() < header_.lines && lines_.next_line()) {
        }
        for (const std::string& name : header_.names) {
            add_column(name);
        }
    }

    bool next_row() override;

    std::unique_ptr<Table> from_start() const override {
        auto table = std::make_unique<TextTable>(path_, header_);
        table->copy_columns(*this);
        return table;
    }

    void skip_ahead() override { lines_.skip_to_last_lines(); }
    bool may_gain_columns() const override { return names().size() > header_.names.size(); }
    void require(std::size_t column) override { required_ = std::max(required_, source_of(column) + 1); }
    double progress() const override { return lines_.progress(); }
    RowSource::Ending position() const override {
        return {lines_.line_number(), has_cut_row_, lines_.lacks_line_end()};
    }

private:
    struct Shape {
        std::size_t cells = 0;
        /// Up to the last cell that is not empty.
        std::size_t filled = 0;
        bool ends_in_quotes = false;
    };

    Shape split(std::string_view line);
    const char* read_text(const char* at, const char* end, Shape& shape);
    bool is_cut_off(const Shape& shape) const;

    std::filesystem::path path_;
    TextLines lines_;
    TextHeader header_;
    std::string respaced_;
    std::size_t required_ = 0;
    /// Negative once any row has been short.
    int whole_rows_ = 0;
    Shape last_shape_;
    bool has_cut_row_ = false;
};

/// Any cell, quoted, padded or in brackets. Returns where it ends.
[[gnu::noinline]] const char* TextTable::read_text(const char* at, const char* end, Shape& shape) {
    const char* const stop = end_of_cell(at, end, header_);
    shape.ends_in_quotes = stop == end && *at == '"' && std::count(at, end, '"') % 2 == 1;
    std::string_view text = csv::trimmed({at, stop});
    if (!header_.groups_brackets) {
        text.remove_prefix(std::min(text.find_first_not_of("(["), text.size()));
        text = text.substr(0, text.find_last_not_of(")]") + 1);
    }
    if (shape.cells < header_.names.size()) {
        set_text(shape.cells, text);
    }
    if (!text.empty()) {
        shape.filled = shape.cells + 1;
    }
    return stop;
}

/// Flattened, because this loop is most of the time that an import takes.
[[gnu::flatten]] TextTable::Shape TextTable::split(std::string_view line) {
    const char* const end = line.data() + line.size();
    const std::size_t width = header_.names.size();
    const bool has_vectors = row().size() > width;
    std::fill(row().begin() + static_cast<std::ptrdiff_t>(width), row().end(), Cell{});
    Cell* cells = row().data();
    std::size_t index = 0;
    Shape shape;
    csv::Separators separators{line, header_.separator};
    for (const char* at = line.data();; ++at) {
        const char* stop = separators.next();
        if (float number = 0; index < width && at != stop && *at <= '9' && csv::parse_plain_number(at, stop, number))
            [[likely]] {
            cells[index] = {{at, stop}, number, true};
        } else if (index < width &&
                   (at == stop || (stop - at > 3 && is_letter(*at) && is_letter(stop[-1]) && !has_vectors))) {
            cells[index] = {{at, stop}};
        } else if (at != stop) {
            shape.cells = index;
            for (const char* const true_stop = read_text(at, end, shape); stop < true_stop;) {
                stop = separators.next();
            }
            cells = row().data();
        }
        ++index;
        if (at = stop; at == end) {
            break;
        }
    }
    shape.cells = index;
    index = std::min(index, width);
    std::fill(cells + index, cells + width, Cell{});
    while (index > shape.filled && cells[index - 1].is_empty()) {
        --index;
    }
    shape.filled = std::max(shape.filled, index);
    return shape;
}

/// A last line with no line end is whole unless it stops short of the row before it, or in the middle of a value.
bool TextTable::is_cut_off(const Shape& shape) const {
    if (!lines_.lacks_line_end() || last_shape_.cells == 0 || shape.cells > header_.names.size()) {
        return false;
    }
    const Cell& last = cells()[shape.cells - 1];
    const bool stops_early = shape.cells < std::min(last_shape_.cells, header_.names.size());
    const bool lacks_last_number = !last.is_number && last_shape_.filled == shape.cells &&
                                   last.text.find_first_not_of("+-.,0123456789eE") == std::string_view::npos;
    const bool lacks_bracket = last.text.starts_with('(') && !last.text.ends_with(')');
    return shape.ends_in_quotes || stops_early || lacks_last_number || lacks_bracket;
}

bool TextTable::next_row() {
    while (auto line = lines_.next_line()) {
        if (csv::is_comment(*line) || *line == header_.line) {
            continue;
        }
        if (header_.separator == ' ') {
            respaced_ = with_single_spaces(*line) + std::string(csv::overhang, ' ');
            line = std::string_view{respaced_}.substr(0, respaced_.size() - csv::overhang);
        }
        Shape shape = split(*line);
        if (shape.ends_in_quotes && header_.separator != ' ') {
            shape =
                lines_.with_continuation(*line).transform([this](auto whole) { return split(whole); }).value_or(shape);
        }
        if (shape.filled == 0 && !shape.ends_in_quotes) {
            continue;
        }
        if (is_cut_off(shape)) {
            has_cut_row_ = true;
            return false;
        }
        if (shape.ends_in_quotes) {
            reject("a quote is opened and never closed");
        }
        const std::size_t width = header_.names.size();
        const std::size_t expected = whole_rows_ >= rows_that_set_a_rule ? width : required_;
        const bool lacks_a_few = shape.cells < expected && expected - shape.cells < fewest_cells_of_a_hand;
        whole_rows_ = shape.cells >= width && whole_rows_ >= 0 ? std::min(whole_rows_ + 1, rows_that_set_a_rule) : -1;
        last_shape_ = shape;
        if (shape.filled > width || lacks_a_few) {
            reject(fmt::format("{} cells where the header has {}", std::max(shape.filled, std::min(shape.cells, width)),
                               width));
        }
        return true;
    }
    return false;
}

} // namespace

std::unique_ptr<Table> open_text_table(const std::filesystem::path& path) {
    TextLines lines{path};
    return std::make_unique<TextTable>(path, find_header(lines));
}

} // namespace handscope::logs
