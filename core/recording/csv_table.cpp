#include "core/recording/csv_table.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/recording/csv_scanning.hpp"
#include "core/recording/joint_spelling.hpp"

#include <ranges>

namespace handscope {

namespace {

constexpr std::size_t block_size = std::size_t{128} << 10U;
constexpr std::size_t longest_line = std::size_t{16} << 20U;
constexpr std::size_t most_title_lines = 50;
constexpr std::size_t most_columns = 1000;

std::string_view trimmed(std::string_view cell) {
    const auto is_padding = [](char c) { return c == ' ' || c == '"' || c == '\r' || c == '\t'; };
    while (!cell.empty() && is_padding(cell.front())) {
        cell.remove_prefix(1);
    }
    while (!cell.empty() && is_padding(cell.back())) {
        cell.remove_suffix(1);
    }
    return cell;
}

/// With either decimal mark. A comma can only be in a cell that is quoted or has another separator.
template <class Number>
bool parse_whole_cell(std::string_view cell, Number& value) {
    constexpr auto format = fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus;
    // .NET writes a true minus sign in some languages.
    constexpr std::string_view minus = "\u2212";
    if (cell.starts_with(minus)) {
        const bool is_number =
            !cell.substr(minus.size()).contains(minus) && parse_whole_cell(cell.substr(minus.size()), value);
        value = -value;
        return is_number;
    }
    const char* const end = cell.data() + cell.size();
    const auto [stop, error] = fast_float::from_chars_advanced(
        std::to_address(cell.begin()), end, value, fast_float::parse_options{format, cell.contains(',') ? ',' : '.'});
    return stop == end && error != std::errc::invalid_argument;
}

/// Not the "#VALUE!" of a spreadsheet, which stands where a number was.
bool is_comment(std::string_view line) {
    constexpr std::array<std::string_view, 7> errors{"#VALUE!", "#REF!", "#DIV/0!", "#NUM!",
                                                     "#NAME?",  "#N/A",  "#NULL!"};
    return line.starts_with('#') &&
           std::ranges::none_of(errors, [&](std::string_view error) { return line.starts_with(error); });
}

bool is_heading_of(const CsvColumn& column, const std::string& bare) {
    const auto is_it = [&](auto alias) { return std::string_view{alias} == bare; };
    return bare == bare_name(column.name) || std::ranges::any_of(std::views::split(column.aliases, ' '), is_it);
}

} // namespace

CsvTable::CsvTable(const std::filesystem::path& path, std::span<const CsvColumn> columns)
    : columns_{columns}, file_name_{to_utf8(path)}, stream_{open_input(path)}, buffer_(block_size) {
    std::error_code no_size;
    file_size_ = std::filesystem::file_size(path, no_size);
    refill();
    if (unread_.starts_with("\xFF\xFE") || unread_.starts_with("\xFE\xFF")) {
        fail("{}: the text is UTF-16; save it as CSV UTF-8", file_name_);
    }
    if (unread_.starts_with("\xEF\xBB\xBF")) {
        unread_.remove_prefix(3);
    }
    line_end_ = !unread_.contains('\n') && unread_.contains('\r') ? '\r' : '\n';
    find_header();
}

bool CsvTable::refill() {
    const std::size_t kept = unread_.size();
    if (kept >= longest_line) {
        fail("{}: line {}: longer than the limit of {} MiB", file_name_, line_number_ + 1, longest_line >> 20U);
    }
    std::ranges::copy(unread_, buffer_.begin());
    buffer_.resize(std::max(buffer_.size(), 2 * kept + 2 * csv::overhang));
    stream_.read(buffer_.data() + kept, static_cast<std::streamsize>(buffer_.size() - csv::overhang - kept));
    if (stream_.bad()) {
        reject("the file cannot be read past this line");
    }
    const auto fresh = static_cast<std::size_t>(stream_.gcount());
    bytes_read_ += fresh;
    unread_ = {buffer_.data(), kept + fresh};
    return fresh > 0;
}

std::size_t CsvTable::find(char wanted, std::size_t from) {
    std::size_t at = unread_.find(wanted, from);
    while (at == std::string_view::npos && refill()) {
        at = unread_.find(wanted, from);
    }
    return at;
}

std::optional<std::string_view> CsvTable::next_line(std::size_t from) {
    const std::size_t end = find(line_end_, from);
    if (unread_.empty()) {
        return std::nullopt;
    }
    std::string_view line = unread_.substr(0, end);
    unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
    ++line_number_;
    lacks_line_end_ = end == std::string_view::npos;
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    return line;
}

std::optional<std::string_view> CsvTable::with_continuation(std::string_view line) {
    unread_ = {std::to_address(line.begin()), std::to_address(unread_.end())};
    std::size_t closed = line.size();
    if (lacks_line_end_) {
        return std::nullopt;
    }
    // Each round closes one quote, and goes on if another opens before the line ends.
    for (bool is_open = true; is_open;) {
        if (closed = find('"', closed); closed++ == std::string_view::npos) {
            reject("a quote is opened and never closed");
        }
        const std::size_t end = find(line_end_, closed);
        is_open = std::ranges::count(unread_.substr(closed, end - closed), '"') % 2 == 1;
        if (is_open) {
            closed = end;
        }
    }
    line_number_ += std::ranges::count(unread_.substr(0, closed), line_end_) - 1;
    return next_line(closed);
}

[[gnu::noinline]] const char* CsvTable::read_text(const char* at, const char* end, Cell& cell) const {
    const char* stop = at;
    for (bool quoted = false; stop != end && (quoted || *stop != separator_); ++stop) {
        quoted = quoted != (*stop == '"');
    }
    cell.text = trimmed({at, stop});
    cell.is_number = cell.is_float && !cell.text.empty() && parse_whole_cell(cell.text, cell.number);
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
            std::ranges::find_if(columns_, [&](const CsvColumn& each) { return is_heading_of(each, bare); }) -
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
    while (const auto line = line_number_ < most_title_lines ? next_line() : std::nullopt) {
        for (const char separator : {',', ';', '\t', '|'}) {
            separator_ = separator;
            if (adopt_header(*line)) {
                return;
            }
        }
    }
    if (line_number_ == 0) {
        fail("{}: the file is empty", file_name_);
    }
    fail("{}: line 1: no header found; it must name {}", file_name_,
         fmt::join(columns_ | std::views::filter(&CsvColumn::required) | std::views::transform(&CsvColumn::name), ","));
}

/// A last line with no line end is whole unless it stops short of the row before it, or in the middle of a number.
bool CsvTable::is_cut_off(const Shape& shape) const {
    if (!lacks_line_end_ || last_shape_.cells == 0 || shape.cells > row_.size()) {
        return false;
    }
    const Cell& last = *row_[shape.cells - 1];
    const bool stops_early = shape.cells < std::min(last_shape_.cells, row_.size());
    const bool lacks_last_number = last.is_float && !last.is_number && last_shape_.filled == shape.cells &&
                                   last.text.find_first_not_of("+-.,0123456789eE") == std::string_view::npos;
    return shape.ends_in_quotes || stops_early || lacks_last_number;
}

bool CsvTable::next_row() {
    while (const auto line = next_line()) {
        if (is_comment(*line)) {
            continue;
        }
        Shape shape = split(*line);
        if (shape.ends_in_quotes) {
            shape = with_continuation(*line).transform([this](auto whole) { return split(whole); }).value_or(shape);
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
    if (!filled(column) || !parse_whole_cell(text(column), value) || !std::isfinite(value)) {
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

double CsvTable::progress() const {
    return static_cast<double>(bytes_read_) / static_cast<double>(std::max<std::uintmax_t>(file_size_, 1));
}

void CsvTable::reject(std::string_view cause) const {
    fail("{}: line {}: {}", file_name_, line_number_, cause);
}

void CsvTable::reject(std::size_t column, std::string_view expected) const {
    const std::string found = filled(column) ? fmt::format("'{}'", printable(text(column).substr(0, 40))) : "empty";
    reject(fmt::format("{} is {}, expected {}", columns_[column].name, found, expected));
}

} // namespace handscope
