#include "app/cli/input.hpp"

#include "app/cli/output.hpp"
#include "app/platform/isolated_import.hpp"
#include "app/platform/system.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/recording/formats.hpp"

namespace handscope::cli {

LoadedModel read_model(const ModelOptions& options) {
    return analyse(import_in_child(options.model, {options.assets, Pixels::skipped}), options.model, options.map);
}

void warn_of_damage(const std::filesystem::path& path, const FrameReader& reader) {
    for (const Damage& part : reader.damage()) {
        warn(fmt::format("{}: damaged after {:.2f} s{}; {}", to_utf8(path), to_seconds(part.start),
                         part.end > part.start ? fmt::format(" and skipped until {:.2f} s", to_seconds(part.end)) : "",
                         part.cause));
    }
    if (const auto cut = how_it_was_cut_off(path, reader.details())) {
        warn(fmt::format("{}: {}", to_utf8(path), *cut));
    }
}

void tell_inferences(const std::filesystem::path& path, const FrameReader& reader) {
    for (const std::string& note :
         format_of(path).open == nullptr ? reader.details().derived_notes : Details{}.derived_notes) {
        if (!note.empty()) {
            platform::print_to_stderr(printable(fmt::format("handscope: note: {}: {}", to_utf8(path), note)) + '\n');
        }
    }
}

Details read_frames(const std::filesystem::path& path, const ImportOptions& options, const FrameSink& sink) {
    const auto reader = open_reader(path, options);
    {
        ProgressLine progress{"Reading"};
        for (std::size_t count = 1; const Frame* frame = reader->next(); ++count) {
            sink(*frame);
            if (count % 256 == 0) {
                progress.show(100 * reader->progress(), "%");
            }
        }
    }
    tell_inferences(path, *reader);
    warn_of_damage(path, *reader);
    return reader->details();
}

} // namespace handscope::cli
