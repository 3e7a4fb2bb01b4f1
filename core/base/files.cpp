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

std::string read_up_to(std::ifstream& stream, std::size_t count) {
    std::string bytes(count, '\0');
    stream.read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(stream.gcount()));
    return bytes;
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

std::string read_start(const std::filesystem::path& path, std::size_t count) {
    std::ifstream stream{path, std::ios::binary};
    return read_up_to(stream, count);
}

std::string read_end(const std::filesystem::path& path, std::size_t count) {
    std::ifstream stream{path, std::ios::binary | std::ios::ate};
    stream.seekg(std::max<std::streamoff>(stream.tellg() - static_cast<std::streamoff>(count), 0));
    return read_up_to(stream, count);
}

void refuse_to_overwrite_input(const fs::path& input, const fs::path& output) {
    if (std::error_code ignored; fs::equivalent(input, output, ignored)) {
        fail("{}: this is the input, which is never overwritten; choose another name", to_utf8(output));
    }
}

void check_output(const fs::path& path, Overwrite overwrite) {
    std::error_code ignored;
    if (path.has_parent_path() && !fs::is_directory(path.parent_path(), ignored)) {
        fail("{}: cannot write: there is no such folder", to_utf8(path));
    }
    if (!fs::exists(fs::symlink_status(path, ignored))) {
        return;
    }
    if (!fs::is_regular_file(path, ignored)) {
        fail("{}: cannot write: it exists and is not a file", to_utf8(path));
    }
    if (is_held(path)) {
        fail("{}: it is still being recorded; stop that recording, or choose another name", to_utf8(path));
    }
    if (overwrite == Overwrite::no) {
        fail("{}: already exists; pass --force to overwrite it", to_utf8(path));
    }
}

AtomicFile::AtomicFile(fs::path path, Overwrite overwrite)
    : path_{std::move(path)}, overwrite_{overwrite}, partial_{path_} {
    check_path();
    partial_ += fmt::format(".{:08x}.part", std::random_device{}());
    check(file_.create(partial_, path_));
}

AtomicFile::~AtomicFile() {
    std::ignore = file_.close();
    std::error_code ignored;
    fs::remove(partial_, ignored);
}

void AtomicFile::write(std::string_view text) {
    check(file_.write(text));
}

void AtomicFile::commit() {
    check(file_.close());
    put_in_place();
}

void AtomicFile::commit_and_hold() {
    file_.hold();
    put_in_place();
}

void AtomicFile::put_in_place() {
    std::error_code error = rename_unless_taken(partial_, path_);
    if (error == std::errc::file_exists) {
        check_path();
        fs::rename(partial_, path_, error);
        if (error == std::errc::permission_denied) {
            // Windows replaces no file that is open.
            fail("{}: cannot replace it: it is protected, or open in another program or window", to_utf8(path_));
        }
    }
    check(error);
}

void AtomicFile::check(const std::error_code& error) const {
    if (error) {
        fail("{}: cannot write: {}", to_utf8(path_),
             error == std::errc::no_space_on_device ? "the disk is full" : error.message());
    }
}

void write_file(const fs::path& path, std::string_view content, Overwrite overwrite) {
    AtomicFile file{path, overwrite};
    file.write(content);
    file.commit();
}

} // namespace handscope
