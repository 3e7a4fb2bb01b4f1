#include "core/logs/column_groups.hpp"

#include "core/logs/joint_orders.hpp"

#include <array>
#include <ranges>

namespace handscope::logs {

namespace {

using Fields = std::vector<std::optional<Field>>;

/// A column of a group, with what its numbers stand for.
struct Member {
    std::size_t column = 0;
    /// For each number in its name, its rank among the group's.
    std::vector<std::size_t> ranks;
    std::size_t component = 0;
    std::optional<std::size_t> joint_number;
    std::optional<long> hand_number;
};

Fields fields_from(Field first, std::size_t count) {
    Fields fields;
    for (std::size_t index = 0; index < count; ++index) {
        fields.emplace_back(first + index);
    }
    return fields;
}

Fields joined(Fields first, const Fields& second, std::size_t size) {
    first.append_range(second);
    first.resize(size);
    return first;
}

/// Of a matrix with three or four numbers in each row, or in each column.
Fields matrix_fields(std::size_t size, bool is_by_rows) {
    const std::size_t run = size == 9 || (size == 12 && !is_by_rows) ? 3 : 4;
    Fields fields(size);
    for (std::size_t index = 0; index < size; ++index) {
        const auto [row, column] =
            is_by_rows ? std::pair{index / run, index % run} : std::pair{index % run, index / run};
        if (row < 3) {
            fields[index] = column < 3 ? Field::m00 + (3 * row + column) : Field::px + row;
        }
    }
    return fields;
}

/// A rotation's numbers have squares that add up to the same in every row, which tells them from a position's.
Fields most_like_a_rotation(const Fields& usual, const Fields& other, std::span<const double> mean_squares,
                            double sum) {
    const auto miss = [&](const Fields& fields) {
        double found = 0;
        for (std::size_t index = 0; index < fields.size(); ++index) {
            found += fields[index] && is_rotation(*fields[index]) ? mean_squares[index] : 0;
        }
        return std::abs(found - sum);
    };
    return miss(other) + 0.002 < miss(usual) ? other : usual;
}

std::optional<Field> scalar_field(Kind kind) {
    switch (kind) {
    case Kind::radius: return Field::radius;
    case Kind::flags: return Field::flags;
    case Kind::tracked: return Field::tracked;
    case Kind::valid: return Field::valid;
    case Kind::active: return Field::active;
    case Kind::lost: return Field::lost;
    case Kind::confidence: return Field::confidence;
    default: return std::nullopt;
    }
}

/// What each of a joint's values is. Empty if a thing of that kind cannot have that many.
Fields fields_for(Kind kind, std::span<const double> mean_squares) {
    const std::size_t size = mean_squares.size();
    const Fields position = fields_from(Field::px, 3);
    const Fields quaternion = fields_from(Field::qx, 4);
    if (const auto field = scalar_field(kind)) {
        return size == 1 ? Fields{field} : Fields{};
    }
    if (kind == Kind::velocity || kind == Kind::angular_velocity) {
        return size == 3 ? fields_from(kind == Kind::velocity ? Field::vx : Field::wx, 3) : Fields{};
    }
    if (size == 9) {
        return kind != Kind::position ? matrix_fields(size, true) : Fields{};
    }
    if (kind == Kind::rotation) {
        return size == 4 ? quaternion : Fields{};
    }
    switch (size) {
    case 3:
    case 4:
    case 6: return joined(position, {}, size);
    case 7:
    case 8:
        return most_like_a_rotation(joined(joined(position, quaternion, 7), {Field::radius}, size),
                                    joined(joined(quaternion, position, 7), {Field::radius}, size), mean_squares, 1);
    case 12: return most_like_a_rotation(matrix_fields(size, true), matrix_fields(size, false), mean_squares, 3);
    case 16: return matrix_fields(size, mean_squares[3] + mean_squares[7] + mean_squares[11] > 0);
    default: return {};
    }
}

/// A log may list its joints' names once, beside arrays of numbers.
std::vector<std::optional<Joint>> listed_joints(const std::vector<ColumnFacts>& columns) {
    std::vector<NameParts> names;
    JointSpelling spelling;
    for (const ColumnFacts& column : columns) {
        const NameParts& parts = column.parts;
        if (column.values.size() == 1 && column.numbers == 0 && !parts.spells_a_joint() && parts.numbers.size() == 1 &&
            parts.numbers[0] == std::ssize(names) &&
            (!names.empty() || parse_name(column.values[0].text).spells_a_joint())) {
            spelling.learn(names.emplace_back(parse_name(column.values[0].text)));
        }
    }
    std::vector<std::optional<Joint>> joints{
        std::from_range, names | std::views::transform([&](const NameParts& name) { return spelling.joint_of(name); })};
    joints.resize(std::ranges::count(joints, std::optional<Joint>{}) * 2 < std::ssize(joints) && joints.size() > 4
                      ? joints.size()
                      : 0);
    return joints;
}

class GroupReader {
public:
    GroupReader(const std::vector<ColumnFacts>& columns, std::vector<GroupReading>& readings)
        : columns_{columns}, readings_{readings}, listed_{listed_joints(columns)} {
        for (const ColumnFacts& column : columns) {
            spelling_.learn(column.parts);
        }
    }

