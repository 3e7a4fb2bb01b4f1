#pragma once

#include "core/base/files.hpp"

#include <memory>

namespace handscope::logs {

inline constexpr std::uintmax_t largest_unpacked_archive = std::uintmax_t{2} << 30U;

/// The bytes of one .npy file, on the disk or inside an .npz archive.
class ArrayBytes {
public:
    ArrayBytes(std::string name, std::uintmax_t size) : name_{std::move(name)}, size_{size} {}
    ArrayBytes(const ArrayBytes&) = delete;
    ArrayBytes& operator=(const ArrayBytes&) = delete;
    virtual ~ArrayBytes() = default;

    /// Throws an Error if there are not that many. In an archive, going back unpacks it again from its start.
    virtual void read(std::uintmax_t offset, std::span<char> bytes) = 0;
    virtual bool is_packed() const = 0;

    /// Its key in the archive, or empty.
    const std::string& name() const { return name_; }
    std::uintmax_t size() const { return size_; }

private:
    std::string name_;
    std::uintmax_t size_;
};

/// One for an .npy file, and one for each array of an .npz file. An Error's message lacks the file's name.
std::vector<std::unique_ptr<ArrayBytes>> open_arrays(const std::filesystem::path& path);

} // namespace handscope::logs
