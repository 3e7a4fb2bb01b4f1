#include "core/recording/csv_writer.hpp"

#include "core/recording/csv_columns.hpp"

#include <fmt/ranges.h>

#include <charconv>
#include <ranges>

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

CsvWriter::CsvWriter(const std::filesystem::path& path, Overwrite overwrite, Appear appear)
    : appear_{appear}, file_{path, overwrite} {
    const auto names = std::span{recording_columns}.first(written_columns) | std::views::transform(&CsvColumn::name);
    file_.write(fmt::format("{}", fmt::join(names, ",")));
}

void CsvWriter::write(std::span<const Chunk> chunks, const Details* details) {
    if (details != nullptr) {
        // A reader must know from the first frame on which joints are derived.
        has_new_details_ = appear_ == Appear::at_once || details->unrecorded != details_.unrecorded;
        details_ = *details;
    }
    for (const Frame& frame : std::views::join(chunks)) {
        write(frame);
        if (appear_ == Appear::at_once) {
            if (!kept_) {
                file_.commit_and_hold();
            }
            kept_ = frame.time;
        }
    }
}

void CsvWriter::finish() {
    // The last row's last cell is still open, since only now are the details final.
    text_.clear();
    append_details();
    text_ += '\n';
    write_text();
    if (!kept_) {
        file_.commit();
    }
}

void CsvWriter::append_details() {
    if (details_ != Details{}) {
        text_ += '"';
        for (const char c : details_to_json(details_)) {
            text_.append(c == '"' ? 2 : 1, c);
        }
        text_ += '"';
    }
}

void CsvWriter::write_text() {
    try {
        file_.write(text_);
    } catch (const Error& error) {
        fail("{}{}", error.what(), what_is_kept(kept_));
    }
}

void CsvWriter::write(const Frame& frame) {
    const auto nanoseconds = frame.time.count();
    const std::string time = fmt::format("{}.{:09}", nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000);
    text_.clear();
    const Cells cells{text_};
    for (const Side side : both_sides) {
        const Hand& hand = frame.hands[side];
        for (const Joint joint : all_joints) {
            const JointSample& sample = hand.joints[joint];
            text_ += '\n';
            cells.add_all(std::string_view{time}, side_names[side], joint_names[joint], sample.pose,
                          sample.reported_radius, sample.flags.bits, hand.active, frame.focused,
                          origin_names[frame.origin], sample.linear_velocity, sample.angular_velocity,
                          sample.velocity_flags.bits);
            if (joint == all_joints.front()) {
                cells.add_all(space_names[frame.space], data_source_names[hand.data_source], hand.interaction_pinch,
                              hand.aim_pinch, frame.head.pose, frame.head.flags.bits);
            } else {
                text_.append(std::to_underlying(Column::details) - std::to_underlying(Column::space), ',');
            }
            // A take that is killed has no last row, so it gets its details as it goes.
            if (std::exchange(has_new_details_, false)) {
                append_details();
            }
        }
    }
    write_text();
}

} // namespace handscope
