#include "core/recording/log_reader.hpp"

#include <algorithm>

namespace handscope {

namespace {

constexpr std::size_t frames_to_read_ahead = 16;

FrameAssembler::Log reading_from(RowSource& rows, FrameAssembler::Log log) {
    log.read = [&rows](StampedRows& stamped) { return rows.read(stamped); };
    return log;
}

} // namespace

bool is_placeholder(const Hand& hand) {
    int given = 0;
    for (const JointSample& joint : hand.joints) {
        const glm::vec3& at = joint.pose.position;
        if (joint.flags.has(Flag::position_valid) && at != glm::vec3{0} && !std::isnan(at.x)) {
            return false;
        }
        given += joint.flags != Flags{} ? 1 : 0;
    }
    return given > 1;
}

LogReader::LogReader(std::unique_ptr<RowSource> rows, LogMeaning meaning)
    : rows_{std::move(rows)}, meaning_{std::move(meaning)}, assembler_{reading_from(*rows_, meaning_.log)},
      completer_{meaning_.details.unrecorded}, details_{meaning_.details},
      has_seen_palm_{details_.unrecorded.positions.has(Joint::palm)} {
    if (const TimeClues& time = meaning_.log.time;
        assembler_.time_unit() != TimeUnit::s && !time.chosen && !time.stated) {
        note_derived(details_, Derived::time,
                     fmt::format("the times are taken for {}, by their size and the step between frames",
                                 time_unit_titles[assembler_.time_unit()]));
    }
    if (meaning_.checks_size) {
        unit_check_.emplace();
    }
    first_frames_.reserve(frames_to_read_ahead);
    while (const Frame* frame = first_frames_.size() < frames_to_read_ahead ? read_frame() : nullptr) {
        first_frames_.push_back(*frame);
    }
    if (first_frames_.empty()) {
        fail("{}: {} {}: the file is cut off before its first frame is whole", meaning_.log.name,
             meaning_.log.line_word, rows_->ending().line);
    }
}

const Frame* LogReader::next() {
    return frames_given_ < first_frames_.size() ? &first_frames_[frames_given_++] : read_frame();
}

const Frame* LogReader::read_frame() {
    StampedRows* rows = assembler_.next();
    if (rows != nullptr && !first_time_) {
        first_time_ = details_.clock_offset = rows->frame.time;
    }
    take_details();
    if (rows == nullptr || is_cut_off(*rows)) {
        note_ending(rows != nullptr);
        check_unit(nullptr);
        return nullptr;
    }
    joints_before_ = rows->joints;
    mark_activity(*rows);
    if (meaning_.place) {
        meaning_.place(*rows);
    }
    Frame& frame = rows->frame;
    frame.time -= *first_time_;
    meaning_.conversion.apply(frame);
    check_unit(&frame);
    derive_joints(*rows);
    return &frame;
}

bool LogReader::is_cut_off(const StampedRows& rows) {
    constexpr std::size_t all_rows = 2 * joint_count;
    if (!assembler_.is_at_end()) {
        return false;
    }
    const std::size_t rows_before = joints_before_[Side::left].count() + joints_before_[Side::right].count();
    const auto [line, has_cut_row, lacks_line_end] = rows_->ending();
    if (meaning_.log.has_whole_frames && (rows_before == all_rows || (rows_before == 0 && has_cut_row))) {
        return rows.row_count() < all_rows;
    }
    // Loggers leave out a hand that is lost, but not the end of one.
    const Side side = rows.last_row.first;
    const bool ends_in_a_hand = rows.joints[side].count() < joints_before_[side].count();
    return (has_cut_row && rows.row_count() < rows_before) || (lacks_line_end && ends_in_a_hand);
}

void LogReader::mark_activity(StampedRows& rows) const {
    rows.frame.focused = rows.focused.value_or(true);
    for (const Side side : both_sides) {
        Hand& hand = rows.frame.hands[side];
        if (!meaning_.has_flags && (rows.active[side] == false || is_placeholder(hand))) {
            for (JointSample& joint : hand.joints) {
                joint.flags = {};
            }
        }
        hand.active = rows.active[side].value_or(
            std::ranges::any_of(hand.joints, [](const JointSample& joint) { return joint.flags != Flags{}; }));
    }
}

void LogReader::derive_joints(StampedRows& rows) {
    constexpr auto palm = std::to_underlying(Joint::palm);
    has_seen_palm_ = has_seen_palm_ || rows.joints[Side::left][palm] || rows.joints[Side::right][palm];
    for (const Side side : both_sides) {
        Hand& hand = rows.frame.hands[side];
        if (hand.active) {
            completer_.complete(hand, side);
        }
        if (!has_seen_palm_ && rows.joints[side].any()) {
            hand.joints[Joint::palm] = derive_palm(hand);
            details_.derived[Derived::palm] = true;
        }
    }
}

void LogReader::take_details() {
    if (std::optional<Details> stored = first_time_ ? rows_->take_details() : std::nullopt) {
        for (const Derived part : all_derived) {
            if (details_.derived[part] && !stored->derived[part]) {
                note_derived(*stored, part, details_.derived_notes[part]);
            }
        }
        stored->facts.merge(details_.facts);
        details_ = excerpt(std::move(*stored), *first_time_, Time::max());
    }
}

void LogReader::note_ending(bool is_in_a_frame) {
    if (is_in_a_frame || rows_->ending().has_cut_row) {
        details_.facts[key_of(Fact::cut_off)] =
            fmt::format("the file is cut off at {} {}, and is read up to its last whole frame", meaning_.log.line_word,
                        rows_->ending().line);
    }
    if (assembler_.has_dropped_repeats()) {
        note_derived(details_, Derived::repeats, "rows that only repeat their frame are left out");
    }
}

/// With no frame, the file has ended.
void LogReader::check_unit(const Frame* frame) {
    if (unit_check_ && frame != nullptr) {
        unit_check_->add(*frame);
    }
    if (unit_check_ && (frame == nullptr || unit_check_->is_settled())) {
        if (const auto objection = unit_check_->objection()) {
            throw UnclearLog{fmt::format("{}: {}", meaning_.log.name, *objection)};
        }
        unit_check_.reset();
    }
}

} // namespace handscope
