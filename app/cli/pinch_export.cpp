#include "app/cli/pinch.hpp"
#include "core/base/files.hpp"

#include <fmt/format.h>

namespace handscope::cli {

int export_code(const ExportOptions& options) {
    const Language language = language_of(options.out);
    const std::string source = export_detector(preset_from(options.settings), language, options.engine);
    refuse_to_overwrite_input(path_from_utf8(options.settings.preset), options.out);
    write_output(options.out, source, Overwrite{options.force});
    fmt::print("Wrote the {} class PinchDetector to {}\n", language_titles[language], to_utf8(options.out));
    return exit_fine;
}

} // namespace handscope::cli
