#pragma once

#include "core/recording/recorder.hpp"
#include "core/tuning/calibration.hpp"

namespace handscope {

/// A calibration in progress, with its recording. One that is dropped unfinished leaves no file.
class CalibrationRun {
public:
    /// The file is named after the present time. Throws an Error if it cannot be made.
    CalibrationRun(const std::filesystem::path& folder, const PerSide<Digit>& fingers, Details details);

    void add(const Frame& frame);
    const Calibration& calibration() const { return calibration_; }
    const std::filesystem::path& path() const { return path_; }

    /// Saves the recording with its prompts and labels. Returns a sentence on how the hands followed them.
    std::string finish();

private:
    std::filesystem::path path_;
    Details details_;
    Calibration calibration_;
    Recorder recorder_;
};

} // namespace handscope
