#include "app/lab/calibrator.hpp"

namespace handscope {

bool Calibrator::can_start() const {
    const attach::Status* program = sources_.live().program();
    return sources_.live().is_receiving() && (program == nullptr || program->replay.empty());
}

void Calibrator::handle(const lab::StartCalibration& /*start*/) {
    if (run_) {
        return;
    }
    if (!can_start()) {
        fail("Calibration needs live hands. The Runtime panel says why there are none.");
    }
    sources_.handle(intent::ChooseSource{SourceKind::live});
    const Details& live = sources_.live_feed().details;
    const PerSide<Digit> fingers{{setup_.both()[Side::left].finger, setup_.both()[Side::right].finger}};
    run_ = std::make_unique<CalibrationRun>(services_.recordings_folder, fingers,
                                            Details{.facts = live.facts, .clock_offset = live.clock_offset});
}

void Calibrator::add(const Frame& frame) {
    if (run_) {
        run_->add(frame);
    }
}

void Calibrator::advance() {
    if (run_ && run_->calibration().is_done()) {
        const std::unique_ptr<CalibrationRun> run = std::move(run_);
        services_.notices.tell(run->finish());
        recordings_.add_calibration(run->path());
        if (!recordings_.has_open_recording()) {
            search_.handle(lab::Tune{});
        }
    } else if (run_ && !run_->calibration().is_waiting() && !sources_.live().is_receiving()) {
        run_.reset();
        services_.notices.tell_error("The calibration stopped, because the live hands were interrupted.");
    }
}

} // namespace handscope
