#include "core/logs/column_groups.hpp"
#include "core/logs/row_labels.hpp"
#include "core/recording/joint_spelling.hpp"

#include <algorithm>
#include <array>

namespace handscope::logs {

namespace {

constexpr std::size_t most_proposals = 24;

JointSet joints_read_by(const GroupReading& reading) {
    JointSet joints;
    for (const Slot& slot : reading.slots) {
        joints.add(slot.joint.value_or(Joint::wrist));
    }
    return joints;
}

std::size_t count_joints(const GroupReading& reading) {
    return static_cast<std::size_t>(joints_read_by(reading).size());
}

bool is_of_the_head(const GroupReading& reading) {
    return reading.name->is_head && !reading.has_joints;
}

/// Builds one layout around a group of positions, from the groups that go with it.
class LayoutBuilder {
public:
    LayoutBuilder(const std::vector<ColumnFacts>& columns, const GroupReading& lead, RowLayout start)
        : columns_{columns}, lead_{lead}, layout_{std::move(start)} {
        layout_.roles.resize(columns.size());
        layout_.numbered = lead.has_joints ? lead.numbered : layout_.numbered;
        layout_.is_local = lead.name->is_local;
        layout_.is_world = lead.name->is_world;
    }

    RowLayout build(const std::vector<GroupReading>& readings);

private:
    bool is_kin(const GroupReading& other) const {
        return other.name->family == lead_.name->family && other.name->is_local == lead_.name->is_local &&
               other.name->is_world == lead_.name->is_world;
    }
    bool goes_with_lead(const GroupReading& other) const;
    std::optional<Owner> owner_of(const NameParts& name, std::optional<long> hand_number) const;
    void find_hands(std::span<const GroupReading* const> readings);
    void add(const GroupReading& reading);
    void give(std::size_t column, const ColumnRole& role);
    void add_row_labels();
    void settle_wrists();
    void drop_partial_vectors();

