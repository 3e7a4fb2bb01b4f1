#pragma once

#include "app/state/services.hpp"
#include "core/playback/playhead.hpp"

namespace handscope {

/// Changes the markers and labels under the timeline, and sees that they reach the open file or else a kept copy.
class Annotator {
public:
    Annotator(Services& services, Playhead& playhead) : services_{services}, playhead_{playhead} {}

    void change(const std::function<void(Details&)>& edit);
    /// Keeps those of a feed's markers and labels on `frames` that no running recording has.
    void keep(const Feed& feed, const std::shared_ptr<const Recording>& frames);

    void handle(const intent::SetMarkers& set);
    void handle(const intent::SetLabels& set);

private:
    void keep(Clip& clip);

    Services& services_;
    Playhead& playhead_;
};

} // namespace handscope
