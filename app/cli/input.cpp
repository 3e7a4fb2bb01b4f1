#include "app/cli/input.hpp"

#include "app/cli/output.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace handscope::cli {

void warn_of_damage(const std::filesystem::path& path, const std::vector<Damage>& damage) {
    for (const Damage& part : damage) {
        fmt::print(stderr, "handscope: warning: {}: damaged after {:.2f} s{}; {}\n", printable(to_utf8(path)),
                   to_seconds(part.start),
                   part.end > part.start ? fmt::format(" and skipped until {:.2f} s", to_seconds(part.end)) : "",
                   part.cause);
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
    warn_of_damage(path, reader->damage());
    return reader->details();
}

} // namespace handscope::cli
