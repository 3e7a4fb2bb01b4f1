#include "core/recording/csv_reader.hpp"

#include "core/base/files.hpp"
#include "core/recording/csv_columns.hpp"
#include "core/recording/derive.hpp"

#include <algorithm>

namespace handscope {

namespace {

constexpr std::size_t frames_to_read_ahead = 16;

void convert(Frame& frame, Unit unit, Axes axes) {
    const float divisor = units_per_metre[unit];
    // Turning Z round mirrors points, and reverses rotations about X and Y.
    const float z = axes == Axes::unity ? -1.0F : 1.0F;
    const glm::vec3 point_divisor{divisor, divisor, z * divisor};
    const auto convert_pose = [&](Pose& pose) {
        pose.position /= point_divisor;
        pose.orientation.x *= z;
        pose.orientation.y *= z;
    };
    convert_pose(frame.head.pose);
    for (Hand& hand : frame.hands) {
        for (JointSample& joint : hand.joints) {
            convert_pose(joint.pose);
            joint.reported_radius = joint.reported_radius.transform([&](float radius) { return radius / divisor; });
            joint.linear_velocity /= point_divisor;
            joint.angular_velocity *= glm::vec3{z, z, 1};
        }
    }
}

FrameAssembler::Log log_of(CsvRows& rows, const std::string& name, const ImportOptions& options) {
    const bool is_ours = rows.is_written_by_handscope();
    return {.name = name,
            .read = [&rows](StampedRows& stamped) { return rows.read(stamped); },
            .time = {is_ours ? options.time_unit.value_or(TimeUnit::s) : options.time_unit, rows.stated_time_unit()},
            .has_whole_frames = is_ours};
}

} // namespace

CsvReader::CsvReader(const std::filesystem::path& path, const ImportOptions& options)
    : name_{to_utf8(path)}, options_{options}, rows_{path}, assembler_{log_of(rows_, name_, options)} {
    const auto lacks = [&](Column column) { return !rows_.table().has(std::to_underlying(column)); };
    details_.derived[Derived::flags] = lacks(Column::flags);
    details_.derived[Derived::active] = lacks(Column::active);
    details_.derived[Derived::focused] = lacks(Column::focused);
    if (options.converts_poses()) {
        details_.facts[key_of(Fact::converted_from)] =
            fmt::format("{}, {} axes", unit_names[options.unit.value_or(Unit::m)], axes_names[options.axes]);
    }
    if (assembler_.time_unit() != TimeUnit::s && !options.time_unit && !rows_.stated_time_unit()) {
        details_.facts[key_of(Fact::time_unit)] = fmt::format(
            "the times are taken for {}, by the step between its frames", time_unit_titles[assembler_.time_unit()]);
    }
    if (!options.unit && !options.takes_any_size && !rows_.is_written_by_handscope()) {
        unit_check_.emplace();
    }
    while (const Frame* frame = first_frames_.size() < frames_to_read_ahead ? read_frame() : nullptr) {
        first_frames_.push_back(*frame);
    }
    if (first_frames_.empty()) {
        rows_.table().reject("the file is cut off before its first frame is whole");
    }
}

const Frame* CsvReader::next() {
    return frames_given_ < first_frames_.size() ? &first_frames_[frames_given_++] : read_frame();
}

const Frame* CsvReader::read_frame() {
    StampedRows* rows = assembler_.next();
    if (rows != nullptr && !first_time_) {
        first_time_ = details_.clock_offset = rows->frame.time;
    }
    take_details();
    if (rows == nullptr || is_cut_off(*rows)) {
        if (rows != nullptr || rows_.table().has_cut_row()) {
            details_.facts[key_of(Fact::cut_off)] = fmt::format(
                "the file is cut off at line {}, and is read up to its last whole frame", rows_.table().line_number());
        }
        check_unit(nullptr);
        return nullptr;
    }
    joints_before_ = rows->joints;
    fill_in(*rows);
    Frame& frame = rows->frame;
    frame.time -= *first_time_;
    if (options_.converts_poses()) {
        convert(frame, options_.unit.value_or(Unit::m), options_.axes);
    }
    check_unit(&frame);
    return &frame;
}

bool CsvReader::is_cut_off(const StampedRows& rows) {
    constexpr std::size_t all_rows = 2 * joint_count;
    if (!assembler_.is_at_end()) {
        return false;
    }
    const std::size_t rows_before = joints_before_[Side::left].count() + joints_before_[Side::right].count();
    const bool has_cut_row = rows_.table().has_cut_row();
    if (rows_.is_written_by_handscope() && (rows_before == all_rows || (rows_before == 0 && has_cut_row))) {
        return rows.row_count() < all_rows;
    }
    // Loggers leave out a hand that is lost, but not the end of one.
    const Side side = rows.last_row.first;
    const bool ends_in_a_hand = rows.joints[side].count() < joints_before_[side].count();
    return (has_cut_row && rows.row_count() < rows_before) || (rows_.table().lacks_last_line_end() && ends_in_a_hand);
}

void CsvReader::fill_in(StampedRows& rows) {
    constexpr auto palm = std::to_underlying(Joint::palm);
    rows.frame.focused = rows.focused.value_or(true);
    has_seen_palm_ = has_seen_palm_ || rows.joints[Side::left][palm] || rows.joints[Side::right][palm];
    const bool has_flags = rows_.table().has(std::to_underlying(Column::flags));
    for (const Side side : both_sides) {
        Hand& hand = rows.frame.hands[side];
        if (!has_flags && (rows.active[side] == false || is_placeholder(hand))) {
            for (JointSample& joint : hand.joints) {
                joint.flags = {};
            }
        }
        hand.active = rows.active[side].value_or(
            std::ranges::any_of(hand.joints, [](const JointSample& joint) { return joint.flags != Flags{}; }));
        if (!has_seen_palm_ && rows.joints[side].any()) {
            hand.joints[Joint::palm] = derive_palm(hand);
            details_.derived[Derived::palm] = true;
        }
    }
}

void CsvReader::take_details() {
    if (std::optional<Details> stored = rows_.take_details()) {
        for (const Derived part : all_derived) {
            stored->derived[part] |= details_.derived[part];
        }
        stored->facts.merge(details_.facts);
        details_ = excerpt(std::move(*stored), *first_time_, Time::max());
    }
}

/// With no frame, the file has ended.
void CsvReader::check_unit(const Frame* frame) {
    if (unit_check_ && frame != nullptr) {
        unit_check_->add(*frame);
    }
    if (unit_check_ && (frame == nullptr || unit_check_->is_settled())) {
        if (const auto objection = unit_check_->objection()) {
            fail("{}: {}", name_, *objection);
        }
        unit_check_.reset();
    }
}

} // namespace handscope
