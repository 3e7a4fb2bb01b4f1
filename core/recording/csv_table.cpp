#include "core/recording/csv_table.hpp"

#include "core/base/text.hpp"
#include "core/recording/csv_scanning.hpp"
#include "core/recording/joint_spelling.hpp"

#include <ranges>

namespace handscope {

namespace {

constexpr std::size_t most_title_lines = 50;
constexpr std::size_t most_columns = 1000;

} // namespace

bool CsvColumn::has_heading(std::string_view bare) const {
    const auto is_it = [&](auto alias) { return std::string_view{alias} == bare; };
    return bare == bare_name(name) || std::ranges::any_of(std::views::split(aliases, ' '), is_it);
}

CsvTable::CsvTable(const std::filesystem::path& path, std::span<const CsvColumn> columns)
    : columns_{columns}, lines_{path} {
    find_header();
}

[[gnu::noinline]] const char* CsvTable::read_text(const char* at, const char* end, Cell& cell) const {
    const char* stop = at;
    for (bool quoted = false; stop != end && (quoted || *stop != separator_); ++stop) {
        quoted = quoted != (*stop == '"');
    }
    cell.text = csv::trimmed({at, stop});
    cell.is_number = cell.is_float && !cell.text.empty() && csv::parse_whole_cell(cell.text, cell.number);
    return stop;
}

/// Flattened, because this loop is most of the time that an import takes.
[[gnu::flatten]] CsvTable::Shape CsvTable::split(std::string_view line) {
    const char* const end = line.data() + line.size();
    const std::span<Cell* const> row = row_;
    Shape shape;
    csv::Separators separators{line, separator_};
    for (const char* at = line.data();; ++at) {
        Cell& cell = shape.cells < row.size() ? *row[shape.cells] : cells_.back();
        const char* stop = separators.next();
        cell.text = {at, stop};
        cell.is_number = cell.is_float && at != stop;
        ++shape.cells;
        if (at != stop) {
            if (cell.is_float ? csv::parse_plain_number(at, stop, cell.number) : *at > '"' && stop[-1] > '"') {
                shape.filled = shape.cells;
            } else {
                const char* const true_stop = read_text(at, end, cell);
                shape.ends_in_quotes = true_stop == end && *at == '"' && std::count(at, end, '"') % 2 == 1;
                while (stop < true_stop) {
                    stop = separators.next();
                }
                if (!cell.text.empty()) {
                    shape.filled = shape.cells;
                }
            }
        }
        if (at = stop; at == end) {
            return shape;
        }
    }
}

bool CsvTable::adopt_header(std::string_view line) {
    cells_.assign(columns_.size() + 1, {});
    headings_.assign(columns_.size(), {});
    row_.clear();
    std::optional<std::size_t> repeated;
    const char* const end = line.data() + line.size();
    for (const char* at = line.data(); at != nullptr && row_.size() < most_columns;) {
        Cell heading;
        at = read_text(at, end, heading);
        at = at == end ? nullptr : at + 1;
        const std::string bare = bare_name(heading.text);
        const auto column = static_cast<std::size_t>(
            std::ranges::find_if(columns_, [&](const CsvColumn& each) { return each.has_heading(bare); }) -
            columns_.begin());
        Cell* cell = &cells_[column];
        if (column < columns_.size()) {
            // A column's own name wins over a heading that only might mean it.
            const bool is_exact = bare == bare_name(columns_[column].name);
            if (has(column) && is_exact == cell->has_own_name) {
                repeated = column;
            } else if (has(column) && !is_exact) {
                cell = &cells_.back();
            } else {
                if (has(column)) {
                    row_[cell->position] = &cells_.back();
                }
                *cell = {.is_float = columns_[column].is_float, .has_own_name = is_exact, .position = row_.size()};
                headings_[column] = bare;
            }
        }
        row_.push_back(cell);
    }
    std::vector<std::string_view> missing;
    std::size_t found = 0;
    required_cells_ = 0;
    for (std::size_t column = 0; column < columns_.size(); ++column) {
        found += has(column) ? 1 : 0;
        if (columns_[column].required && !has(column)) {
            missing.push_back(columns_[column].name);
        } else if (columns_[column].required) {
            required_cells_ = std::max(required_cells_, cells_[column].position + 1);
        }
    }
    if (found < std::min<std::size_t>(3, columns_.size() - 1)) {
        return false;
    }
    if (!missing.empty()) {
        reject(fmt::format("the header has no column {}", fmt::join(missing, ", ")));
    }
    if (repeated) {
        reject(fmt::format("the header has the column {} twice", columns_[*repeated].name));
    }
    return true;
}

void CsvTable::find_header() {
    while (const auto line = lines_.line_number() < most_title_lines ? lines_.next_line() : std::nullopt) {
        for (const char separator : {',', ';', '\t', '|'}) {
            separator_ = separator;
            if (adopt_header(*line)) {
                return;
            }
        }
    }
    if (lines_.line_number() == 0) {
        fail("{}: the file is empty", lines_.file_name());
    }
    fail("{}: line 1: no header found; it must name {}", lines_.file_name(),
         fmt::join(columns_ | std::views::filter(&CsvColumn::required) | std::views::transform(&CsvColumn::name), ","));
}

/// A last line with no line end is whole unless it stops short of the row before it, or in the middle of a number.
bool CsvTable::is_cut_off(const Shape& shape) const {
    if (!lines_.lacks_line_end() || last_shape_.cells == 0 || shape.cells > row_.size()) {
        return false;
    }
    const Cell& last = *row_[shape.cells - 1];
    const bool stops_early = shape.cells < std::min(last_shape_.cells, row_.size());
    const bool lacks_last_number = last.is_float && !last.is_number && last_shape_.filled == shape.cells &&
                                   last.text.find_first_not_of("+-.,0123456789eE") == std::string_view::npos;
    return shape.ends_in_quotes || stops_early || lacks_last_number;
}

bool CsvTable::next_row() {
    while (const auto line = lines_.next_line()) {
        if (csv::is_comment(*line)) {
            continue;
        }
        Shape shape = split(*line);
        if (shape.ends_in_quotes) {
            shape =
                lines_.with_continuation(*line).transform([this](auto whole) { return split(whole); }).value_or(shape);
        }
        const auto [cells, filled, ends_in_quotes] = shape;
        if (filled == 0 && !ends_in_quotes) {
            continue;
        }
        if (is_cut_off(shape)) {
            has_cut_row_ = true;
            return false;
        }
        if (ends_in_quotes) {
            reject("a quote is opened and never closed");
        }
        last_shape_ = shape;
        if (filled > row_.size() || cells < required_cells_) {
            reject(fmt::format("{} cells where the header has {}", std::max(filled, std::min(cells, row_.size())),
                               row_.size()));
        }
        for (std::size_t position = cells; position < row_.size(); ++position) {
            row_[position]->text = {};
            row_[position]->is_number = false;
        }
        return true;
    }
    return false;
}

double CsvTable::stamp(std::size_t column) const {
    double value = 0;
    if (!filled(column) || !csv::parse_whole_cell(text(column), value) || !std::isfinite(value)) {
        reject(column, "a time");
    }
    return value;
}

Time CsvTable::seconds(std::size_t column) const {
    if (std::abs(stamp(column)) > longest_time_s) {
        reject(column, "a time in seconds");
    }
    return from_seconds(stamp(column));
}

Side CsvTable::side(std::size_t column) const {
    const auto found = parse_side(text(column));
    if (!found) {
        reject(column, "left or right");
    }
    return *found;
}

void CsvTable::reject(std::size_t column, std::string_view expected) const {
    const std::string found = filled(column) ? fmt::format("'{}'", printable(text(column).substr(0, 40))) : "empty";
    reject(fmt::format("{} is {}, expected {}", columns_[column].name, found, expected));
}

} // namespace handscope
