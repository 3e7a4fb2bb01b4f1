#include "core/recording/csv_table.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/recording/joint_spelling.hpp"

#include <fast_float/fast_float.h>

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
    const char* const end = cell.data() + cell.size();
    const auto [stop, error] = fast_float::from_chars_advanced(
        std::to_address(cell.begin()), end, value, fast_float::parse_options{format, cell.contains(',') ? ',' : '.'});
    return stop == end && error != std::errc::invalid_argument;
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
    buffer_.resize(std::max(buffer_.size(), 2 * kept));
    stream_.read(buffer_.data() + kept, static_cast<std::streamsize>(buffer_.size() - kept));
    if (stream_.bad()) {
        reject("the file cannot be read past this line");
    }
    const auto fresh = static_cast<std::size_t>(stream_.gcount());
    bytes_read_ += fresh;
    unread_ = {buffer_.data(), kept + fresh};
    return fresh > 0;
}

std::optional<std::string_view> CsvTable::next_line() {
    std::size_t end = unread_.find(line_end_);
    while (end == std::string_view::npos && refill()) {
        end = unread_.find(line_end_);
    }
    if (unread_.empty()) {
        return std::nullopt;
    }
    std::string_view line = unread_.substr(0, end);
    unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
    ++line_number_;
    line.remove_suffix(line.ends_with('\r') ? 1 : 0);
    return line;
}

const char* CsvTable::read_text(const char* at, const char* end, Cell& cell) const {
    const char* stop = at;
    for (bool quoted = false; stop != end && (quoted || *stop != separator_); ++stop) {
        quoted = quoted != (*stop == '"');
    }
    cell.text = trimmed({at, stop});
    cell.is_number = cell.is_float && !cell.text.empty() && parse_whole_cell(cell.text, cell.number);
    return stop;
}

/// Flattened, because the number parser is most of the time that an import takes.
[[gnu::flatten]] const char* CsvTable::read_cell(const char* at, const char* end, Cell& cell) const {
    const char separator = separator_;
    const auto ends_cell = [&](const char* stop) { return stop == end || *stop == separator; };
    if (ends_cell(at)) {
        cell.text = {};
        cell.is_number = false;
        return at;
    }
    if (cell.is_float) {
        const auto [stop, error] = fast_float::from_chars(at, end, cell.number);
        if (error == std::errc{} && ends_cell(stop)) {
            cell.text = {at, stop};
            cell.is_number = true;
            return stop;
        }
    } else if (*at > '"') {
        const char* stop = static_cast<const char*>(std::memchr(at, separator, end - at));
        if (stop != nullptr && stop[-1] > '"') {
            cell.text = {at, stop};
            return stop;
        }
    }
    return nullptr;
}

CsvTable::Shape CsvTable::split(std::string_view line) {
    const char* at = line.data();
    const char* const end = at + line.size();
    Shape shape;
    for (const std::size_t width = row_.size();; ++at) {
        Cell& cell = shape.cells < width ? *row_[shape.cells] : cells_.back();
        const char* const stop = read_cell(at, end, cell);
        at = stop != nullptr ? stop : read_text(at, end, cell);
        ++shape.cells;
        shape.filled = cell.text.empty() ? shape.filled : shape.cells;
        if (at == end) {
            return shape;
        }
    }
}

bool CsvTable::adopt_header(std::string_view line) {
    cells_.assign(columns_.size() + 1, {});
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

bool CsvTable::next_row() {
    while (const auto line = next_line()) {
        const auto [cells, filled] = split(*line);
        if (filled == 0 || line->starts_with('#')) {
            continue;
        }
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

Time CsvTable::seconds(std::size_t column) const {
    double value = 0;
    if (!filled(column) || !parse_whole_cell(text(column), value) || !(std::abs(value) <= longest_time_s)) {
        reject(column, "a time in seconds");
    }
    return from_seconds(value);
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
