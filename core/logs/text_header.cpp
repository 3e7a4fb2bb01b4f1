#include "core/logs/text_header.hpp"

#include "core/logs/table.hpp"
#include "core/recording/csv_scanning.hpp"

#include <ranges>

namespace handscope::logs {

namespace {

constexpr std::size_t lines_to_look_at = 60;
constexpr std::size_t bytes_to_look_at = std::size_t{1} << 20U;
/// A table with no header needs at least the three coordinates of 20 joints.
constexpr std::size_t fewest_unnamed_columns = 60;

struct SplitLine {
    std::vector<std::string> cells;
    std::size_t filled = 0;
    std::size_t numbers = 0;
    bool is_comment = false;
};

SplitLine split_line(std::string_view line, const TextHeader& header) {
    SplitLine split{.is_comment = csv::is_comment(line)};
    // NumPy writes the header as a comment.
    line.remove_prefix(split.is_comment ? 1 : 0);
    const std::string text = header.separator == ' ' ? with_single_spaces(line) : std::string{line};
    const char* const end = text.data() + text.size();
    std::vector<float> vector;
    for (const char* at = text.data(); split.cells.size() <= most_columns; ++at) {
        const char* const stop = end_of_cell(at, end, header);
        const std::string& cell = split.cells.emplace_back(csv::trimmed({at, stop}));
        double number = 0;
        split.filled += cell.empty() ? 0 : 1;
        split.numbers +=
            !cell.empty() && (csv::parse_whole_cell(cell, number) ||
                              (!cell.ends_with(']') == !cell.starts_with('[') && parse_vector(cell, vector)));
        if (at = stop; at == end) {
            break;
        }
    }
    return split;
}

/// pandas names columns 0, 1, 2 and so on, beside any that have names of their own.
bool counts_its_cells(const SplitLine& line) {
    const auto first = std::ranges::find(line.cells, "0");
    std::size_t count = 0;
    for (auto cell = first; cell != line.cells.end() && *cell == std::to_string(count); ++cell) {
        ++count;
    }
    return count == line.numbers && count >= fewest_unnamed_columns;
}

bool is_header(const SplitLine& line) {
    return line.filled >= 3 && (line.numbers == 0 || counts_its_cells(line));
}

/// A header may take several lines, such as one of joints and one of axes, where a name stands over several columns.
std::vector<std::string> joined_names(std::span<const SplitLine> lines) {
    std::vector<std::string> names = lines.back().cells;
    for (const SplitLine& line : lines | std::views::reverse | std::views::drop(1)) {
        std::string_view above;
        for (std::size_t column = 0; column < std::min(names.size(), line.cells.size()); ++column) {
            above = line.cells[column].empty() ? above : line.cells[column];
            names[column] =
                fmt::format("{}{}{}", above, above.empty() || names[column].empty() ? "" : " ", names[column]);
        }
    }
    return names;
}

bool adopt_named_header(std::span<const SplitLine> lines, TextHeader& header) {
    std::size_t widest = 0;
    auto best = lines.end();
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        if (!is_header(*line)) {
            widest = std::max(widest, line->is_comment ? 0 : line->filled);
        } else if (best == lines.end() || line->filled > best->filled) {
            best = line;
        }
    }
    if (best == lines.end() || 2 * best->cells.size() <= widest) {
        return false;
    }
    const auto belongs = [&](const SplitLine& line) {
        return is_header(line) && !line.is_comment && line.cells != best->cells && 20 * line.filled >= best->filled &&
               line.cells.size() + 16 >= best->cells.size() && 2 * line.cells.size() > best->cells.size();
    };
    auto first = best;
    while (first != lines.begin() && best->cells.size() >= fewest_unnamed_columns && belongs(first[-1])) {
        --first;
    }
    const auto end =
        best + 1 != lines.end() && best->cells.size() >= fewest_unnamed_columns && belongs(best[1]) &&
                !std::ranges::any_of(best[1].cells, [](const std::string& cell) { return cell.contains(':'); })
            ? best + 2
            : best + 1;
    header.names = joined_names({first, end});
    header.lines = static_cast<std::size_t>(end - lines.begin());
    return true;
}

bool adopt_numbers(std::span<const SplitLine> lines, TextHeader& header) {
    const auto is_row = [](const SplitLine& line) {
        return !line.is_comment && line.cells.size() >= fewest_unnamed_columns / 3 && line.numbers > 0;
    };
    const auto first = std::ranges::find_if(lines, is_row);
    if (first == lines.end()) {
        return false;
    }
    const std::size_t width =
        std::ranges::max(lines | std::views::filter(is_row) |
                         std::views::transform([](const SplitLine& line) { return line.cells.size(); }));
    for (std::size_t column = 0; column < width; ++column) {
        header.names.push_back(std::to_string(column));
    }
    header.lines = static_cast<std::size_t>(first - lines.begin());
    return true;
}

} // namespace

