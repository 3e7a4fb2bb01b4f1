#pragma once

#include "core/logs/column_survey.hpp"

namespace handscope::logs {

/// What one column would be, before it is known whose.
struct Slot {
    std::size_t column = 0;
    /// A number in its name that is neither a joint's nor a coordinate's, and so may tell two hands apart.
    std::optional<long> hand_number;
    /// For a numbered joint, the enumerator of that number.
    std::optional<Joint> joint;
    Field field = Field::px;
};

/// One way to read columns whose names differ only in their side, joint and numbers.
struct GroupReading {
    /// The first column's.
    const NameParts* name = nullptr;
    std::vector<Slot> slots;
    /// How many joints a hand has, if they go by number.
    std::size_t numbered = 0;
    bool has_joints = false;
    /// Whether nothing says in which order a rotation's numbers stand.
    bool is_order_unsaid = false;

    bool has_positions() const;
};

/// Every way to read every group. They point into `columns`.
std::vector<GroupReading> read_groups(const std::vector<ColumnFacts>& columns);

} // namespace handscope::logs
