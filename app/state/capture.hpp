#pragma once

#include "app/state/annotator.hpp"
#include "app/state/sources.hpp"

namespace handscope {

/// Puts frames into files: a feed as it goes, or what is under the timeline.
class Capture {
public:
    Capture(Services& services, Sources& sources, Annotator& annotator)
        : services_{services}, sources_{sources}, annotator_{annotator} {}

    /// Ends a recording that has failed, which reports why.
    void poll();

    void handle(const intent::Record& record);
    void handle(const intent::SaveRecording& save);

    bool can_record() const;

private:
    void start();
    void stop(Feed& feed);
    void tell_saved(const std::filesystem::path& path, Time length);

    Services& services_;
    Sources& sources_;
    Annotator& annotator_;
};

} // namespace handscope