const char* end_of_cell(const char* at, const char* end, const TextHeader& header) {
    // Most cells that come here are plain vectors.
    if (at != end && *at == '(' && header.groups_brackets) {
        const std::string_view rest{at, end};
        const std::size_t after = std::min(rest.find(')'), rest.size() - 1) + 1;
        if (rest[after - 1] == ')' && (after == rest.size() || rest[after] == header.separator) &&
            !rest.substr(1, after - 1).contains('(')) {
            return at + after;
        }
    }
    const char* unclosed = nullptr;
    int depth = 0;
    for (bool is_quoted = false; at != end; ++at) {
        if (*at == '"') {
            is_quoted = !is_quoted;
        } else if (!is_quoted && *at == header.separator) {
            if (depth == 0) {
                return at;
            }
            unclosed = unclosed != nullptr ? unclosed : at;
        } else if (!is_quoted && header.groups_brackets) {
            depth += *at == '(' || *at == '[' ? 1 : (*at == ')' || *at == ']') && depth > 0 ? -1 : 0;
        }
    }
    // A bracket that never closes is only text.
    return depth > 0 && unclosed != nullptr ? unclosed : end;
}

std::string with_single_spaces(std::string_view line) {
    std::string text;
    for (const char c : csv::trimmed(line)) {
        if (c != ' ' || !text.ends_with(' ')) {
            text += c;
        }
    }
    return text;
}

TextHeader find_header(TextLines& lines) {
    std::vector<std::string> texts;
    for (std::size_t bytes = 0; texts.size() < lines_to_look_at && bytes < bytes_to_look_at;
         bytes += texts.back().size()) {
        const auto line = lines.next_line();
        if (!line) {
            break;
        }
        texts.emplace_back(line->substr(0, bytes_to_look_at));
    }
    if (texts.empty()) {
        fail("{}: the file is empty", lines.file_name());
    }
    const auto split_all = [&](const TextHeader& header) {
        return std::vector<SplitLine>{std::from_range, texts | std::views::transform([&](const std::string& text) {
                                                           return split_line(text, header);
                                                       })};
    };
    std::optional<TextHeader> best;
    for (const auto adopt : {adopt_named_header, adopt_numbers}) {
        for (const char separator : {'\t', ';', '|', ',', ' '}) {
            const bool is_in_use =
                std::ranges::any_of(texts, [&](const std::string& text) { return text.contains(separator); });
            TextHeader header{separator};
            if (!is_in_use || (best && separator == ' ')) {
                continue;
            }
            const std::vector<SplitLine> split = split_all(header);
            // Words with spaces between them are a header only over as many numbers.
            const auto is_under_it = [&](const SplitLine& line) {
                return line.numbers >= 3 && line.cells.size() == header.names.size();
            };
            if (!adopt(split, header) || (separator == ' ' && !std::ranges::any_of(split, is_under_it))) {
                continue;
            }
            const bool is_named = adopt == adopt_named_header;
            if (!best || (is_named && header.names.size() > best->names.size())) {
                header.line = is_named ? texts[header.lines - 1] : "";
                best = header;
            }
        }
        if (best) {
            // Under x, y and z, "(1, 2, 3)" is three cells.
            const auto fits = [&](bool groups_brackets) {
                const std::vector<SplitLine> split = split_all({best->separator, groups_brackets});
                return std::ranges::count_if(
                    split, [&](const SplitLine& line) { return line.cells.size() == best->names.size(); });
            };
            const bool has_brackets = std::ranges::any_of(
                texts, [](const std::string& text) { return text.find_first_of("([") != std::string::npos; });
            best->groups_brackets = !has_brackets || fits(true) >= fits(false);
            return *best;
        }
    }
    fail("{}: line 1: no header found, and no rows of numbers that could be hands", lines.file_name());
}

} // namespace handscope::logs
