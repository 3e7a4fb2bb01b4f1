#pragma once

#include "core/recording/import_options.hpp"

#include <set>

namespace handscope::logs {

/// What a name says that its values are.
// clang-format off
enum class Kind : std::uint8_t {
    none, position, rotation, matrix, pose, velocity, angular_velocity,
    radius, flags, tracked, valid, active, lost, confidence,
    focused, time, frame, rate, side, joint,
};
// clang-format on

/// The place along a digit, in the words of any toolkit.
// clang-format off
enum class Part : std::uint8_t {
    none, numbered, metacarpal, proximal, intermediate, distal, tip, knuckle, mcp, intermediate_base, intermediate_tip,
};
// clang-format on

/// A column's or a joint's name, taken apart. Letter case and separators do not matter.
struct NameParts {
    std::optional<Side> side;
    /// The wrist or the palm.
    std::optional<Joint> joint;
    std::optional<Digit> digit;
    Part part = Part::none;
    /// For Part::numbered.
    long part_number = 0;
    /// Whether it is about where that bone ends, and not where it starts.
    bool is_bones_end = false;

    Kind kind = Kind::none;
    /// 0 to 3 for x, y, z and w.
    std::optional<std::size_t> letter;
    std::optional<TimeUnit> time_unit;
    /// All other numbers, in order.
    std::vector<long> numbers;
    /// The words that we do not know. Columns that belong together share them.
    std::set<std::string> family;

    bool says_hand = false;
    bool says_is = false;
    /// As in "id" or "number".
    bool says_id = false;
    bool is_head = false;
    bool is_local = false;
    bool is_world = false;
    /// Whether it is about something that is no joint's pose, such as an eye, a controller or a normal.
    bool is_foreign = false;

    bool spells_a_joint() const { return joint || (digit && part != Part::none); }
};

NameParts parse_name(std::string_view name);

/// Which joint each of a file's names means. Toolkits use the same words for different joints, so it takes them all.
class JointSpelling {
public:
    void learn(const NameParts& name);
    std::optional<Joint> joint_of(const NameParts& name) const;

private:
    PerDigit<std::set<long>> part_numbers_;
    PerDigit<std::set<Part>> parts_;
};

/// The toolkit that spells joints so, where only one does.
std::optional<Axes> toolkit_of(std::string_view name);

} // namespace handscope::logs