    const std::vector<ColumnFacts>& columns_;
    const GroupReading& lead_;
    RowLayout layout_;
    std::set<ColumnRole> taken_;
    bool has_sides_ = false;
    /// Those that tell the positions' hands apart, as they come.
    std::vector<std::optional<long>> hand_numbers_;
};

bool LayoutBuilder::goes_with_lead(const GroupReading& other) const {
    const NameParts& name = *other.name;
    const bool is_of_its_family = std::ranges::includes(lead_.name->family, name.family);
    const Field field = other.slots.front().field;
    if (is_of_the_head(other)) {
        return field <= Field::m22;
    }
    if (field >= Field::flags && !is_of_its_family) {
        return false;
    }
    if (!lead_.has_joints) {
        return !other.has_joints &&
               (field >= Field::flags || (name.says_hand == lead_.name->says_hand && !other.has_positions()));
    }
    if (!other.has_joints) {
        return field > Field::flags || (field <= Field::m22 && is_of_its_family && (name.says_hand || name.side));
    }
    const bool is_a_root = other.numbered == 0 && count_joints(other) <= 2;
    // A rig's tips may be named unlike its bones.
    const bool fills_a_gap =
        other.numbered == 0 && (is_kin(other) || (joints_read_by(other) & joints_read_by(lead_)).empty());
    return is_a_root || (other.numbered == lead_.numbered && (!other.has_positions() || fills_a_gap));
}

void LayoutBuilder::find_hands(std::span<const GroupReading* const> readings) {
    has_sides_ = std::ranges::all_of(lead_.slots,
                                     [&](const Slot& slot) { return columns_[slot.column].parts.side.has_value(); });
    for (const GroupReading* reading : readings) {
        if (reading == &lead_ || (is_kin(*reading) && reading->has_positions() && count_joints(*reading) > 2)) {
            for (const Slot& slot : reading->slots) {
                if (!std::ranges::contains(hand_numbers_, slot.hand_number)) {
                    hand_numbers_.push_back(slot.hand_number);
                }
            }
        }
    }
    std::ranges::sort(hand_numbers_);
    layout_.has_a_name_for_its_hand = has_sides_ || hand_numbers_.back() || !lead_.name->family.empty();
}

std::optional<Owner> LayoutBuilder::owner_of(const NameParts& name, std::optional<long> hand_number) const {
    if (has_sides_ && name.side) {
        return name.side == Side::left ? Owner::left : Owner::right;
    }
    if (name.side && !name.says_is) {
        return std::nullopt;
    }
    const auto place = std::ranges::find(hand_numbers_, hand_number) - hand_numbers_.begin();
    if (has_sides_ || hand_numbers_.size() == 1 || (!hand_number && place == std::ssize(hand_numbers_))) {
        return Owner::any;
    }
    return place == 0 ? std::optional{Owner::first} : place == 1 ? std::optional{Owner::second} : std::nullopt;
}

void LayoutBuilder::give(std::size_t column, const ColumnRole& role) {
    if (!layout_.roles[column] && taken_.insert(role).second) {
        layout_.roles[column] = role;
    }
}

void LayoutBuilder::add(const GroupReading& reading) {
    const bool has_rotation = std::ranges::any_of(
        taken_, [](const ColumnRole& role) { return role.joint > Joint::wrist && is_rotation(role.field); });
    for (const Slot& slot : reading.slots) {
        const ColumnFacts& column = columns_[slot.column];
        const auto owner = is_of_the_head(reading) ? Owner::head : owner_of(column.parts, slot.hand_number);
        // Beside numbered joints, a wrist that has a name is what they may be relative to.
        const bool is_anchor = lead_.numbered > 0 && reading.numbered == 0 && slot.joint;
        const bool is_shared_pose =
            owner == Owner::any && (has_sides_ || hand_numbers_.size() > 1) && slot.field < Field::flags;
        const auto is_location_flags = [](const CellValue& value) {
            return value.number == 15 || value.number == 10 || value.number == 3;
        };
        if (!owner || is_shared_pose || (is_anchor && slot.joint != Joint::wrist) ||
            (slot.field == Field::flags && std::ranges::none_of(column.values, is_location_flags)) ||
            (has_rotation && slot.joint > Joint::wrist && is_rotation(slot.field) && !is_kin(reading))) {
            continue;
        }
        give(slot.column, {*owner, is_anchor ? std::nullopt : slot.joint, slot.field});
        if (layout_.roles[slot.column] && is_rotation(slot.field) && owner != Owner::head) {
            layout_.is_rotation_order_unsaid = layout_.is_rotation_order_unsaid || reading.is_order_unsaid;
        }
        if (reading.has_joints && !layout_.toolkit && slot.field == Field::px) {
            layout_.toolkit = toolkit_of(column.name);
        }
    }
}

void LayoutBuilder::add_row_labels() {
    // A column that says what it is comes before one that only holds the right words.
    for (const bool says_side : {true, false}) {
        for (std::size_t index = 0; index < columns_.size() && !has_sides_; ++index) {
            const NameParts& name = columns_[index].parts;
            const auto field =
                says_side == (name.kind == Kind::side) ? side_field(columns_[index], lead_.name->family) : std::nullopt;
            const auto owner =
                owner_of(name, name.numbers.empty() ? std::nullopt : std::optional{name.numbers.front()});
            if (field && owner && (owner != Owner::any || hand_numbers_.size() == 1)) {
                give(index, {*owner, {}, *field});
            }
        }
    }
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        const ColumnFacts& column = columns_[index];
        if (!layout_.names_sides() && hand_numbers_.size() == 1 && !layout_.first_hand_number &&
            numbers_hands(column)) {
            give(index, {.field = Field::side});
            layout_.first_hand_number = std::ranges::min(column.values, {}, &CellValue::number).number;
        } else if (column.parts.kind == Kind::focused && !column.parts.is_foreign && column.parts.family.empty()) {
            give(index, {.field = Field::focused});
        }
    }
}

/// Where no column is the wrist's, the hand's own pose is.
void LayoutBuilder::settle_wrists() {
    const bool has_wrist = std::ranges::any_of(
        taken_, [](const ColumnRole& role) { return role.joint == Joint::wrist && is_position(role.field); });
    for (std::optional<ColumnRole>& role : layout_.roles) {
        if (lead_.has_joints && lead_.numbered == 0 && !has_wrist && role && !role->joint &&
            role->owner != Owner::head && role->field <= Field::m22) {
            role->joint = Joint::wrist;
        }
    }
}

void LayoutBuilder::drop_partial_vectors() {
    constexpr auto vectors = std::to_array<std::pair<Field, std::size_t>>(
        {{Field::px, 3}, {Field::qx, 4}, {Field::m00, 9}, {Field::vx, 3}, {Field::wx, 3}});
    for (std::optional<ColumnRole>& role : layout_.roles) {
        for (const auto& [first, size] : vectors) {
            for (std::size_t index = 0; index < size && role && role->field >= first && role->field < first + size;
                 ++index) {
                role = taken_.contains({role->owner, role->joint, first + index}) ? role : std::nullopt;
            }
        }
    }
}

RowLayout LayoutBuilder::build(const std::vector<GroupReading>& readings) {
    std::vector<const GroupReading*> parts{&lead_};
    for (const bool wants_kin : {true, false}) {
        for (const GroupReading& reading : readings) {
            if (reading.name != lead_.name && is_kin(reading) == wants_kin && goes_with_lead(reading)) {
                parts.push_back(&reading);
            }
        }
    }
    find_hands(parts);
    for (const GroupReading* part : parts) {
        add(*part);
    }
    drop_partial_vectors();
    settle_wrists();
    add_row_labels();
    const auto is_named = [&](Field field, std::string_view name) {
        const auto column = layout_.column_of(field);
        return column && bare_name(columns_[*column].name) == name;
    };
    layout_.is_ours =
        is_named(Field::px, "px") && is_named(Field::joint, "joint") && is_named(Field::side, "hand") &&
        std::ranges::any_of(columns_, [](const ColumnFacts& column) { return bare_name(column.name) == "times"; }) &&
        std::ranges::all_of(layout_.joint_names,
                            [](const JointName& name) { return parse_joint(name.value.text).has_value(); });
    return layout_;
}

} // namespace

