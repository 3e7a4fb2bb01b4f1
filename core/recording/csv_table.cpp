#include "core/recording/csv_table.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace handscope {

namespace {

constexpr std::size_t longest_line = std::size_t{256} * 1024;
constexpr std::size_t most_title_lines = 50;
constexpr auto required_columns = enumerators<Column, std::to_underlying(Column::flags) + 1>();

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

} // namespace

CsvTable::CsvTable(const std::filesystem::path& path)
    : file_name_{to_utf8(path)}, stream_{open_input(path)}, buffer_(longest_line) {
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
    if (kept == buffer_.size()) {
        fail("{}: line {}: longer than {} KiB, so this is no CSV recording", file_name_, line_number_ + 1,
             longest_line / 1024);
    }
    std::ranges::copy(unread_, buffer_.begin());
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
    const std::string_view line = unread_.substr(0, end);
    unread_.remove_prefix(std::min(line.size() + 1, unread_.size()));
    ++line_number_;
    return line;
}

void CsvTable::split(std::string_view line) {
    cells_.clear();
    const char separator = separator_;
    const char* start = line.data();
    bool quoted = false;
    for (const char& c : line) {
        if (c == separator && !quoted) {
            cells_.push_back(trimmed({start, &c}));
            start = &c + 1;
        } else if (c == '"') {
            quoted = !quoted;
        }
    }
    cells_.push_back(trimmed({start, line.data() + line.size()}));
}

bool CsvTable::adopt_header() {
    width_ = cells_.size();
    positions_.values.fill(width_);
    std::optional<Column> repeated;
    for (std::size_t position = 0; position < width_; ++position) {
        std::string name = lower_case(cells_[position]);
        std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '-'; }, '_');
        if (const auto column = find_named(column_names, name)) {
            repeated = has(*column) ? column : repeated;
            positions_[*column] = position;
        }
    }
    std::vector<std::string_view> missing;
    for (const Column column : required_columns) {
        if (!has(column)) {
            missing.push_back(column_names[column]);
        }
    }
    if (missing.size() + 3 > required_columns.size()) {
        return false;
    }
    if (!missing.empty()) {
        reject(fmt::format("the header has no column {}", fmt::join(missing, ", ")));
    }
    if (repeated) {
        reject(fmt::format("the header has the column {} twice", column_names[*repeated]));
    }
    return true;
}

void CsvTable::find_header() {
    while (const auto line = line_number_ < most_title_lines ? next_line() : std::nullopt) {
        for (const char separator : {',', ';', '\t', '|'}) {
            separator_ = separator;
            split(*line);
            if (adopt_header()) {
                return;
            }
        }
    }
    if (line_number_ == 0) {
        fail("{}: the file is empty", file_name_);
    }
    fail("{}: line 1: no header found; a recording starts with {}", file_name_,
         fmt::join(std::span{column_names.values}.first(required_columns.size()), ","));
}

bool CsvTable::next_row() {
    while (const auto line = next_line()) {
        split(*line);
        while (!cells_.empty() && cells_.back().empty() && cells_.size() > width_) {
            cells_.pop_back();
        }
        if (line->starts_with('#') || std::ranges::all_of(cells_, &std::string_view::empty)) {
            continue;
        }
        const auto is_cut_off = [&](Column column) { return positions_[column] >= cells_.size(); };
        if (cells_.size() > width_ || (cells_.size() < width_ && std::ranges::any_of(required_columns, is_cut_off))) {
            reject(fmt::format("{} cells where the header has {}", cells_.size(), width_));
        }
        cells_.resize(width_ + 1);
        return true;
    }
    return false;
}

double CsvTable::progress() const {
    return static_cast<double>(bytes_read_) / static_cast<double>(std::max<std::uintmax_t>(file_size_, 1));
}

void CsvTable::reject(std::string_view cause) const {
    fail("{}: line {}: {}", file_name_, line_number_, cause);
}

} // namespace handscope
