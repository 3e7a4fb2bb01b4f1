#pragma once

#include "app/state/annotator.hpp"
#include "app/state/importer.hpp"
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
    RecordingLoader(Services& services, Sources& sources, Annotator& annotator, Importer& importer,
                    const ImportOptions& options);

    /// `then` runs once the recording is shown.
    void load(const std::filesystem::path& path, const std::function<void()>& then = {});
    /// Loads it, and pauses at that time.
    void show(const std::filesystem::path& path, Time time);
    /// For the log in the import dialog, or else the open one.
    void load_layout(const std::filesystem::path& path);

    void handle(const intent::Import& import);
    void handle(const intent::ChooseUnit& choice);
    void handle(const intent::Compare& compare);

    const ImportOptions& options() const { return options_; }
    /// For a shown recording whose hand has the wrong size in the unit that it was read in.
    std::optional<Unit> fitting_unit() const;
    const std::optional<Compared>& compared() const { return compared_; }

private:
    void load_with(const std::filesystem::path& path, const ImportOptions& options, const std::function<void()>& then);
    void tell_how_it_was_read(const std::filesystem::path& path, const Details& details);

    Services& services_;
    Sources& sources_;
    Annotator& annotator_;
    Importer& importer_;
    ImportOptions options_;
    std::optional<Compared> compared_;
};

} // namespace handscope
