#pragma once

#include "core/recording/annotations.hpp"
#include "core/recording/recorder.hpp"

namespace handscope {

/// One kind of recording file. A function that the format lacks is null.
struct RecordingFormat {
    using Path = std::filesystem::path;

    /// In lower case, with the dot. A new file takes the first.
    std::vector<std::string_view> extensions;
    /// For an extension that other kinds of file have too.
    bool (*recognises)(const Path&) = nullptr;
    std::unique_ptr<FrameReader> (*stream)(const Path&, const ImportOptions&) = nullptr;
    /// For a format that can seek without being read first.
    std::shared_ptr<const Recording> (*open)(const Path&) = nullptr;
    std::unique_ptr<ChunkWriter> (*make_writer)(const Path&, Overwrite, Appear) = nullptr;
    /// Changes the markers and labels of a file in place.
    Annotations (*annotate)(const Path&, const Details& before, const Annotations& after) = nullptr;
    /// Whether it is a log, whose layout is inferred or stated. Other formats are converted only on request.
    bool takes_import_options = false;
};

/// A file with an unknown extension is read as a log.
const RecordingFormat& format_of(const std::filesystem::path& path);

/// For a file that might as well be a model or a preset.
bool is_recording_file(const std::filesystem::path& path);

/// Where one set of options serves several files, it describes only those whose format takes options.
ImportOptions options_for(const std::filesystem::path& path, const ImportOptions& options);

/// Throws an Error if no format writes files of that name.
std::unique_ptr<ChunkWriter> make_writer(const std::filesystem::path& path, Overwrite overwrite, Appear appear);

/// Such as ".hands or .csv".
std::string writable_extensions();

/// What the reader of a log has to say about how it ended, or nothing. A converted file only repeats its source's.
std::optional<std::string> how_it_was_cut_off(const std::filesystem::path& path, const Details& details);

} // namespace handscope
