#include "app/lab/calibration_run.hpp"

#include "app/keeping/dated_path.hpp"

namespace handscope {

CalibrationRun::CalibrationRun(const std::filesystem::path& folder, const PerSide<Digit>& fingers, Details details)
    : path_{dated_path(folder, "calibration")}, details_{std::move(details)}, calibration_{fingers},
      recorder_{path_, Overwrite::no, details_, Appear::when_whole} {}

void CalibrationRun::add(const Frame& frame) {
    if (!calibration_.is_done()) {
        calibration_.add(frame);
        if (!calibration_.is_waiting()) {
            recorder_.add(frame);
        }
    }
}

std::string CalibrationRun::finish() {
    const Calibration::Outcome outcome = calibration_.outcome();
    details_.labels = outcome.labels;
    details_.markers = outcome.markers;
    recorder_.set_details(details_);
    recorder_.finish();
    return fmt::format("Of {} pinches asked for, the left hand made {} and the right {}. Saved as {}.", outcome.asked,
                       outcome.followed[Side::left], outcome.followed[Side::right], to_utf8(path_));
}

} // namespace handscope
