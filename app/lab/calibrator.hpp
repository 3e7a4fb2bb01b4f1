#pragma once

#include "app/lab/calibration_run.hpp"
#include "app/lab/pinch_search.hpp"

namespace handscope {

/// Runs a guided calibration on the live hands, and has its recording tuned.
class Calibrator {
public:
    Calibrator(Services& services, Sources& sources, const PinchSetup& setup, StudiedRecordings& recordings,
               PinchSearch& search)
        : services_{services}, sources_{sources}, setup_{setup}, recordings_{recordings}, search_{search} {}

    /// Every live frame.
    void add(const Frame& frame);
    void advance();

    void handle(const lab::StartCalibration& start);
    void handle(const lab::StopCalibration& /*stop*/) { run_.reset(); }

    bool can_start() const;
    /// Null unless one is running.
    const Calibration* calibration() const { return run_ ? &run_->calibration() : nullptr; }

private:
    Services& services_;
    Sources& sources_;
    const PinchSetup& setup_;
    StudiedRecordings& recordings_;
    PinchSearch& search_;
    std::unique_ptr<CalibrationRun> run_;
};

} // namespace handscope
