#include "core/recording/csv_rows.hpp"

#include "core/base/text.hpp"
#include "core/recording/conversion.hpp"
#include "core/recording/csv_columns.hpp"
#include "core/recording/joint_spelling.hpp"

#include <array>
#include <ranges>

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

    template <class Key>
    void update(Key& key, Column column, const EnumNames<Key>& names) const {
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
void read_shared_values(const Row& row, Side side, StampedRows& rows) {
    Frame& frame = rows.frame;
    Hand& hand = frame.hands[side];
    if (row.filled(Column::focused)) {
        rows.focused = row.truth(Column::focused);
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

} // namespace

CsvRows::CsvRows(const std::filesystem::path& path) : table_{path, recording_columns} {
    next_row();
    if (!has_row_) {
        table_.reject("there are no rows under the header");
    }
    const auto has_any = [&](Column first, Column last) {
        return std::ranges::any_of(std::views::iota(at(first), at(last, 1)),
                                   [&](std::size_t column) { return table_.has(column); });
    };
    has_velocities_ = has_any(Column::vx, Column::velocity_flags);
    has_shared_columns_ = has_any(Column::focused, Column::origin) || has_any(Column::space, Column::head_flags);
}

bool needs_csv_rows(std::span<const std::string> headings, const ImportOptions& options) {
    const std::vector<std::string> bare{std::from_range, headings | std::views::transform(bare_name)};
    const auto has = [&](Column column) {
        return std::ranges::any_of(
            bare, [&](const std::string& each) { return recording_columns[at(column)].has_heading(each); });
    };
    using enum Column;
    if (!std::ranges::all_of(std::array{time_s, hand, joint, px, qx}, has)) {
        return false;
    }
    constexpr std::array only_ours{flags, velocity_flags, space, data_source, interaction_pinch, aim_pinch, head_flags};
    const bool marks_loss_another_way = !has(flags) && std::ranges::any_of(std::array{tracked, valid, confidence}, has);
    const bool is_rearranged = options.rate || !options.columns.empty();
    return has(details) || has(origin) ||
           (std::ranges::any_of(only_ours, has) && !marks_loss_another_way && !is_rearranged);
}

RowSource::Ending CsvRows::ending() const {
    return {table_.lines().line_number(), table_.has_cut_row(), table_.lines().lacks_line_end()};
}

LogMeaning CsvRows::meaning(const ImportOptions& options) const {
    const bool is_ours = is_written_by_handscope();
    if (options.rate || !options.columns.empty()) {
        fail("{}: --rate and a layout's columns are for other programs' logs; this file has its own",
             table_.lines().file_name());
    }
    LogMeaning meaning{
        .log = {.name = table_.lines().file_name(),
                .time = {is_ours ? options.time_unit.value_or(TimeUnit::s) : options.time_unit, stated_time_unit()},
                .has_whole_frames = is_ours},
        .has_flags = table_.has(at(Column::flags)),
        .checks_size = !options.unit && !options.takes_any_size && !is_ours,
        .conversion = conversion_for(options)};
    meaning.details.derived[Derived::flags] = !meaning.has_flags;
    meaning.details.derived[Derived::active] = !table_.has(at(Column::active));
    meaning.details.derived[Derived::focused] = !table_.has(at(Column::focused));
    note_conversion(meaning.details, options);
    return meaning;
}

bool CsvRows::is_written_by_handscope() const {
    return table_.has(at(Column::details));
}

std::optional<TimeUnit> CsvRows::stated_time_unit() const {
    const std::string& heading = table_.heading(at(Column::time_s));
    if (heading == "seconds") {
        return TimeUnit::s;
    }
    return heading.starts_with("time") ? find_named(time_unit_names, heading.substr(4)) : std::nullopt;
}

void CsvRows::next_row() {
    has_row_ = table_.next_row();
    if (has_row_ && (stamp_text_.empty() || table_.text(at(Column::time_s)) != stamp_text_)) {
        stamp_ = table_.stamp(at(Column::time_s));
        stamp_text_ = table_.text(at(Column::time_s));
    }
}

Side CsvRows::read_side() {
    const std::string_view text = table_.text(at(Column::hand));
    if (text.empty() || text != side_spellings_[side_]) {
        side_ =
            !text.empty() && text == side_spellings_[opposite(side_)] ? opposite(side_) : table_.side(at(Column::hand));
        side_spellings_[side_] = text;
    }
    return side_;
}

Joint CsvRows::read_joint_name() {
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

void CsvRows::read_details() {
    std::string json;
    // A quote inside a CSV cell is doubled.
    for (bool skip = false; const char c : table_.text(at(Column::details))) {
        if (!(c == '"' && std::exchange(skip, !skip))) {
            json += c;
        }
    }
    try {
        details_ = details_from_json(json);
    } catch (const Error& error) {
        table_.reject(fmt::format("recording_details: {}", error.what()));
    }
}

bool CsvRows::read(StampedRows& rows) {
    if (!has_row_) {
        return false;
    }
    const Row row{table_};
    rows.stamp = stamp_;
    rows.line = table_.lines().line_number();
    for (bool is_first = true; has_row_ && stamp_ == rows.stamp; next_row()) {
        const Side side = read_side();
        const Joint joint = read_joint_name();
        if (rows.joints[side][std::to_underlying(joint)]) {
            // Our own files have every row, so in them a time can belong to two frames.
            if (rows.row_count() == 2 * joint_count && is_written_by_handscope()) {
                break;
            }
            table_.reject(
                fmt::format("a second row for {} {} at time {}", side_names[side], joint_names[joint], stamp_text_));
        }
        rows.joints[side].set(std::to_underlying(joint));
        rows.last_row = {side, joint};
        if (std::exchange(is_first, false)) {
            rows.first_row = rows.last_row;
        }
        JointSample& sample = rows.frame.hands[side].joints[joint];
        static_cast<Location&>(sample) = row.location(Column::px, Column::qx, Column::flags);
        row.update(sample.reported_radius, Column::radius);
        if (has_velocities_) {
            read_velocities(row, sample);
        }
        if (has_shared_columns_) {
            read_shared_values(row, side, rows);
        }
        if (row.filled(Column::details)) {
            read_details();
        }
        if (row.filled(Column::active)) {
            rows.active[side] = row.truth(Column::active);
        } else if (row.has(Column::flags) && row.filled(Column::tracked) && sample.flags == fully_tracked &&
                   !row.truth(Column::tracked)) {
            // Beside flags that say otherwise, such a column is about the whole hand.
            rows.active[side] = false;
        }
    }
    return true;
}

} // namespace handscope
