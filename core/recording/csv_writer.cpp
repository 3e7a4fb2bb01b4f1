#include "core/recording/csv_writer.hpp"

#include "core/recording/csv_columns.hpp"

#include <fmt/ranges.h>

#include <charconv>

namespace handscope {

namespace {

/// Appends cells, each followed by a comma. Numbers get the fewest digits that read back the same.
struct Cells {
    std::string& text;

    void add(std::string_view cell) const {
        text += cell;
        text += ',';
    }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    void add(Number number) const {
        std::array<char, 24> digits{};
        add(std::string_view{digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), +number).ptr});
    }

    void add(const std::optional<float>& number) const { number ? add(*number) : add(std::string_view{}); }
    void add(const glm::vec3& v) const { add_all(v.x, v.y, v.z); }
    void add(const Pose& pose) const {
        const glm::quat& q = pose.orientation;
        add_all(pose.position, q.x, q.y, q.z, q.w);
    }

    template <class... Values>
    void add_all(const Values&... values) const {
        (add(values), ...);
    }
};

} // namespace

CsvWriter::CsvWriter(const std::filesystem::path& path, Overwrite overwrite) : file_{path, overwrite} {
    file_.write(fmt::format("{}\n", fmt::join(column_names, ",")));
}

void CsvWriter::write(const Frame& frame) {
    first_time_ = first_time_.value_or(frame.time);
    const auto nanoseconds = (frame.time - *first_time_).count();
    const std::string time = fmt::format("{}.{:09}", nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000);
    text_.clear();
    const Cells cells{text_};
    for (const Side side : both_sides) {
        const Hand& hand = frame.hands[side];
        for (const Joint joint : all_joints) {
            const JointSample& sample = hand.joints[joint];
            cells.add_all(std::string_view{time}, side_names[side], joint_names[joint], sample.pose,
                          sample.reported_radius, sample.flags.bits, hand.active, frame.focused,
                          origin_names[frame.origin], sample.linear_velocity, sample.angular_velocity,
                          sample.velocity_flags.bits);
            if (joint == all_joints.front()) {
                cells.add_all(space_names[frame.space], data_source_names[hand.data_source], hand.interaction_pinch,
                              hand.aim_pinch, frame.head.pose, frame.head.flags.bits);
            } else {
                text_.append(column_count - std::to_underlying(Column::space), ',');
            }
            text_.back() = '\n';
        }
    }
    file_.write(text_);
}

} // namespace handscope
