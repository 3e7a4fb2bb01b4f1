#pragma once

#include "app/state/annotator.hpp"
#include "app/state/sources.hpp"
#include "core/health/comparison.hpp"

namespace handscope {

struct Compared {
    std::filesystem::path path;
    Checked checked;
};

/// Opens recordings on the worker: the one under the timeline, and a second to compare it with.
class RecordingLoader {
public:
    /// The options are for every recording whose format takes them.
    RecordingLoader(Services& services, Sources& sources, Annotator& annotator, const ImportOptions& options)
        : services_{services}, sources_{sources}, annotator_{annotator}, options_{options} {}

    /// `then` runs once the recording is shown.
    void load(const std::filesystem::path& path, const std::function<void()>& then = {});
    /// Loads it, and pauses at that time.
    void show(const std::filesystem::path& path, Time time);

    void handle(const intent::ChooseUnit& choice);
    void handle(const intent::Compare& compare);

    const ImportOptions& options() const { return options_; }
    /// For a shown recording whose hand has the wrong size in the unit that it was read in.
    std::optional<Unit> fitting_unit() const;
    const std::optional<Compared>& compared() const { return compared_; }

private:
    void load_with(const std::filesystem::path& path, const ImportOptions& options, const std::function<void()>& then);

    Services& services_;
    Sources& sources_;
    Annotator& annotator_;
    ImportOptions options_;
    std::optional<Compared> compared_;
};

} // namespace handscope