std::vector<RowLayout> propose_layouts(const std::vector<ColumnFacts>& columns, const ImportOptions& options) {
    const std::vector<GroupReading> readings = read_groups(columns);
    const std::optional<RowLayout> by_rows = find_joint_column(columns, options);
    std::vector<const GroupReading*> leads;
    for (const GroupReading& reading : readings) {
        if (reading.has_positions() && !is_of_the_head(reading) && (reading.has_joints || by_rows)) {
            leads.push_back(&reading);
        }
    }
    const auto size = [](const GroupReading* lead) {
        return lead->has_joints ? std::min<std::size_t>(count_joints(*lead), 3) : 3;
    };
    std::ranges::stable_sort(leads, std::greater{}, size);
    leads.resize(std::min(leads.size(), most_proposals));
    std::vector<RowLayout> layouts;
    for (const GroupReading* lead : leads) {
        RowLayout layout = LayoutBuilder{columns, *lead, lead->has_joints ? RowLayout{} : *by_rows}.build(readings);
        if (layout.column_of(Field::px) && !std::ranges::contains(layouts, layout)) {
            layouts.push_back(std::move(layout));
        }
    }
    if (layouts.empty()) {
        layouts.push_back(by_rows.value_or(RowLayout{}));
        layouts.back().roles.resize(columns.size());
    }
    for (RowLayout& layout : layouts) {
        assign_time(layout, columns, options);
    }
    return layouts;
}

} // namespace handscope::logs
