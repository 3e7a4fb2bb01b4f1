#include "core/recording/text_lines.hpp"

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/recording/csv_scanning.hpp"

namespace handscope {

namespace {

constexpr std::size_t block_size = std::size_t{128} << 10U;
constexpr std::size_t longest_line = std::size_t{16} << 20U;

bool looks_binary(std::string_view start) {
    const std::string_view sample = start.substr(0, 1024);
    const auto controls =
        std::ranges::count_if(sample, [](unsigned char c) { return c < '\t' || (c > '\r' && c < ' '); });
    return 32 * controls > std::ssize(sample);
}

} // namespace

TextLines::TextLines(const std::filesystem::path& path)
    : file_name_{to_utf8(path)}, stream_{open_input(path)}, buffer_(block_size) {
    std::error_code no_size;
    file_size_ = std::filesystem::file_size(path, no_size);
    refill();
    if (unread_.starts_with("\xFF\xFE") || unread_.starts_with("\xFE\xFF")) {
        fail("{}: the text is UTF-16; save it as CSV UTF-8", file_name_);
    }
    if (looks_binary(unread_)) {
        fail("{}: this is a binary file of a kind that Handscope does not read; save it as CSV, JSON or a NumPy array",
             file_name_);
    }
    if (unread_.starts_with("\xEF\xBB\xBF")) {
        unread_.remove_prefix(3);
    }
    line_end_ = !unread_.contains('\n') && unread_.contains('\r') ? '\r' : '\n';
}

bool TextLines::refill() {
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

std::size_t TextLines::find(char wanted, std::size_t from) {
    std::size_t at = unread_.find(wanted, from);
    while (at == std::string_view::npos && refill()) {
        at = unread_.find(wanted, from);
    }
    return at;
}

std::optional<std::string_view> TextLines::next_line(std::size_t from) {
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

std::optional<std::string_view> TextLines::with_continuation(std::string_view line) {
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

void TextLines::skip_to_last_lines() {
    if (file_size_ > bytes_read_ + block_size) {
        bytes_read_ = file_size_ - block_size;
        stream_.seekg(static_cast<std::streamoff>(bytes_read_));
        unread_ = {};
        next_line();
    }
}

double TextLines::progress() const {
    return std::min(static_cast<double>(bytes_read_) / static_cast<double>(std::max<std::uintmax_t>(file_size_, 1)),
                    1.0);
}

void TextLines::reject(std::string_view cause) const {
    fail("{}: line {}: {}", file_name_, line_number_, cause);
}

} // namespace handscope
