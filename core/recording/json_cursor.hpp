#pragma once

#include <rapidjson/document.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <optional>
#include <vector>

namespace handscope {

/// A JSON file that any number of cursors read, each at a place of its own.
struct JsonFile {
    explicit JsonFile(const std::filesystem::path& path);

    std::string name;
    std::ifstream stream;
    std::uintmax_t size = 0;
    /// After any byte-order mark.
    std::uintmax_t start = 0;
};

/// Walks through a JSON file and parses one value at a time, so that a file of any size takes little memory. It also
/// takes what scripts write besides: NaN, Infinity, comments, and a comma after the last element.
class JsonCursor {
public:
    using Value = rapidjson::Value;

    JsonCursor(std::shared_ptr<JsonFile> file, std::uintmax_t offset);

    /// The first character of whatever comes next, past any comma or line of comment. Zero at the end of the file.
    char peek();
    /// Takes that character, if it comes next.
    bool take(char wanted);
    /// A member's name and its colon.
    std::optional<std::string> read_key();
    /// Good until the next is read. Null if the file ends in the middle of it.
    const Value* read_value();
    /// Returns how many numbers, texts and the like it held. Empty if the file ends in the middle of it.
    std::optional<std::size_t> skip_value();

    std::uintmax_t offset() const { return bytes_.Tell(); }
    double progress() const;
    /// Throws an Error that names the file and the line.
    [[noreturn]] void reject(std::string_view cause) const;

private:
    // NOLINTBEGIN(readability-identifier-naming): RapidJSON names a stream's members.
    class Bytes {
    public:
        using Ch = char;

        Bytes(std::shared_ptr<JsonFile> file, std::uintmax_t offset);

        char Peek() const { return *at_; }
        char Take() {
            const char taken = *at_;
            if (at_ + 1 < end_) {
                ++at_;
            } else {
                refill();
            }
            return taken;
        }
        std::size_t Tell() const { return block_offset_ + static_cast<std::size_t>(at_ - block_.data()); }
        // Only a parser that writes into its input calls these.
        static char* PutBegin() { return nullptr; }
        static void Put(char /*c*/) {}
        static std::size_t PutEnd(char* /*begin*/) { return 0; }

        JsonFile& file() const { return *file_; }
        void begin_value() { value_offset_ = Tell(); }

    private:
        void refill();

        std::shared_ptr<JsonFile> file_;
        std::vector<char> block_;
        std::uintmax_t block_offset_;
        std::uintmax_t value_offset_;
        const char* at_ = nullptr;
        const char* end_ = nullptr;
    };
    // NOLINTEND(readability-identifier-naming)

    /// False if the file has ended, and throws for any other error.
    bool is_whole(const rapidjson::ParseResult& result);

    Bytes bytes_;
    std::vector<char> pool_memory_;
    std::unique_ptr<rapidjson::MemoryPoolAllocator<>> pool_;
    std::unique_ptr<rapidjson::Document> document_;
};

inline std::string_view text_of(const JsonCursor::Value& value) {
    return {value.GetString(), value.GetStringLength()};
}

} // namespace handscope
