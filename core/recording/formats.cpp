#include "core/recording/formats.hpp"

#include "core/base/text.hpp"
#include "core/recording/chunk_writer.hpp"
#include "core/recording/conversion.hpp"
#include "core/recording/hands_file.hpp"

// Each line names a function `RecordingFormat make_NAME_format()`, which the format's own file defines. The last line
// also gets the files that no format claims.
#define HANDSCOPE_FORMATS(FORMAT)                                                                                      \
    FORMAT(hands)                                                                                                      \
    FORMAT(iwer)                                                                                                       \
    FORMAT(animation)                                                                                                  \
    FORMAT(log)

namespace handscope {

#define HANDSCOPE_DECLARE_FORMAT(name) RecordingFormat make_##name##_format();
HANDSCOPE_FORMATS(HANDSCOPE_DECLARE_FORMAT)

namespace {

std::span<const RecordingFormat> all_formats() {
#define HANDSCOPE_LIST_FORMAT(name) make_##name##_format(),
    static const std::array formats{HANDSCOPE_FORMATS(HANDSCOPE_LIST_FORMAT)};
    return formats;
}

bool has_extension_of(const RecordingFormat& format, const std::filesystem::path& path) {
    return std::ranges::contains(format.extensions, extension_of(path));
}

bool claims(const RecordingFormat& format, const std::filesystem::path& path) {
    return has_extension_of(format, path) && (format.recognises == nullptr || format.recognises(path));
}

const RecordingFormat& format_to_read(const std::filesystem::path& path, const ImportOptions& options) {
    const RecordingFormat& format = format_of(path);
    if (!format.takes_import_options && (options.time_unit.value_or(TimeUnit::s) != TimeUnit::s || options.rate)) {
        fail("{}: --time-unit and --rate are for logs; this format has times of its own", to_utf8(path));
    }
    return format;
}

} // namespace

const RecordingFormat& format_of(const std::filesystem::path& path) {
    const auto formats = all_formats();
    if (const auto claimant = std::ranges::find_if(formats, [&](const auto& each) { return claims(each, path); });
        claimant != formats.end()) {
        return *claimant;
    }
    // Where only the extension fits, the most general format that has it can best say what is wrong with the file.
    const auto fitting =
        std::ranges::find_last_if(formats, [&](const auto& each) { return has_extension_of(each, path); });
    return fitting.empty() ? formats.back() : fitting.front();
}

bool is_recording_file(const std::filesystem::path& path) {
    return claims(format_of(path), path);
}

ImportOptions options_for(const std::filesystem::path& path, const ImportOptions& options) {
    return format_of(path).takes_import_options
               ? options
               : ImportOptions{.animation = options.animation, .read_animation = options.read_animation};
}

std::unique_ptr<FrameReader> open_reader(const std::filesystem::path& path, const ImportOptions& options) {
    const RecordingFormat& format = format_to_read(path, options);
    auto reader = format.open != nullptr ? read_range(format.open(path)) : format.stream(path, options);
    if (options.converts_poses() && !format.takes_import_options) {
        return std::make_unique<ConvertingReader>(std::move(reader), options);
    }
    return reader;
}

std::shared_ptr<const Recording> open_recording(const std::filesystem::path& path, const ImportOptions& options,
                                                const Progress& progress) {
    const RecordingFormat& format = format_to_read(path, options);
    return format.open != nullptr && !options.converts_poses()
               ? format.open(path)
               : store_temporarily(*open_reader(path, options), progress);
}

std::unique_ptr<ChunkWriter> make_writer(const std::filesystem::path& path, Overwrite overwrite, Appear appear) {
    for (const RecordingFormat& format : all_formats()) {
        if (format.make_writer != nullptr && format.extensions.front() == extension_of(path)) {
            return format.make_writer(path, overwrite, appear);
        }
    }
    fail("{}: a recording's name must end in {}", to_utf8(path), writable_extensions());
}

std::string writable_extensions() {
    std::vector<std::string_view> extensions;
    for (const RecordingFormat& format : all_formats()) {
        if (format.make_writer != nullptr) {
            extensions.push_back(format.extensions.front());
        }
    }
    return fmt::to_string(fmt::join(extensions, " or "));
}

std::optional<std::string> how_it_was_cut_off(const std::filesystem::path& path, const Details& details) {
    return format_of(path).open == nullptr ? find_fact(details, Fact::cut_off) : std::nullopt;
}

} // namespace handscope
