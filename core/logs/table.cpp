#include "core/logs/table.hpp"

#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/recording/csv_scanning.hpp"

#include <array>

namespace handscope::logs {

namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_gap(char c) {
    static constexpr auto gaps = [] {
        std::array<bool, 256> table{};
        for (const char each : std::string_view{" ,/;|()[]{}<>\"'\n\r"}) {
            table[static_cast<unsigned char>(each)] = true;
        }
        return table;
    }();
    return gaps[static_cast<unsigned char>(c)];
}

/// In "(0,1, 0,2, 0,3)" and "0,1;0,2;0,3", but not in "(1,2,3)".
bool has_decimal_commas(std::string_view text) {
    return !text.contains('.') && text.find_first_of(" ;/|") != std::string_view::npos;
}

/// Such as "1,024.5", which is no vector of 1 and 24.5.
bool has_thousands(std::string_view text) {
    const std::string_view whole = text.substr(0, text.find('.'));
    const std::size_t first = whole.find(',');
    bool is_grouped =
        first <= 4 && text.find(',', whole.size()) == std::string_view::npos && (whole.size() - first) % 4 == 0;
    for (std::size_t at = first; is_grouped && at < whole.size(); ++at) {
        is_grouped = (at - first) % 4 == 0 ? whole[at] == ',' : is_digit(whole[at]);
    }
    return is_grouped;
}

[[noreturn]] void refuse_pickle(const std::string& name) {
    fail("{}: this is a pickle, which can run any code, so Handscope never opens one. If you trust it, convert it in "
         "Python: import pickle, numpy; numpy.save('hands.npy', pickle.load(open({:?}, 'rb')))",
         name, name);
}

[[noreturn]] void refuse_hdf5(const std::string& name) {
    fail("{}: this is an HDF5 file, which Handscope does not read. Convert it in Python, with your dataset's name: "
         "import h5py, numpy; numpy.save('hands.npy', h5py.File({:?})['DATASET'][:])",
         name, name);
}

bool starts_as_json(std::string_view text) {
    constexpr std::string_view padding = " \t\r\n\xEF\xBB\xBF";
    const std::size_t first = text.find_first_not_of(padding);
    const std::size_t second = first != std::string_view::npos ? text.find_first_not_of(padding, first + 1) : first;
    return second != std::string_view::npos && (text[first] == '{' || text[first] == '[') &&
           std::string_view{"{[\""}.contains(text[second]);
}

} // namespace

bool means_nothing(std::string_view text) {
    constexpr std::array<std::string_view, 11> words{"",     "null", "none", "nan", "na",       "n/a",
                                                     "<na>", "nil",  "-",    "[]",  "undefined"};
    return text.size() < 10 && std::ranges::contains(words, lower_case(text));
}

bool parse_vector(std::string_view text, std::vector<float>& numbers) {
    numbers.clear();
    // A type's name may stand before the bracket, as in "Vector3(".
    if (const auto bracket = std::ranges::find_if(text, [](char c) { return c == '(' || c == '['; });
        bracket != text.end()) {
        text = {bracket, text.end()};
    }
    const fast_float::parse_options options{fast_float::chars_format::general, has_decimal_commas(text) ? ',' : '.'};
    const char* const end = text.data() + text.size();
    for (const char* at = text.data(); at != end;) {
        if (is_gap(*at)) {
            ++at;
        } else if ((*at >= 'w' && *at <= 'z') || (*at >= 'W' && *at <= 'Z')) {
            at = std::find_if_not(at + 1, end, [](char c) { return c == '"' || c == '\''; });
            if (at == end || (*at != '=' && *at != ':')) {
                return false;
            }
            ++at;
        } else {
            const auto [stop, error] = fast_float::from_chars_advanced(at, end, numbers.emplace_back(), options);
            if (error == std::errc::invalid_argument || (stop != end && !is_gap(*stop) && stop[-1] != ',')) {
                return false;
            }
            at = stop;
        }
    }
    return numbers.size() >= 2;
}

std::size_t Table::add_column(const std::string& name) {
    constexpr std::size_t longest_name = 1000;
    if (columns_.names.size() == most_columns || name.size() > longest_name) {
        reject(fmt::format("it has more than the limit of {} columns, or a name of over {} characters", most_columns,
                           longest_name));
    }
    const std::size_t earlier = columns_.uses_of_name[name]++;
    columns_.names.push_back(earlier == 0 ? name : fmt::format("{}.{}", name, earlier));
    columns_.sources.push_back(cells_.size());
    columns_.parts.emplace_back();
    cells_.emplace_back();
    return cells_.size() - 1;
}

void Table::copy_columns(const Table& other) {
    columns_ = other.columns_;
    cells_.assign(columns_.names.size(), {});
}

bool Table::set_vector(std::size_t column, std::string_view text) {
    if (!parse_vector(text, vector_)) {
        return false;
    }
    for (std::size_t index = 0; index < vector_.size(); ++index) {
        if (index == columns_.parts[column].size()) {
            const std::size_t part = add_column(fmt::format("{}[{}]", columns_.names[column], index));
            columns_.sources[part] = column;
            columns_.parts[column].push_back(part);
        }
        cells_[columns_.parts[column][index]] = {{}, vector_[index], true};
    }
    return true;
}

void Table::set_text(std::size_t column, std::string_view text) {
    Cell& cell = cells_[column] = {text};
    if (text.empty()) {
        return;
    }
    const bool is_bracketed = text.back() == ')' || text.back() == ']';
    cell.is_number = !is_bracketed && csv::parse_whole_cell(text, cell.number);
    const bool may_be_vector =
        is_bracketed || (is_digit(text.back()) && !has_thousands(text)) || text.back() == '}' || text.back() == '>';
    if (!cell.is_number && !(may_be_vector && set_vector(column, text)) && !columns_.parts[column].empty()) {
        // So that whoever wants the vector meets what stands in its place.
        cells_[columns_.parts[column].front()].text = text;
    }
}

void Table::reject(std::string_view cause) const {
    fail("{}: {} {}: {}", file_name_, line_word_, position().line, cause);
}

void Table::reject(std::size_t column, std::string_view expected) const {
    const Cell& cell = cells_[column];
    const std::string found = cell.is_empty()     ? "empty"
                              : cell.text.empty() ? fmt::to_string(cell.number)
                                                  : fmt::format("'{}'", printable(cell.text.substr(0, 40)));
    reject(fmt::format("{} is {}, expected {}", printable(names()[column]), found, expected));
}

std::unique_ptr<Table> open_table(const std::filesystem::path& path) {
    const std::string start = read_start(path, 256);
    const std::string extension = extension_of(path);
    const bool is_archive = start.starts_with("PK\3\4");
    const bool starts_as_pickle = start.size() > 1 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5;
    if (starts_as_pickle || (!start.empty() && (extension == ".pkl" || extension == ".pickle"))) {
        refuse_pickle(to_utf8(path));
    }
    if (start.starts_with("\x89HDF")) {
        refuse_hdf5(to_utf8(path));
    }
    if (is_archive || start.starts_with("\x93NUMPY")) {
        return open_array_table(path);
    }
    const bool is_json = extension == ".json" || extension == ".jsonl" || extension == ".ndjson";
    return is_json || starts_as_json(start) ? open_json_table(path) : open_text_table(path);
}

} // namespace handscope::logs
