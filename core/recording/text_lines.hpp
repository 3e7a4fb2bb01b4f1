#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <vector>

namespace handscope {

/// The lines of a UTF-8 file with any line ending, in constant memory. A line is good until the next is read, and
/// csv::overhang bytes past its end may be read too.
class TextLines {
public:
    /// Throws an Error for a file that is no such text.
    explicit TextLines(const std::filesystem::path& path);

    std::optional<std::string_view> next_line() { return next_line(0); }
    /// The line just read, with the lines that a quoted cell of it runs on into. Empty if the file ends there.
    std::optional<std::string_view> with_continuation(std::string_view line);
    /// Passes over all but the last lines, whose numbers are then unknown.
    void skip_to_last_lines();

    const std::string& file_name() const { return file_name_; }
    std::size_t line_number() const { return line_number_; }
    bool lacks_line_end() const { return lacks_line_end_; }
    /// From 0 to 1.
    double progress() const;

    /// Throws an Error that names the file and the line.
    [[noreturn]] void reject(std::string_view cause) const;

private:
    bool refill();
    /// In the unread text, reading more as needed.
    std::size_t find(char wanted, std::size_t from);
    std::optional<std::string_view> next_line(std::size_t from);

    std::string file_name_;
    std::ifstream stream_;
    std::uintmax_t file_size_ = 0;
    std::uintmax_t bytes_read_ = 0;
    std::vector<char> buffer_;
    std::string_view unread_;
    std::size_t line_number_ = 0;
    char line_end_ = '\n';
    bool lacks_line_end_ = false;
};

} // namespace handscope
