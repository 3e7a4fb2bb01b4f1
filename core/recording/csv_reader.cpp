#include "core/recording/csv_reader.hpp"

#include "core/base/text.hpp"
#include "core/recording/csv_columns.hpp"
#include "core/recording/derive.hpp"
#include "core/recording/joint_spelling.hpp"

#include <bitset>

namespace handscope {

namespace {

constexpr std::size_t at(Column column, std::size_t later = 0) {
    return std::to_underlying(column) + later;
}

/// The current row's cells as values.
class Row {
public:
    explicit Row(const CsvTable& table) : table_{table} {}

    bool has(Column column) const { return table_.has(at(column)); }
    bool filled(Column column) const { return table_.filled(at(column)); }
    float number(Column column, std::size_t later = 0) const { return table_.number(at(column, later)); }

    /// Cells may be left empty for a value that its flags do not call valid.
    glm::vec3 vector(Column first, bool valid) const {
        if (!valid && !filled(first)) {
            return glm::vec3{0};
        }
        return {number(first), number(first, 1), number(first, 2)};
    }

    /// With no column of flags, what is filled in counts as tracked.
    Location location(Column position, Column orientation, Column flags) const {
        Location location;
        location.flags.bits =
            has(flags) ? bits(flags, fully_tracked.bits)
                       : static_cast<std::uint8_t>((filled(orientation) ? 5 : 0) + (filled(position) ? 10 : 0));
        location.pose.position = vector(position, location.flags.has(Flag::position_valid));
        if (location.flags.has(Flag::orientation_valid) || filled(orientation)) {
            const glm::vec3 axis = vector(orientation, true);
            location.pose.orientation = glm::quat{number(orientation, 3), axis};
        }
        return location;
    }

    std::uint8_t bits(Column column, std::uint8_t all) const {
        const float value = number(column);
        if (!(value >= 0 && value <= static_cast<float>(all)) || value != static_cast<float>(static_cast<int>(value))) {
            table_.reject(at(column), fmt::format("a whole number from 0 to {}", all));
        }
        return static_cast<std::uint8_t>(value);
    }

    bool truth(Column column) const {
        const std::string_view text = table_.text(at(column));
        if (text.front() > '9') {
            constexpr std::array<std::string_view, 4> words{"false", "true", "no", "yes"};
            if (const auto word = std::ranges::find(words, lower_case(text)); word != words.end()) {
                return (word - words.begin()) % 2 == 1;
            }
        }
        return bits(column, 1) == 1;
    }

    template <class Key, std::size_t Size>
    void update(Key& key, Column column, const EnumNames<Key, Size>& names) const {
        const std::string_view text = table_.text(at(column));
        if (!text.empty() && text != names[key]) {
            const auto found = find_named(names, lower_case(text));
            if (!found) {
                table_.reject(at(column), fmt::format("one of {}", fmt::join(names, ", ")));
            }
            key = *found;
        }
    }

