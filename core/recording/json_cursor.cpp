#include "core/recording/json_cursor.hpp"

#include "core/base/error.hpp"
#include "core/base/files.hpp"

#include <rapidjson/error/en.h>

#include <algorithm>
#include <functional>

namespace handscope {

namespace {

constexpr std::size_t json_block_size = std::size_t{32} << 10U;
constexpr std::uintmax_t largest_value = std::uintmax_t{16} << 20U;
/// Iterative, so that no nesting overflows the stack.
constexpr unsigned parse_flags = rapidjson::kParseIterativeFlag | rapidjson::kParseStopWhenDoneFlag |
                                 rapidjson::kParseNanAndInfFlag | rapidjson::kParseTrailingCommasFlag |
                                 rapidjson::kParseCommentsFlag;

// NOLINTBEGIN(readability-identifier-naming): RapidJSON names a handler's members.
struct LeafCounter : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, LeafCounter> {
    std::function<void()> on_leaf;

    bool Default() const {
        on_leaf();
        return true;
    }
    static bool Key(const char* /*name*/, unsigned /*length*/, bool /*copy*/) { return true; }
    static bool StartObject() { return true; }
    static bool EndObject(unsigned /*count*/) { return true; }
    static bool StartArray() { return true; }
    static bool EndArray(unsigned /*count*/) { return true; }
};
// NOLINTEND(readability-identifier-naming)

} // namespace

JsonFile::JsonFile(const std::filesystem::path& path) : name{to_utf8(path)}, stream{open_input(path)} {
    std::error_code no_size;
    size = std::filesystem::file_size(path, no_size);
    const std::string first = read_start(path, 3);
    if (first.starts_with("\xFF\xFE") || first.starts_with("\xFE\xFF")) {
        fail("{}: the text is UTF-16; save it as UTF-8", name);
    }
    start = first == "\xEF\xBB\xBF" ? 3 : 0;
}

JsonCursor::Bytes::Bytes(std::shared_ptr<JsonFile> file, std::uintmax_t offset)
    : file_{std::move(file)}, block_(json_block_size), block_offset_{offset}, value_offset_{offset}, at_{block_.data()},
      end_{at_} {
    refill();
}

void JsonCursor::Bytes::refill() {
    block_offset_ += static_cast<std::size_t>(end_ - block_.data());
    if (block_offset_ - value_offset_ > largest_value) {
        fail("{}: the JSON value at byte {} is larger than the limit of {} MiB for one frame", file_->name,
             value_offset_, largest_value >> 20U);
    }
    std::ifstream& stream = file_->stream;
    stream.clear();
    stream.seekg(static_cast<std::streamoff>(block_offset_));
    stream.read(block_.data(), std::ssize(block_));
    if (stream.bad()) {
        fail("{}: the file cannot be read past byte {}", file_->name, block_offset_);
    }
    at_ = block_.data();
    end_ = at_ + stream.gcount();
    if (at_ == end_) {
        block_[0] = '\0';
    }
}

JsonCursor::JsonCursor(std::shared_ptr<JsonFile> file, std::uintmax_t offset) : bytes_{std::move(file), offset} {}

char JsonCursor::peek() {
    bytes_.begin_value();
    for (bool is_comment = false; bytes_.Peek() != '\0'; bytes_.Take()) {
        const char c = bytes_.Peek();
        is_comment = c == '/' || (is_comment && c != '\n');
        if (!is_comment && !std::string_view{" \n\r\t,"}.contains(c)) {
            break;
        }
    }
    return bytes_.Peek();
}

bool JsonCursor::take(char wanted) {
    return peek() == wanted && bytes_.Take() == wanted;
}

std::optional<std::string> JsonCursor::read_key() {
    const Value* key = read_value();
    if (key == nullptr || peek() == '\0') {
        return std::nullopt;
    }
    if (!key->IsString() || !take(':')) {
        reject("expected a name in quotes and a colon");
    }
    return std::string{text_of(*key)};
}

bool JsonCursor::is_whole(const rapidjson::ParseResult& result) {
    if (result.IsError() && offset() < bytes_.file().size) {
        const std::string_view cause = rapidjson::GetParseError_En(result.Code());
        reject(cause.substr(0, cause.size() - 1));
    }
    return !result.IsError();
}

const JsonCursor::Value* JsonCursor::read_value() {
    if (!pool_) {
        pool_memory_.resize(json_block_size);
        pool_ = std::make_unique<rapidjson::MemoryPoolAllocator<>>(pool_memory_.data(), pool_memory_.size());
        document_ = std::make_unique<rapidjson::Document>(pool_.get());
    }
    peek();
    document_->SetNull();
    pool_->Clear();
    return is_whole(document_->ParseStream<parse_flags>(bytes_)) ? document_.get() : nullptr;
}

std::optional<std::size_t> JsonCursor::skip_value() {
    peek();
    std::size_t leaves = 0;
    // Nothing is kept, so the limit is only on each part of it.
    LeafCounter counter{{}, [&] {
                            ++leaves;
                            bytes_.begin_value();
                        }};
    return is_whole(rapidjson::Reader{}.Parse<parse_flags>(bytes_, counter)) ? std::optional{leaves} : std::nullopt;
}

double JsonCursor::progress() const {
    return std::min(
        static_cast<double>(offset()) / static_cast<double>(std::max<std::uintmax_t>(bytes_.file().size, 1)), 1.0);
}

void JsonCursor::reject(std::string_view cause) const {
    JsonFile& file = bytes_.file();
    file.stream.clear();
    file.stream.seekg(0);
    std::size_t line = 1;
    std::istreambuf_iterator<char> next{file.stream};
    for (std::uintmax_t index = 0; index < offset() && next != std::default_sentinel; ++index, ++next) {
        line += *next == '\n' ? 1 : 0;
    }
    fail("{}: line {}: its JSON is malformed at byte {}: {}", file.name, line, offset(), cause);
}

} // namespace handscope
