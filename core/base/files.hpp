#pragma once

#include "core/base/native_file.hpp"

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace handscope {

using Bytes = std::vector<std::byte>;

inline std::string_view as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Text is UTF-8 throughout; these two are the only crossings to and from native paths.
std::string to_utf8(const std::filesystem::path& path);
std::filesystem::path path_from_utf8(std::string_view text);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// These throw an Error that names the file and the cause.
std::ifstream open_input(const std::filesystem::path& path);
Bytes read_file(const std::filesystem::path& path, std::uintmax_t size_limit);

/// Up to that many of a file's first or last bytes, to tell its kind by. Empty if it cannot be read.
std::string read_start(const std::filesystem::path& path, std::size_t count);
std::string read_end(const std::filesystem::path& path, std::size_t count);

/// Throws an Error if both name the same file, by whatever path.
void refuse_to_overwrite_input(const std::filesystem::path& input, const std::filesystem::path& output);

enum class Overwrite : bool { no, yes };

/// Throws an Error if the path is no place for a new file. A recording that is still running is never replaced.
void check_output(const std::filesystem::path& path, Overwrite overwrite);

/// A file that appears whole on commit(), or not at all. One that replaces another keeps its permissions.
class AtomicFile {
public:
    AtomicFile(std::filesystem::path path, Overwrite overwrite);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    void write(std::string_view text);
    /// Throws an Error if the name has been taken meanwhile, unless that file may be replaced.
    void commit();
    /// For a file that goes on growing under its name. Nothing replaces it as long as this object lives.
    void commit_and_hold();

    /// Throws where commit() would refuse.
    void check_path() const { check_output(path_, overwrite_); }
    /// The empty file that commit() puts in place, for a library that writes by name.
    const std::filesystem::path& partial_path() const { return partial_; }

private:
    void put_in_place();
    void check(const std::error_code& error) const;

    std::filesystem::path path_;
    Overwrite overwrite_;
    std::filesystem::path partial_;
    NativeFile file_;
};

void write_file(const std::filesystem::path& path, std::string_view content, Overwrite overwrite);

} // namespace handscope
