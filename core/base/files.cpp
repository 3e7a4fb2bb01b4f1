#include "core/base/files.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <cerrno>
#include <random>
#include <system_error>

namespace handscope {

namespace fs = std::filesystem;

namespace {

std::string last_system_error() {
    return std::generic_category().message(errno);
}

} // namespace

std::string to_utf8(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

fs::path path_from_utf8(std::string_view text) {
    return std::u8string{text.begin(), text.end()};
}

std::string extension_of(const fs::path& path) {
    return lower_case(to_utf8(path.extension()));
}

std::ifstream open_input(const fs::path& path) {
    if (std::error_code ignored; fs::is_directory(path, ignored)) {
        fail("{}: this is a folder, not a file", to_utf8(path));
    }
    std::ifstream stream{path, std::ios::binary};
    if (!stream) {
        fail("{}: cannot open: {}", to_utf8(path), last_system_error());
    }
    return stream;
}

Bytes read_file(const fs::path& path, std::uintmax_t size_limit) {
    std::ifstream stream = open_input(path);
    std::error_code error;
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) {
        fail("{}: not a regular file", to_utf8(path));
    }
    if (size > size_limit) {
        fail("{}: larger than the limit of {} MiB", to_utf8(path), size_limit >> 20U);
    }
    Bytes bytes(size);
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
        fail("{}: cannot read: {}", to_utf8(path), last_system_error());
    }
    return bytes;
}

void refuse_to_overwrite_input(const fs::path& input, const fs::path& output) {
    if (std::error_code ignored; fs::equivalent(input, output, ignored)) {
        fail("{}: this is the input, which is never overwritten; choose another name", to_utf8(output));
    }
}

AtomicFile::AtomicFile(fs::path path, Overwrite overwrite) : path_{std::move(path)}, partial_{path_} {
    if (std::error_code ignored; fs::exists(path_, ignored)) {
        if (!fs::is_regular_file(path_, ignored)) {
            fail("{}: cannot write: it exists and is not a file", to_utf8(path_));
        }
        if (overwrite == Overwrite::no) {
            fail("{}: already exists; pass --force to overwrite it", to_utf8(path_));
        }
    }
    partial_ += fmt::format(".{:08x}.part", std::random_device{}());
    stream_.open(partial_, std::ios::binary);
    check_stream();
}

AtomicFile::~AtomicFile() {
    stream_.close();
    std::error_code ignored;
    fs::remove(partial_, ignored);
}

void AtomicFile::write(std::string_view text) {
    stream_.write(text.data(), static_cast<std::streamsize>(text.size()));
    check_stream();
}

void AtomicFile::commit() {
    stream_.close();
    check_stream();
    std::error_code error;
    fs::rename(partial_, path_, error);
    if (error) {
        fail("{}: cannot write: {}", to_utf8(path_), error.message());
    }
}

void AtomicFile::check_stream() const {
    if (!stream_) {
        fail("{}: cannot write: {}", to_utf8(path_), last_system_error());
    }
}

void write_file(const fs::path& path, std::string_view content, Overwrite overwrite) {
    AtomicFile file{path, overwrite};
    file.write(content);
    file.commit();
}

} // namespace handscope
