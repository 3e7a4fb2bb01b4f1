#include "core/recording/csv_reader.hpp"
#include "core/recording/csv_writer.hpp"
#include "core/recording/formats.hpp"

namespace handscope {

RecordingFormat make_csv_format() {
    return {
        .extensions = {".csv", ".tsv", ".txt"},
        .stream = [](const std::filesystem::path& path, const ImportOptions& options) -> std::unique_ptr<FrameReader> {
            return std::make_unique<CsvReader>(path, options);
        },
        .make_writer = [](const std::filesystem::path& path, Overwrite overwrite, Appear appear)
            -> std::unique_ptr<ChunkWriter> { return std::make_unique<CsvWriter>(path, overwrite, appear); },
        .takes_import_options = true};
}

} // namespace handscope
