#pragma once

#include "core/logs/column_survey.hpp"

namespace handscope::logs {

/// One value of the column that names each row's joint.
struct JointName {
    CellValue value;
    /// Empty for a bone that OpenXR does not have, whose rows are skipped.
    std::optional<Joint> joint;
    std::optional<Side> side;
};

/// What each column of a table holds.
struct RowLayout {
    /// Columns past its end have no role.
    std::vector<std::optional<ColumnRole>> roles;
    std::vector<JointName> joint_names;
    /// How many joints a hand has, while they are only numbered. Each joint then stands for its own number.
    std::size_t numbered = 0;
    /// Where the column of sides holds numbers, the one of the first hand.
    std::optional<double> first_hand_number;
    /// Of the first hand whose side the file does not give. A second has the other.
    Side first_side = Side::left;

    bool is_rotation_order_unsaid = false;
    /// Whether its columns have a side or a number for their hand, so that another hand could have its own.
    bool has_a_name_for_its_hand = false;
    /// Whether the columns of positions call themselves local, or the world's.
    bool is_local = false;
    bool is_world = false;
    /// Whether it has the columns of Handscope's own CSV.
    bool is_ours = false;
    std::optional<Axes> toolkit;

    std::optional<std::size_t> column_of(Field field) const;
    bool has(Owner owner) const;
    bool names_sides() const;
    /// Gives the numbered joints their meaning.
    void take_order(JointOrder order);
    /// Takes the role from any other column that has it.
    void assign(std::size_t column, const std::optional<ColumnRole>& role);

    bool operator==(const RowLayout& other) const { return roles == other.roles; }
};

/// The ways to read the columns as hands, by their names and the kinds of their values. With none, it gives one that
/// has no positions.
std::vector<RowLayout> propose_layouts(const std::vector<ColumnFacts>& columns, const ImportOptions& options);

} // namespace handscope::logs