    void update(std::optional<float>& value, Column column) const {
        if (filled(column)) {
            value = number(column);
        }
    }

private:
    const CsvTable& table_;
};

void read_velocities(const Row& row, JointSample& sample) {
    sample.velocity_flags.bits =
        row.filled(Column::velocity_flags)
            ? row.bits(Column::velocity_flags, both_velocities.bits)
            : static_cast<std::uint8_t>((row.filled(Column::vx) ? 1 : 0) + (row.filled(Column::wx) ? 2 : 0));
    sample.linear_velocity = row.vector(Column::vx, sample.velocity_flags.has(VelocityFlag::linear_valid));
    sample.angular_velocity = row.vector(Column::wx, sample.velocity_flags.has(VelocityFlag::angular_valid));
}

/// What belongs to a hand or a frame may stand on any of its rows.
void read_shared_values(const Row& row, Hand& hand, Frame& frame) {
    if (row.filled(Column::focused)) {
        frame.focused = row.truth(Column::focused);
    }
    row.update(frame.origin, Column::origin, origin_names);
    row.update(frame.space, Column::space, space_names);
    if (row.filled(row.has(Column::head_flags) ? Column::head_flags : Column::head_px)) {
        frame.head = row.location(Column::head_px, Column::head_qx, Column::head_flags);
    }
    row.update(hand.data_source, Column::data_source, data_source_names);
    row.update(hand.interaction_pinch, Column::interaction_pinch);
    row.update(hand.aim_pinch, Column::aim_pinch);
}

void convert(Frame& frame, const ImportOptions& options) {
    constexpr EnumArray<Unit, float, 3> per_metre{{1, 100, 1000}};
    const float divisor = per_metre[options.unit];
    // Turning Z round mirrors points, and reverses rotations about X and Y.
    const float z = options.axes == Axes::unity ? -1.0F : 1.0F;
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

} // namespace

CsvReader::CsvReader(const std::filesystem::path& path, const ImportOptions& options)
    : table_{path, recording_columns}, options_{options} {
    if (!next_row()) {
        table_.reject("there are no rows under the header");
    }
    details_.clock_offset = first_time_ = row_time_;
    for (std::size_t column = at(Column::focused); column < recording_columns.size(); ++column) {
        const bool is_velocity = column >= at(Column::vx) && column <= at(Column::velocity_flags);
        (is_velocity ? has_velocities_ : has_shared_columns_) |= table_.has(column);
    }
    details_.derived[Derived::flags] = !table_.has(at(Column::flags));
    details_.derived[Derived::active] = !table_.has(at(Column::active));
    details_.derived[Derived::focused] = !table_.has(at(Column::focused));
    if (options != ImportOptions{}) {
        details_.facts["Converted from"] =
            fmt::format("{}, {} axes", unit_names[options.unit], axes_names[options.axes]);
    }
}

bool CsvReader::next_row() {
    has_row_ = table_.next_row();
    if (has_row_ && (time_text_.empty() || table_.text(at(Column::time_s)) != time_text_)) {
        const Time time = table_.seconds(at(Column::time_s));
        if (!time_text_.empty() && time < row_time_) {
            table_.reject(
                fmt::format("time goes back from {} to {}; sort the rows by time_s", time_text_, to_seconds(time)));
        }
        time_text_ = table_.text(at(Column::time_s));
        row_time_ = time;
    }
    return has_row_;
}

Side CsvReader::read_side() {
    const std::string_view text = table_.text(at(Column::hand));
    if (text.empty() || text != side_spellings_[side_]) {
        side_ =
            !text.empty() && text == side_spellings_[opposite(side_)] ? opposite(side_) : table_.side(at(Column::hand));
        side_spellings_[side_] = text;
    }
    return side_;
}

Joint CsvReader::read_joint_name() {
    const std::string_view text = table_.text(at(Column::joint));
    Joint& joint = successors_[side_][joint_];
    PerJoint<std::string>& spellings = joint_spellings_[side_];
    if (text.empty() || text != spellings[joint]) {
        const auto known = std::ranges::find(spellings, text);
        const auto found =
            !text.empty() && known != spellings.end() ? all_joints[known - spellings.begin()] : parse_joint(text);
        if (!found) {
            table_.reject(at(Column::joint), "a joint's name, such as index_tip, index-finger-tip or IndexTip");
        }
        spellings[joint = *found] = text;
    }
    return joint_ = joint;
}

void CsvReader::read_details() {
    std::string json;
    // A quote inside a CSV cell is doubled.
    for (bool skip = false; const char c : table_.text(at(Column::details))) {
        if (!(c == '"' && std::exchange(skip, !skip))) {
            json += c;
        }
    }
    try {
        Details stored = details_from_json(json);
        for (const Derived part : all_derived) {
            stored.derived[part] |= details_.derived[part];
        }
        stored.facts.merge(details_.facts);
        details_ = excerpt(std::move(stored), first_time_, Time::max());
    } catch (const Error& error) {
        table_.reject(fmt::format("recording_details: {}", error.what()));
    }
}

const Frame* CsvReader::next() {
    if (!has_row_) {
        return nullptr;
    }
    const Row row{table_};
    const Time time = row_time_;
    frame_ = {.time = time - first_time_, .focused = true};
    PerSide<std::bitset<joint_count>> seen;
    PerSide<std::optional<bool>> stated_active;
    do {
        const Side side = read_side();
        const Joint joint = read_joint_name();
        if (seen[side][std::to_underlying(joint)]) {
            // Our own files have every row, so in them a time can belong to two frames.
            if (seen[Side::left].all() && seen[Side::right].all() && row.has(Column::details)) {
                break;
            }
            table_.reject(
                fmt::format("a second row for {} {} at time {}", side_names[side], joint_names[joint], time_text_));
        }
        seen[side].set(std::to_underlying(joint));
        Hand& hand = frame_.hands[side];
        JointSample& sample = hand.joints[joint];
        static_cast<Location&>(sample) = row.location(Column::px, Column::qx, Column::flags);
        row.update(sample.reported_radius, Column::radius);
        if (has_velocities_) {
            read_velocities(row, sample);
        }
        if (has_shared_columns_) {
            read_shared_values(row, hand, frame_);
        }
        if (row.filled(Column::details)) {
            read_details();
        }
        if (row.filled(Column::active)) {
            stated_active[side] = row.truth(Column::active);
        }
        hand.active = stated_active[side].value_or(hand.active || sample.flags != Flags{});
    } while (next_row() && row_time_ == time);

    has_seen_palm_ = has_seen_palm_ || seen[Side::left][0] || seen[Side::right][0];
    for (const Side side : both_sides) {
        if (!has_seen_palm_ && seen[side].any()) {
            frame_.hands[side].joints[Joint::palm] = derive_palm(frame_.hands[side]);
            details_.derived[Derived::palm] = true;
        }
    }
    if (options_ != ImportOptions{}) {
        convert(frame_, options_);
    }
    return &frame_;
}

} // namespace handscope
