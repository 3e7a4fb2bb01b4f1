#include "app/cli/commands.hpp"
#include "app/cli/input.hpp"
#include "app/cli/output.hpp"
#include "app/platform/system.hpp"
#include "core/recording/recorder.hpp"

namespace handscope::cli {

int convert(const ConvertOptions& options) {
    const auto reader = open_reader(options.in, options.import);
    refuse_to_overwrite_input(options.in, options.out);
    // From here on Ctrl+C unwinds, which removes the unfinished file.
    platform::catch_stop_signals();
    Recorder recorder{options.out, Overwrite{options.force}, {}, Appear::when_whole};
    {
        ProgressLine progress{"Converting"};
        copy_frames(*reader, recorder, [&](double share) {
            if (platform::stop_requested()) {
                fail("{}: stopped, and nothing was written", to_utf8(options.out));
            }
            progress.show(100 * share, "%");
        });
    }
    warn_of_damage(options.in, *reader);
    if (options.json) {
        print_json({{"output", to_utf8(options.out)},
                    {"frames", recorder.frames()},
                    {"duration_s", to_seconds(recorder.duration())},
                    {"derived", derived_to_json(reader->details())},
                    {"derived_notes", derived_notes_to_json(reader->details())}});
        return exit_fine;
    }
    fmt::print("Wrote {} frames, {:.2f} s, to {}\n", recorder.frames(), to_seconds(recorder.duration()),
               to_utf8(options.out));
    print_derived(reader->details());
    return exit_fine;
}

} // namespace handscope::cli
