#include "core/logs/array_file.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <zip.h>

#include <array>

namespace handscope::logs {

namespace {

constexpr zip_int64_t most_arrays = 1000;

class PlainArray final : public ArrayBytes {
public:
    explicit PlainArray(const std::filesystem::path& path)
        : ArrayBytes{"", std::filesystem::file_size(path)}, stream_{open_input(path)} {}

    void read(std::uintmax_t offset, std::span<char> bytes) override {
        if (!stream_.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes))) {
            fail("the file is cut off");
        }
    }
    bool is_packed() const override { return false; }

private:
    std::ifstream stream_;
};

class PackedArray final : public ArrayBytes {
public:
    PackedArray(std::shared_ptr<zip_t> archive, const zip_stat_t& entry, std::string name)
        : ArrayBytes{std::move(name), entry.size}, archive_{std::move(archive)}, index_{entry.index} {}

    void read(std::uintmax_t offset, std::span<char> bytes) override {
        if (!file_ || offset < offset_) {
            file_.reset(zip_fopen_index(archive_.get(), index_, 0));
            offset_ = 0;
        }
        if (!file_) {
            fail("the array {} cannot be unpacked: {}", printable(name()),
                 zip_error_strerror(zip_get_error(archive_.get())));
        }
        for (std::array<char, 8192> skipped; offset_ < offset;) {
            read_next(std::span{skipped}.first(std::min<std::uintmax_t>(skipped.size(), offset - offset_)));
        }
        read_next(bytes);
        // The checksum is tested only by a read past the end.
        if (char none = 0; offset_ == size() && zip_fread(file_.get(), &none, 1) != 0) {
            fail("the array {} is damaged: {}", printable(name()), zip_file_strerror(file_.get()));
        }
    }
    bool is_packed() const override { return true; }

private:
    void read_next(std::span<char> bytes) {
        if (zip_fread(file_.get(), bytes.data(), bytes.size()) != std::ssize(bytes)) {
            fail("the array {} is damaged or cut off", printable(name()));
        }
        offset_ += bytes.size();
    }

    std::shared_ptr<zip_t> archive_;
    zip_uint64_t index_;
    std::unique_ptr<zip_file_t, decltype([](zip_file_t* file) { zip_fclose(file); })> file_;
    std::uintmax_t offset_ = 0;
};

} // namespace

std::vector<std::unique_ptr<ArrayBytes>> open_arrays(const std::filesystem::path& path) {
    std::vector<std::unique_ptr<ArrayBytes>> arrays;
    if (!read_start(path, 2).starts_with("PK")) {
        arrays.push_back(std::make_unique<PlainArray>(path));
        return arrays;
    }
    // Not zip_open() or zip_strerror(): Assimp exports other functions under those names, and the linker may pick them.
    zip_source_t* const source = zip_source_file_create(to_utf8(path).c_str(), 0, -1, nullptr);
    zip_t* const opened = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (opened == nullptr) {
        zip_source_free(source);
        fail("this zip archive is damaged or cut off");
    }
    const std::shared_ptr<zip_t> archive{opened, zip_discard};
    const zip_int64_t entries = zip_get_num_entries(opened, 0);
    if (entries > most_arrays) {
        fail("this zip archive has more than the limit of {} files", most_arrays);
    }
    std::uintmax_t room = largest_unpacked_archive;
    for (zip_int64_t index = 0; index < entries; ++index) {
        zip_stat_t entry{};
        const bool is_read = zip_stat_index(opened, static_cast<zip_uint64_t>(index), 0, &entry) == 0;
        if (const std::string_view name = is_read ? entry.name : ""; name.ends_with(".npy")) {
            if (entry.size > room) {
                fail("its arrays unpack to more than the limit of {} GiB; save the hands alone, or as an .npy file",
                     largest_unpacked_archive >> 30U);
            }
            room -= entry.size;
            arrays.push_back(
                std::make_unique<PackedArray>(archive, entry, std::string{name.substr(0, name.size() - 4)}));
        }
    }
    if (arrays.empty()) {
        fail("this is a binary file: a zip archive with no NumPy array in it. Save a spreadsheet as CSV, and unpack "
             "any other archive first");
    }
    return arrays;
}

} // namespace handscope::logs
