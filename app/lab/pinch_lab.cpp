#include "app/lab/pinch_lab.hpp"

#include "core/tuning/labels.hpp"

namespace handscope {

void PinchLab::update(const Specimen& open, const PerSide<PinchSettings>& settings) {
    take_settings(settings);
    take_open(open);
    if (run_ && run_->calibration().is_done()) {
        finish_calibration();
    }
    const auto poll = [this] {
        try {
            jobs_.poll();
        } catch (const std::exception& error) {
            survey_.reset();
            problem_ = error.what();
            wants_tuning_ = false;
        }
    };
    poll();
    if (is_awake_ && !jobs_.is_busy() && problem_.empty()) {
        start_next_job();
        poll();
    }
    if (wants_tuning_ && survey_ && surveyed_ == revision_) {
        finish_tuning();
    }
    if (std::exchange(needs_score_, false)) {
        rescore();
    }
}

void PinchLab::apply(const LabIntent& intent) {
    std::visit([this](const auto& wish) { handle(wish); }, intent);
}

PinchLab::Question PinchLab::question() const {
    Question asked{settings(), hand_};
    asked.settings.thresholds = default_thresholds[asked.settings.metric];
    return asked;
}

std::vector<Side> PinchLab::sides() const {
    return hand_ ? std::vector{*hand_} : std::vector{Side::left, Side::right};
}

std::vector<Specimen*> PinchLab::specimens() {
    std::vector<Specimen*> all;
    if (std::optional<Specimen>& first = open_ ? open_ : calibrated_) {
        all.push_back(&*first);
    }
    for (Specimen& specimen : added_) {
        // Counted twice, it would be on both sides of the cross-validation.
        if (subject() == nullptr || specimen.path != subject()->path) {
            all.push_back(&specimen);
        }
    }
    return all;
}

void PinchLab::take_settings(const PerSide<PinchSettings>& settings) {
    if (settings == settings_) {
        return;
    }
    const Question before = question();
    settings_ = settings;
    if (!hand_ && settings[Side::left] != settings[Side::right]) {
        hand_ = Side::right;
    }
    needs_score_ = true;
    if (const Question now = question(); now != before) {
        outdate(now.hand != before.hand || now.settings.measure() != before.settings.measure());
    }
}

void PinchLab::take_open(const Specimen& open) {
    if (open.recording != (open_ ? open_->recording : nullptr)) {
        open_ = open.recording ? std::optional{open} : std::nullopt;
        wants_tuning_ = false;
        previous_labels_.reset();
        jobs_.cancel();
        outdate(true);
    } else if (open_ && open_->labels != open.labels) {
        open_->labels = open.labels;
        outdate(false);
    }
}

void PinchLab::outdate(bool is_misleading) {
    ++revision_;
    needs_score_ = true;
    problem_.clear();
    if (is_misleading) {
        survey_.reset();
        if (is_surveying_) {
            jobs_.cancel();
        }
    }
}

void PinchLab::start_next_job() {
    const std::vector<Specimen*> all = specimens();
    const auto is_unread = [this](const Specimen* specimen) {
        return !specimen->take || std::ranges::any_of(both_sides, [&](Side side) {
            return specimen->take->traces[Metric::center].measures()[side].finger != fingers()[side];
        });
    };
    const auto unread = std::ranges::find_if(all, is_unread);
    is_surveying_ = unread == all.end();
    if (!is_surveying_) {
        start_reading(**unread);
    } else if (!all.empty() && surveyed_ != revision_) {
        start_survey();
    }
}

void PinchLab::start_reading(const Specimen& specimen) {
    const auto is_same = [path = specimen.path, recording = specimen.recording](const Specimen& other) {
        return other.path == path && other.recording == recording;
    };
    jobs_.add("Reading " + specimen.name,
              [this, read = specimen, is_same,
               fingers = fingers()](const Jobs::Control& control) mutable -> Jobs::Completion {
                  try {
                      if (!read.recording) {
                          read.recording =
                              open_recording(read.path, options_for(read.path, host_.import), control.reporter());
                          read.labels = read.recording->details().labels;
                      }
                      read.take = std::make_shared<Take>(
                          read_take(read.name, *read_range(read.recording), fingers, control.reporter()));
                  } catch (const Error& error) {
                      return [this, is_same, cause = std::string{error.what()}] {
                          if (std::erase_if(added_, is_same) == 0) {
                              problem_ = cause;
                          }
                          host_.tell(cause, true);
                      };
                  }
                  return [this, is_same, read] {
                      for (Specimen* waiting : specimens()) {
                          if (is_same(*waiting)) {
                              waiting->labels = waiting->recording ? waiting->labels : read.labels;
                              waiting->recording = read.recording;
                              waiting->take = read.take;
                          }
                      }
                      outdate(false);
                  };
              });
}

void PinchLab::start_survey() {
    std::vector<Specimen> evidence;
    std::ranges::transform(specimens(), std::back_inserter(evidence), [](const Specimen* item) { return *item; });
    const TuneRequest request{question().settings, sides()};
    jobs_.add("Searching every pair", [this, evidence, request, revision = revision_](const Jobs::Control& control) {
        std::vector<LabelledTake> takes;
        takes.reserve(evidence.size());
        for (const Specimen& specimen : evidence) {
            takes.push_back({*specimen.take, specimen.labels});
        }
        const auto survey = std::make_shared<const Survey>(tune(takes, request, control.reporter()));
        return [this, survey, revision] {
            survey_ = survey;
            surveyed_ = revision;
        };
    });
}

void PinchLab::rescore() {
    score_.reset();
    const Specimen* specimen = subject();
    const PinchTrace* trace =
        specimen != nullptr && specimen->take ? &specimen->take->traces[settings().metric] : nullptr;
    has_runtime_pinch_ = trace != nullptr && handscope::has_runtime_pinch(*trace);
    if (trace != nullptr && specimen->labels &&
        trace->measures()[hand_.value_or(Side::right)] == settings().measure()) {
        score_ = handscope::score(*trace, find_pinches(*trace, settings_), specimen->labels->pinches, sides());
    }
}

void PinchLab::change_settings(const PerSide<PinchSettings>& settings) {
    host_.change_pinch(settings);
    take_settings(settings);
}

void PinchLab::configure(const PinchSettings& settings) {
    validate(settings);
    PerSide<PinchSettings> changed = settings_;
    for (const Side side : sides()) {
        changed[side] = settings;
    }
    if (changed != settings_) {
        preset_name_.clear();
        change_settings(changed);
    }
}

void PinchLab::handle(const lab::ChooseHand& choice) {
    if (choice.hand != hand_) {
        const PinchSettings shown = settings();
        hand_ = choice.hand;
        outdate(true);
        if (!hand_) {
            configure(shown);
        }
    }
}

void PinchLab::handle(const lab::Tune& /*tune*/) {
    if (!has_evidence()) {
        fail("there is nothing to tune from; calibrate, or open a recording");
    }
    is_awake_ = wants_tuning_ = true;
    problem_.clear();
}

void PinchLab::finish_tuning() {
    wants_tuning_ = false;
    ++tunings_;
    if (survey_->tuning.confidence == Confidence::good) {
        handle(lab::UseRecommendation{});
    }
}

void PinchLab::handle(const lab::UseRecommendation& /*use*/) {
    if (const PerSide<PinchSettings> before = settings_; survey_ && survey_->tuning.confidence != Confidence::none) {
        PinchSettings chosen = settings();
        chosen.thresholds = survey_->tuning.settings.thresholds;
        configure(chosen);
        undo_ = before != settings_ ? std::pair{before, settings_} : undo_;
    }
}

void PinchLab::handle(const lab::UndoTune& /*undo*/) {
    if (can_undo_tune()) {
        change_settings(std::exchange(undo_, std::nullopt)->first);
    }
}

void PinchLab::handle(const lab::Cancel& /*cancel*/) {
    if (jobs_.is_busy()) {
        jobs_.cancel();
        outdate(true);
        wants_tuning_ = false;
        problem_ = "Cancelled. Tune starts the search again.";
    }
}

void PinchLab::handle(const lab::ShowMoment& moment) {
    host_.show(open_ ? std::filesystem::path{} : need_subject().path, moment.time);
}

void PinchLab::handle(const lab::StartCalibration& /*start*/) {
    if (!run_) {
        Details details = host_.go_live();
        run_ = std::make_unique<CalibrationRun>(host_.recordings_folder(), fingers(), std::move(details));
    }
}

void PinchLab::add_frame(const Frame& frame) {
    if (run_) {
        run_->add(frame);
    }
}

void PinchLab::interrupt() {
    if (run_ && !run_->calibration().is_waiting() && !run_->calibration().is_done()) {
        run_.reset();
        host_.tell("The calibration stopped, because the live hands were interrupted.", true);
    }
}

void PinchLab::finish_calibration() {
    const std::unique_ptr<CalibrationRun> run = std::move(run_);
    host_.tell(run->finish(), false);
    calibrated_ = Specimen{run->path(), name_of(run->path())};
    if (open_) {
        // The user has turned to something else meanwhile, which Tune would go by.
        host_.show(run->path(), {});
    } else {
        previous_labels_.reset();
        outdate(true);
        handle(lab::Tune{});
    }
}

} // namespace handscope
