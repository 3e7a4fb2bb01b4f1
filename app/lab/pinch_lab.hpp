#pragma once

#include "app/lab/calibrator.hpp"

namespace handscope {

/// The state behind the Pinch panel.
struct PinchLab {
    PinchLab(Services& services, Sources& sources, Annotator& annotator, RecordingLoader& loader,
             const PerSide<PinchSettings>& settings)
        : setup{services.notices, settings}, recordings{services.notices, sources, annotator, loader, setup},
          calibrator{services, sources, setup, recordings, search} {}

    PinchSetup setup;
    StudiedRecordings recordings;
    PinchSearch search{recordings, setup};
    Calibrator calibrator;
};

} // namespace handscope
