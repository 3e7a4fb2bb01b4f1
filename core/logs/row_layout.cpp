#include "core/logs/row_layout.hpp"

#include "core/logs/joint_orders.hpp"

#include <algorithm>

namespace handscope::logs {

std::optional<std::size_t> RowLayout::column_of(Field field) const {
    const auto found = std::ranges::find_if(
        roles, [&](const auto& role) { return role && role->field == field && role->owner != Owner::head; });
    return found != roles.end() ? std::optional{static_cast<std::size_t>(found - roles.begin())} : std::nullopt;
}

bool RowLayout::has(Owner owner) const {
    return std::ranges::any_of(
        roles, [&](const auto& role) { return role && role->owner == owner && is_position(role->field); });
}

bool RowLayout::names_sides() const {
    const bool has_column =
        (column_of(Field::side) && !first_hand_number) || column_of(Field::is_left) || column_of(Field::is_right);
    return has_column ||
           std::ranges::any_of(joint_names, [](const JointName& name) { return name.side.has_value(); }) ||
           !(has(Owner::any) || has(Owner::first) || has(Owner::second));
}

void RowLayout::take_order(JointOrder order) {
    const auto joints = joints_in(order);
    const auto meaning = [&](Joint number) {
        return std::to_underlying(number) < joints.size() ? joints[std::to_underlying(number)] : std::nullopt;
    };
    for (std::optional<ColumnRole>& role : roles) {
        if (role && role->joint) {
            role->joint = meaning(*role->joint);
            role = role->joint ? role : std::nullopt;
        }
    }
    for (JointName& name : joint_names) {
        name.joint = name.joint.and_then(meaning);
    }
    numbered = 0;
}

void RowLayout::assign(std::size_t column, const std::optional<ColumnRole>& role) {
    std::ranges::replace(roles, role, std::optional<ColumnRole>{});
    roles[column] = role;
}

} // namespace handscope::logs