    void read(const std::vector<std::size_t>& group, Kind kind);

private:
    bool is_joint_count(std::size_t count) const {
        return (count > 0 && count == listed_.size()) || !orders_of(count).empty();
    }
    void rank_numbers(const std::vector<std::size_t>& group);
    /// With the components in those places of the names' numbers, and in their letters.
    void read_with_components(std::vector<std::size_t> places);
    void read_as_one_run();
    void add_reading(const std::vector<Member>& members, std::size_t components, std::size_t joints);

    const std::vector<ColumnFacts>& columns_;
    std::vector<GroupReading>& readings_;
    std::vector<std::optional<Joint>> listed_;
    JointSpelling spelling_;

    const NameParts* name_ = nullptr;
    Kind kind_ = Kind::none;
    std::vector<Member> members_;
    std::vector<std::size_t> extents_;
};

void GroupReader::rank_numbers(const std::vector<std::size_t>& group) {
    members_.clear();
    extents_.clear();
    for (const std::size_t column : group) {
        members_.push_back({column});
    }
    for (std::size_t place = 0; place < name_->numbers.size(); ++place) {
        std::map<long, std::size_t> ranks;
        for (const std::size_t column : group) {
            ranks[columns_[column].parts.numbers[place]];
        }
        for (std::size_t next = 0; std::size_t& rank : std::views::values(ranks)) {
            rank = next++;
        }
        for (Member& member : members_) {
            member.ranks.push_back(ranks[columns_[member.column].parts.numbers[place]]);
        }
        extents_.push_back(ranks.size());
    }
}

void GroupReader::add_reading(const std::vector<Member>& members, std::size_t components, std::size_t joints) {
    std::vector<double> mean_squares(components);
    std::vector<double> counts(components);
    for (const Member& member : members) {
        mean_squares[member.component] += columns_[member.column].squares;
        counts[member.component] += static_cast<double>(columns_[member.column].nonzero);
    }
    for (double& sum : mean_squares) {
        sum /= std::max(std::ranges::max(counts), 1.0);
    }
    const Fields fields = fields_for(kind_, mean_squares);
    const bool is_listed = joints > 0 && joints == listed_.size();
    GroupReading reading{
        name_, {}, is_listed ? 0 : joints, joints > 0 || name_->spells_a_joint(), !name_->letter || components > 4};
    for (const Member& member : fields.empty() ? std::span<const Member>{} : members) {
        const std::size_t number = member.joint_number.value_or(joint_count);
        const auto joint = joints == 0            ? spelling_.joint_of(columns_[member.column].parts)
                           : is_listed            ? listed_[number]
                           : number < joint_count ? std::optional{all_joints[number]}
                                                  : std::nullopt;
        if (fields[member.component] && (joint || !reading.has_joints)) {
            reading.slots.push_back({member.column, member.hand_number, joint, *fields[member.component]});
        }
    }
    if (!reading.slots.empty()) {
        readings_.push_back(std::move(reading));
    }
}

void GroupReader::read_with_components(std::vector<std::size_t> places) {
    std::vector<Member> members = members_;
    std::size_t letters = 1;
    for (const Member& member : members) {
        letters = std::max(letters, columns_[member.column].parts.letter.value_or(0) + 1);
    }
    std::size_t components = letters;
    for (const std::size_t place : places) {
        components *= extents_[place];
    }
    std::optional<std::size_t> joint_place;
    std::size_t joints = 0;
    for (std::size_t place = 0; place < extents_.size() && !name_->spells_a_joint(); ++place) {
        const std::size_t extent = extents_[place];
        if (!std::ranges::contains(places, place) &&
            (is_joint_count(extent) || (extent % 2 == 0 && is_joint_count(extent / 2)))) {
            joint_place = place;
            joints = is_joint_count(extent) ? extent : extent / 2;
        }
    }
    // Of the other numbers, the first that varies tells the hands apart. More than a few are no hands.
    std::optional<std::size_t> hand_place;
    for (std::size_t place = 0; place < extents_.size(); ++place) {
        if (!std::ranges::contains(places, place) && place != joint_place) {
            if (extents_[place] > 4) {
                return;
            }
            hand_place = hand_place && (extents_[*hand_place] > 1 || extents_[place] == 1) ? hand_place : place;
        }
    }
    for (Member& member : members) {
        const NameParts& parts = columns_[member.column].parts;
        for (const std::size_t place : places) {
            member.component = member.component * extents_[place] + member.ranks[place];
        }
        member.component = member.component * letters + parts.letter.value_or(0);
        member.hand_number = hand_place.transform([&](std::size_t place) { return parts.numbers[place]; });
        if (joint_place) {
            member.joint_number = member.ranks[*joint_place] % joints;
            if (extents_[*joint_place] > joints) {
                member.hand_number = static_cast<long>(member.ranks[*joint_place] / joints);
            }
        }
    }
    if (components <= 16) {
        add_reading(members, components, joints);
    }
}

/// All of a frame's numbers in a row, perhaps after a time and before a label.
void GroupReader::read_as_one_run() {
    constexpr std::size_t most_extras = 3;
    const std::size_t length = extents_.back();
    for (const auto [extras, hands, components] : std::views::cartesian_product(
             std::views::iota(0UZ, most_extras + 1), std::array{1UZ, 2UZ}, std::array{3UZ, 7UZ, 4UZ, 8UZ, 16UZ, 9UZ})) {
        const std::size_t joints = (length - extras) / (hands * components);
        if (joints * hands * components + extras != length || !is_joint_count(joints)) {
            continue;
        }
        for (std::size_t before = extras + 1; before-- > 0;) {
            std::vector<Member> members;
            for (Member member : members_) {
                if (const std::size_t at = member.ranks.back() - before; at < length - extras) {
                    member.component = at % components;
                    member.joint_number = at / components % joints;
                    member.hand_number = hands == 2 ? std::optional{static_cast<long>(at / components / joints)}
                                         : extents_.size() > 1 ? std::optional{columns_[member.column].parts.numbers[0]}
                                                               : std::nullopt;
                    members.push_back(std::move(member));
                }
            }
            add_reading(members, components, joints);
        }
    }
}

void GroupReader::read(const std::vector<std::size_t>& group, Kind kind) {
    name_ = &columns_[group.front()].parts;
    kind_ = kind;
    rank_numbers(group);
    const std::size_t count = extents_.size();
    const auto is_side_of_matrix = [&](std::size_t back) {
        return count >= back && (extents_[count - back] == 3 || extents_[count - back] == 4);
    };
    const bool has_lettered_columns =
        name_->letter && is_side_of_matrix(1) && (kind == Kind::matrix || kind == Kind::pose);
    if (!has_lettered_columns && (name_->letter || scalar_field(kind))) {
        read_with_components({});
    } else if (!has_lettered_columns && is_side_of_matrix(1) && is_side_of_matrix(2)) {
        read_with_components({count - 2, count - 1});
    } else if (count > 0 && extents_.back() <= 16) {
        read_with_components({count - 1});
    } else if (is_side_of_matrix(2)) {
        read_with_components({count - 2});
    } else if (count > 0 && !name_->spells_a_joint()) {
        read_as_one_run();
    }
}

} // namespace

bool GroupReading::has_positions() const {
    return std::ranges::any_of(slots, is_position, &Slot::field);
}

std::vector<GroupReading> read_groups(const std::vector<ColumnFacts>& columns) {
    constexpr std::size_t most_numbers = 8;
    using Key = std::tuple<Kind, std::set<std::string>, std::size_t, std::array<bool, 7>>;
    std::map<Key, std::size_t> places;
    std::vector<std::pair<Kind, std::vector<std::size_t>>> groups;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const ColumnFacts& column = columns[index];
        const NameParts& name = column.parts;
        const Kind kind = name.kind == Kind::joint || name.kind == Kind::frame ? Kind::none : name.kind;
        const bool is_named = name.spells_a_joint();
        if (name.is_foreign || column.is_split || kind > Kind::confidence || (name.digit && !is_named) ||
            name.numbers.size() > most_numbers) {
            continue;
        }
        const Key key{kind,
                      name.family,
                      name.numbers.size(),
                      {name.letter.has_value(), is_named, column.is_part, name.is_local, name.is_world,
                       !is_named && name.is_head, !is_named && name.says_hand}};
        const auto [place, is_new] = places.try_emplace(key, groups.size());
        if (is_new) {
            groups.emplace_back(kind, std::vector<std::size_t>{});
        }
        groups[place->second].second.push_back(index);
    }
    std::vector<GroupReading> readings;
    GroupReader reader{columns, readings};
    for (const auto& [kind, group] : groups) {
        reader.read(group, kind);
    }
    return readings;
}

} // namespace handscope::logs
