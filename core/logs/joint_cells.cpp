#include "core/logs/joint_cells.hpp"

#include "core/recording/joint_spelling.hpp"

#include <algorithm>
#include <array>

namespace handscope::logs {

namespace {

constexpr std::uint8_t position_flags = 10;
constexpr std::uint8_t orientation_flags = 5;

bool marks_a_loss(const std::array<float, 3>& at) {
    return at[0] == at[1] && at[1] == at[2] && (at[0] == -1 || std::abs(at[0]) >= 999);
}

/// Any scale is taken out.
std::optional<glm::quat> rotation_of(const std::array<float, 9>& rows) {
    glm::mat3 axes{};
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] = glm::normalize(glm::vec3{rows[axis], rows[3 + axis], rows[6 + axis]});
    }
    return glm::determinant(axes) > 0.5F ? std::optional{glm::quat_cast(axes)} : std::nullopt;
}

} // namespace

void JointCells::bind(Field field, std::size_t column) {
    columns_[field] = static_cast<std::uint32_t>(column);
    has_marks_ = has_marks_ || (field >= Field::tracked && field <= Field::confidence);
    has_rare_values_ =
        has_marks_ || has_rare_values_ || (field >= Field::vx && field <= Field::wz) || field == Field::flags;
}

[[gnu::noinline]] void JointCells::check_for_text(const Table& table, Field first, std::size_t count) const {
    for (std::size_t index = 0; index < count; ++index) {
        if (has(first + index)) {
            if (const Cell& cell = table.cells()[columns_[first + index]];
                !cell.is_number && !cell.text.empty() && !means_nothing(cell.text)) {
                table.reject(columns_[first + index], "a number");
            }
        }
    }
}

template <std::size_t Size>
bool JointCells::read_numbers(const Table& table, Field first, bool is_literal,
                              std::array<float, Size>& numbers) const {
    const std::span<const Cell> cells = table.cells();
    float sum = 0;
    for (std::size_t index = 0; index < Size; ++index) {
        const std::uint32_t column = columns_[first + index];
        if (column == absent || !cells[column].is_number) {
            if (index > 0 || column != absent) {
                check_for_text(table, first, Size);
            }
            return false;
        }
        sum += numbers[index] = to_float(cells[column].number);
    }
    return is_literal || !std::isnan(sum);
}

void JointCells::read_pose(const Table& table, bool is_literal, Location& location) const {
    if (std::array<float, 3> at{};
        read_numbers(table, Field::px, is_literal, at) && (is_literal || !marks_a_loss(at))) {
        location.pose.position = {at[0], at[1], at[2]};
        location.flags.bits = position_flags;
    }
    std::optional<glm::quat> turn;
    if (std::array<float, 4> q{}; has(Field::qx) && read_numbers(table, Field::qx, is_literal, q) &&
                                  (is_literal || q != std::array<float, 4>{})) {
        turn = glm::quat::wxyz(q[3], q[0], q[1], q[2]);
    } else if (std::array<float, 9> rows{}; has(Field::m00) && read_numbers(table, Field::m00, false, rows)) {
        turn = rotation_of(rows);
    }
    if (turn) {
        location.pose.orientation = *turn;
        location.flags.bits |= orientation_flags;
    }
}

void JointCells::read(const Table& table, bool is_literal, JointSample& sample) const {
    read_pose(table, is_literal, sample);
    if (std::array<float, 1> radius{}; has(Field::radius) && read_numbers(table, Field::radius, is_literal, radius)) {
        sample.reported_radius = radius[0];
    }
    if (has_rare_values_) {
        read_rare_values(table, sample);
    }
}

[[gnu::noinline]] void JointCells::read_rare_values(const Table& table, JointSample& sample) const {
    if (std::array<float, 3> v{}; read_numbers(table, Field::vx, true, v)) {
        sample.linear_velocity = {v[0], v[1], v[2]};
        sample.velocity_flags.bits |= std::to_underlying(VelocityFlag::linear_valid);
    }
    if (std::array<float, 3> w{}; read_numbers(table, Field::wx, true, w)) {
        sample.angular_velocity = {w[0], w[1], w[2]};
        sample.velocity_flags.bits |= std::to_underlying(VelocityFlag::angular_valid);
    }
    if (std::array<float, 1> flags{}; read_numbers(table, Field::flags, true, flags)) {
        if (!(flags[0] >= 0 && flags[0] <= fully_tracked.bits) || flags[0] != std::floor(flags[0])) {
            table.reject(columns_[Field::flags], "a whole number from 0 to 15");
        }
        sample.flags.bits &= static_cast<std::uint8_t>(flags[0]);
    }
    sample.flags.bits &= allowed_flags(table).bits;
}

[[gnu::noinline]] std::optional<bool> JointCells::truth(const Table& table, Field field) const {
    if (!has(field) || table.cells()[columns_[field]].is_empty()) {
        return std::nullopt;
    }
    const Cell& cell = table.cells()[columns_[field]];
    if (cell.is_number || cell.text == "true") {
        return !cell.is_number || cell.number > 0;
    }
    constexpr std::array<std::string_view, 12> yes{"true",  "yes",    "y",  "t",  "tracked", "tracking",
                                                   "valid", "active", "ok", "on", "high",    "low"};
    constexpr std::array<std::string_view, 13> no{"false",     "no",          "n",       "f",        "nottracked",
                                                  "untracked", "nottracking", "invalid", "inactive", "lost",
                                                  "missing",   "off",         "none"};
    const std::string word = bare_name(cell.text);
    // Unity lists what is tracked, as in "Pose, Radius".
    if (const bool is_yes = std::ranges::contains(yes, word) || word.contains("pose") || word.contains("position");
        is_yes || std::ranges::contains(no, word)) {
        return is_yes;
    }
    if (!means_nothing(cell.text)) {
        table.reject(columns_[field], "true or false");
    }
    return std::nullopt;
}

Flags JointCells::read_marks(const Table& table) const {
    const auto is_valid = truth(table, Field::valid);
    const bool is_untracked = truth(table, Field::tracked) == false;
    const bool lacks_confidence = has(Field::confidence) && table.cells()[columns_[Field::confidence]].is_number &&
                                  table.cells()[columns_[Field::confidence]].number < 0;
    if (is_valid == false || (is_untracked && !is_valid) || lacks_confidence || truth(table, Field::lost) == true) {
        return {};
    }
    return is_untracked ? estimated : fully_tracked;
}

} // namespace handscope::logs
