#pragma once

#include "app/lab/heat_map.hpp"
#include "app/lab/studied_recordings.hpp"
#include "core/tuning/tuner.hpp"

namespace handscope {

struct SearchResult {
    Tuning tuning;
    HeatMap heat_map{tuning.errors};
};

/// Keeps the tuner's result and the present settings' score level with the recordings, on a worker of its own.
class PinchSearch {
public:
    PinchSearch(StudiedRecordings& recordings, PinchSetup& setup) : recordings_{recordings}, setup_{setup} {}

    /// Drops what the latest change of the recordings or the settings has made misleading.
    void notice_changes();
    /// Takes finished work and starts the next.
    void advance();

    void handle(const lab::Wake& /*wake*/) { is_awake_ = true; }
    void handle(const lab::Tune& tune);
    void handle(const lab::UseRecommendation& use);
    void handle(const lab::Cancel& cancel);

    bool is_awake() const { return is_awake_; }
    /// Over all the recordings. It can lag behind a change while the worker is busy, but never be of another metric.
    const SearchResult* result() const { return result_.get(); }
    /// Why there is no result and none is coming.
    const std::string& problem() const { return problem_; }
    /// The present settings on the subject, once that is read and if it has labels.
    const std::optional<Score>& score() const { return score_; }
    const Jobs& jobs() const { return jobs_; }
    /// How often Tune has given its result.
    int tunings() const { return tunings_; }

private:
    /// All that a result depends on.
    struct Question {
        /// With the metric's default thresholds, which the search replaces.
        PinchSettings settings;
        std::vector<Side> sides;
        int epoch = 0;
        int revision = 0;

        bool operator==(const Question&) const = default;
    };

    Question question() const;
    void poll();
    void start_next_job();
    void rescore();

    StudiedRecordings& recordings_;
    PinchSetup& setup_;
    bool is_awake_ = false;

    Question asked_ = question();
    std::shared_ptr<const SearchResult> result_;
    std::optional<Question> answered_;
    /// Whether the worker's job is the search, and not the reading of a recording.
    bool is_searching_ = false;
    std::string problem_;
    bool wants_tuning_ = false;
    int tunings_ = 0;

    std::optional<Score> score_;
    std::optional<std::pair<Question, Thresholds>> scored_;
    Jobs jobs_;
};

} // namespace handscope
