#include "app/lab/pinch_search.hpp"

namespace handscope {

PinchSearch::Question PinchSearch::question() const {
    Question now{setup_.settings(), setup_.sides(), recordings_.epoch(), recordings_.revision()};
    now.settings.thresholds = default_thresholds[now.settings.metric];
    return now;
}

void PinchSearch::notice_changes() {
    recordings_.update(is_awake_);
    const Question before = std::exchange(asked_, question());
    const bool has_other_recordings = asked_.epoch != before.epoch;
    if (asked_ != before) {
        problem_.clear();
    }
    if (has_other_recordings) {
        wants_tuning_ = false;
    }
    if (has_other_recordings || asked_.sides != before.sides ||
        asked_.settings.measure() != before.settings.measure()) {
        result_.reset();
        answered_.reset();
        if (is_searching_ || has_other_recordings) {
            jobs_.cancel();
        }
    }
    if (const std::pair now{asked_, setup_.settings().thresholds}; std::exchange(scored_, now) != now) {
        rescore();
    }
}

void PinchSearch::advance() {
    poll();
    notice_changes();
    if (is_awake_ && !jobs_.is_busy() && problem_.empty()) {
        start_next_job();
        poll();
    }
    if (wants_tuning_ && answered_ == asked_) {
        wants_tuning_ = false;
        ++tunings_;
        if (result_->tuning.confidence == Confidence::good) {
            handle(lab::UseRecommendation{});
        }
    }
}

void PinchSearch::poll() {
    try {
        jobs_.poll();
    } catch (const std::exception& error) {
        result_.reset();
        answered_.reset();
        problem_ = error.what();
        wants_tuning_ = false;
    }
}

void PinchSearch::start_next_job() {
    const auto reading = recordings_.next_reading();
    is_searching_ = !reading;
    if (reading) {
        jobs_.add(reading->first, reading->second);
        return;
    }
    const std::vector<Take> takes = answered_ != asked_ ? recordings_.takes() : std::vector<Take>{};
    if (takes.empty()) {
        return;
    }
    jobs_.add("Searching every pair", [this, takes, asked = asked_](const Jobs::Control& control) {
        const auto result =
            std::make_shared<const SearchResult>(tune(takes, {asked.settings, asked.sides}, control.reporter()));
        return [this, result, asked] {
            result_ = result;
            answered_ = asked;
        };
    });
}

void PinchSearch::rescore() {
    score_.reset();
    if (const StudiedRecording* subject = recordings_.subject();
        subject != nullptr && subject->take.samples && subject->take.labels) {
        const PinchTrace trace = subject->take.trace(setup_.settings().metric);
        score_ =
            handscope::score(trace, find_pinches(trace, setup_.both()), subject->take.labels->pinches, setup_.sides());
    }
}

void PinchSearch::handle(const lab::Tune& /*tune*/) {
    if (recordings_.empty()) {
        fail("there is nothing to tune from; calibrate, or open a recording");
    }
    is_awake_ = true;
    notice_changes();
    wants_tuning_ = true;
    problem_.clear();
}

void PinchSearch::handle(const lab::UseRecommendation& /*use*/) {
    if (result_ && result_->tuning.confidence != Confidence::none) {
        setup_.use_tuned(result_->tuning.settings.thresholds);
    }
}

void PinchSearch::handle(const lab::Cancel& /*cancel*/) {
    if (jobs_.is_busy()) {
        jobs_.cancel();
        result_.reset();
        answered_.reset();
        wants_tuning_ = false;
        problem_ = "Cancelled. Tune starts the search again.";
    }
}

} // namespace handscope
