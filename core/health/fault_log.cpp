#include "core/health/fault_log.hpp"

#include "core/recording/length_unit.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace handscope {

namespace {

using namespace std::chrono_literals;

/// More than this many episodes are taken for one cause that keeps coming back.
constexpr std::size_t most_separate_findings = 6;

/// A fault that returns after no more than this has the same cause.
Time patience_for(FaultCode code) {
    switch (code) {
    case FaultCode::tracking_loss: return 0s;
    case FaultCode::jump: return 2s;
    default: return 500ms;
    }
}

bool is_geometric(FaultCode code) {
    return code == FaultCode::bone_axis || code == FaultCode::bone_roll || code == FaultCode::bone_length ||
           code == FaultCode::palm_placement;
}

void sort_gravest_first(std::vector<HandFinding>& findings) {
    std::ranges::stable_sort(findings, {},
                             [](const HandFinding& finding) { return std::pair{finding.severity(), finding.start()}; });
}

} // namespace

void FaultLog::begin_frame(Time time, bool judged) {
    judged_ += judged ? std::max(time - now_, Time{1}) : Time{};
    now_ = time;
    ++frame_;
}

void FaultLog::raise(const Fault& fault) {
    const FaultCode code = code_of(fault.symptom);
    std::vector<Episode>& episodes = episodes_[code];
    const Time start = fault.since.value_or(now_);
    const bool continues =
        !episodes.empty() && (episodes.back().last_frame + 1 >= frame_ ||
                              judged_ - episodes.back().judged_at_end - (now_ - start) <= patience_for(code));
    if (!continues) {
        // Noise would otherwise pile up for as long as the hand is watched.
        if (!episodes.empty() && is_noise(code, episodes.back())) {
            episodes.pop_back();
        }
        episodes.push_back({.span = {start, now_}, .worst = fault});
    }
    Episode& episode = episodes.back();
    if (episode.last_frame != frame_) {
        episode.run_before = episode.last_frame + 1 == frame_ ? episode.run : Run{};
        episode.in_last_frame = {};
        ++episode.frames;
    }
    episode.in_last_frame = episode.in_last_frame | fault.joints;
    const JointSet still = episode.run_before.joints & episode.in_last_frame;
    episode.run = still.empty() ? Run{episode.in_last_frame, 1} : Run{still, episode.run_before.frames + 1};
    episode.longest_run = std::max(episode.longest_run, episode.run.frames);
    episode.span = {std::min(episode.span.start, start), now_};
    episode.joints = episode.joints | fault.joints;
    if (fault.excess > episode.worst.excess) {
        episode.worst = fault;
    }
    episode.judged_at_end = judged_;
    episode.last_frame = frame_;
}

void FaultLog::withdraw(Symptom symptom, float excess) {
    std::erase_if(episodes_[code_of(symptom)], [&](const Episode& episode) {
        return episode.worst.symptom == symptom && episode.worst.excess <= excess;
    });
}

/// Shaking positions bend and stretch the bones between them, but never the same way for long.
bool FaultLog::is_noise(FaultCode code, const Episode& episode) const {
    constexpr int brief = 3;
    if (code == FaultCode::frozen && episode.span.end - episode.span.start < 500ms) {
        // It was only the first of some slow updates.
        const std::vector<Episode>& slow = episodes_[FaultCode::low_update_rate];
        const auto next =
            std::ranges::lower_bound(slow, episode.span.end, {}, [](const Episode& each) { return each.span.end; });
        return next != slow.end() && next->span.start <= episode.span.start;
    }
    const bool is_one_steady_run =
        episode.frames == episode.longest_run && 2 * episode.run.joints.size() >= episode.joints.size();
    if (!is_geometric(code) || episode.longest_run >= (is_one_steady_run ? brief : 25)) {
        return false;
    }
    const std::vector<Episode>& shakes = episodes_[FaultCode::jitter];
    const auto shake =
        std::ranges::lower_bound(shakes, episode.span.start, {}, [](const Episode& each) { return each.span.end; });
    const bool is_in_a_shake = shake != shakes.end() && shake->span.start <= episode.span.end &&
                               shake->span.start - 1s <= episode.span.start && shake->span.end + 1s >= episode.span.end;
    return (is_in_a_shake && !(is_one_steady_run && episode.worst.excess > 5)) ||
           (episode.longest_run < brief && episode.worst.excess < 2);
}

HandFinding FaultLog::join(FaultCode code, std::optional<Side> side, std::span<const Episode* const> episodes) {
    HandFinding finding{code, side};
    const Fault* worst = &episodes.front()->worst;
    Time total{};
    for (const Episode* episode : episodes) {
        finding.joints = finding.joints | episode->joints;
        finding.spans.push_back(episode->span);
        if (episode->worst.excess > worst->excess) {
            worst = &episode->worst;
        }
        total += episode->span.end - episode->span.start;
    }
    std::string extent = episodes.size() > 1
                             ? fmt::format(" ({} times, {:.2f} s in all)", episodes.size(), to_seconds(total))
                         : total > Time{} ? fmt::format(" (for {:.2f} s)", to_seconds(total))
                                          : " (in one frame)";
    finding.message = describe(*worst, finding.joints) + extent + '.';
    finding.remedy = remedy_for(*worst);
    finding.value = worst->value;
    return finding;
}

void FaultLog::add_findings(std::optional<Side> side, std::vector<HandFinding>& findings) const {
    std::vector<const Episode*> real;
    for (const FaultCode code : all_fault_codes) {
        real.clear();
        for (const Episode& episode : episodes_[code]) {
            if (!is_noise(code, episode)) {
                real.push_back(&episode);
            }
        }
        const std::size_t together = real.size() > most_separate_findings ? real.size() : 1;
        for (std::size_t first = 0; first < real.size(); first += together) {
            findings.push_back(join(code, side, std::span{real}.subspan(first, together)));
        }
    }
    sort_gravest_first(findings);
}

void add_damage(std::vector<HandFinding>& findings, const std::vector<Damage>& damage, const Details& details,
                Time end) {
    const std::string remedy = "The rest of the recording is whole. Restore the file from a copy, or keep "
                               "what is left with handscope convert.";
    for (const Damage& part : damage) {
        // A gap that the damage explains is not reported as a gap in tracking too.
        std::erase_if(findings, [&](const HandFinding& finding) {
            return finding.code == FaultCode::frame_gap && finding.start() >= part.start && finding.end() <= part.end;
        });
        findings.push_back({FaultCode::damaged_chunk,
                            {},
                            {},
                            {{part.start, part.end}},
                            fmt::format("This part of the file is damaged and was skipped; {}.", part.cause),
                            remedy});
    }
    if (const auto lost = find_fact(details, Fact::lost_details)) {
        findings.push_back({FaultCode::damaged_chunk,
                            {},
                            {},
                            {TimeSpan{}},
                            fmt::format("The file's details, markers and labels are damaged: {}.", *lost),
                            remedy});
    }
    if (const auto cut = find_fact(details, Fact::cut_off)) {
        findings.push_back({FaultCode::cut_off,
                            {},
                            {},
                            {{end, end}},
                            fmt::format("The end is missing: {}.", *cut),
                            "Its writer was killed or ran out of room, or a copy stopped early. The rest is whole."});
    }
    sort_gravest_first(findings);
}

std::optional<Unit> unit_that_fits(const HandFinding& finding, const ImportOptions& read_with) {
    return finding.code == FaultCode::hand_scale ? unit_that_fits(finding.value, read_with.unit.value_or(Unit::m))
                                                 : std::nullopt;
}

} // namespace handscope
