#include "core/recording/csv_reader.hpp"

#include "core/base/text.hpp"

#include <fast_float/fast_float.h>

#include <bitset>

namespace handscope {

namespace {

/// The current row's cells as values.
class Row {
public:
    explicit Row(const CsvTable& table) : table_{table} {}

    bool filled(Column column) const { return !table_[column].empty(); }

    template <class Number = float>
    Number number(Column column) const {
        const std::string_view cell = table_[column];
        const char* const end = cell.data() + cell.size();
        Number value{};
        for (const char decimal_mark : {'.', table_.allows_decimal_comma() ? ',' : '.'}) {
            constexpr auto format = fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus;
            const auto [stop, error] = fast_float::from_chars_advanced(std::to_address(cell.begin()), end, value,
                                                                       fast_float::parse_options{format, decimal_mark});
            if (stop == end && error != std::errc::invalid_argument) {
                return value;
            }
        }
        reject(column, "a number");
    }

    std::optional<float> optional_number(Column column) const {
        return filled(column) ? std::optional{number(column)} : std::nullopt;
    }

    /// Cells may be left empty for a value that its flags do not call valid.
    glm::vec3 vector(Column first, bool valid) const {
        if (!valid && !filled(first)) {
            return glm::vec3{0};
        }
        return {number(first), number(after(first, 1)), number(after(first, 2))};
    }

    Location location(Column position, Column orientation, Column flags) const {
        Location location{.flags = {bits(flags, fully_tracked.bits)}};
        location.pose.position = vector(position, location.flags.has(Flag::position_valid));
        if (location.flags.has(Flag::orientation_valid) || filled(orientation)) {
            const glm::vec3 axis = vector(orientation, true);
            location.pose.orientation = glm::quat{number(after(orientation, 3)), axis};
        }
        return location;
    }

    std::uint8_t bits(Column column, std::uint8_t all) const {
        const float value = number(column);
        if (!(value >= 0 && value <= static_cast<float>(all)) || value != std::floor(value)) {
            reject(column, fmt::format("a whole number from 0 to {}", all));
        }
        return static_cast<std::uint8_t>(value);
    }

    bool truth(Column column) const {
        constexpr std::array<std::string_view, 6> words{"0", "1", "false", "true", "no", "yes"};
        const auto word = std::ranges::find(words, lower_case(table_[column]));
        return word != words.end() ? (word - words.begin()) % 2 == 1 : bits(column, 1) == 1;
    }

    template <class Key, std::size_t Size>
    Key named(Column column, const EnumNames<Key, Size>& names) const {
        auto key = find_named(names, table_[column]);
        key = key ? key : find_named(names, lower_case(table_[column]));
        if (!key) {
            reject(column, fmt::format("a name such as {} or {}", names.values[Size - 2], names.values[Size - 1]));
        }
        return *key;
    }

    [[noreturn]] void reject(Column column, std::string_view expected) const {
        const std::string found =
            filled(column) ? fmt::format("'{}'", printable(table_[column].substr(0, 40))) : "empty";
        table_.reject(fmt::format("{} is {}, expected {}", column_names[column], found, expected));
    }

private:
    static Column after(Column column, int steps) { return static_cast<Column>(std::to_underlying(column) + steps); }

    const CsvTable& table_;
};

void read_joint(const Row& row, JointSample& sample) {
    static_cast<Location&>(sample) = row.location(Column::px, Column::qx, Column::flags);
    sample.reported_radius = row.optional_number(Column::radius);
    if (row.filled(Column::velocity_flags)) {
        sample.velocity_flags = {row.bits(Column::velocity_flags, both_velocities.bits)};
    } else {
        sample.velocity_flags = {
            static_cast<std::uint8_t>((row.filled(Column::vx) ? 1 : 0) + (row.filled(Column::wx) ? 2 : 0))};
    }
    sample.linear_velocity = row.vector(Column::vx, sample.velocity_flags.has(VelocityFlag::linear_valid));
    sample.angular_velocity = row.vector(Column::wx, sample.velocity_flags.has(VelocityFlag::angular_valid));
}

/// What belongs to a hand or a frame may stand on any of its rows.
void read_shared_values(const Row& row, Hand& hand, Frame& frame) {
    if (row.filled(Column::focused)) {
        frame.focused = row.truth(Column::focused);
    }
    if (row.filled(Column::origin)) {
        frame.origin = row.named(Column::origin, origin_names);
    }
    if (row.filled(Column::space)) {
        frame.space = row.named(Column::space, space_names);
    }
    if (row.filled(Column::head_flags)) {
        frame.head = row.location(Column::head_px, Column::head_qx, Column::head_flags);
    }
    if (row.filled(Column::data_source)) {
        hand.data_source = row.named(Column::data_source, data_source_names);
    }
    if (row.filled(Column::interaction_pinch)) {
        hand.interaction_pinch = row.number(Column::interaction_pinch);
    }
    if (row.filled(Column::aim_pinch)) {
        hand.aim_pinch = row.number(Column::aim_pinch);
    }
}

} // namespace

CsvReader::CsvReader(const std::filesystem::path& path) : table_{path} {
    if (!next_row()) {
        table_.reject("there are no rows under the header");
    }
    first_time_ = row_time_;
}

bool CsvReader::next_row() {
    has_row_ = table_.next_row();
    if (has_row_ && (time_text_.empty() || table_[Column::time_s] != time_text_)) {
        const Row row{table_};
        const auto seconds = row.number<double>(Column::time_s);
        if (!(std::abs(seconds) <= longest_time_s)) {
            row.reject(Column::time_s, "a time in seconds");
        }
        if (!time_text_.empty() && from_seconds(seconds) < row_time_) {
            table_.reject(fmt::format("time goes back from {} to {}; sort the rows by time_s", time_text_, seconds));
        }
        time_text_ = table_[Column::time_s];
        row_time_ = from_seconds(seconds);
    }
    return has_row_;
}

bool CsvReader::next(Frame& frame) {
    if (!has_row_) {
        return false;
    }
    const Row row{table_};
    const Time time = row_time_;
    frame = {.time = time - first_time_, .focused = true};
    PerSide<std::bitset<joint_count>> seen;
    PerSide<std::optional<bool>> stated_active;
    do {
        const Side side = row.named(Column::hand, side_names);
        const Joint joint = row.named(Column::joint, joint_names);
        if (seen[side][std::to_underlying(joint)]) {
            table_.reject(
                fmt::format("a second row for {} {} at time {}", side_names[side], joint_names[joint], time_text_));
        }
        seen[side].set(std::to_underlying(joint));
        Hand& hand = frame.hands[side];
        read_joint(row, hand.joints[joint]);
        read_shared_values(row, hand, frame);
        if (row.filled(Column::active)) {
            stated_active[side] = row.truth(Column::active);
        }
        hand.active = stated_active[side].value_or(hand.active || hand.joints[joint].flags != Flags{});
    } while (next_row() && row_time_ == time);
    return true;
}

} // namespace handscope
