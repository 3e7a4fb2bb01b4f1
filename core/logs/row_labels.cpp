#include "core/logs/row_labels.hpp"

#include "core/logs/joint_orders.hpp"
#include "core/recording/joint_spelling.hpp"

#include <algorithm>

namespace handscope::logs {

namespace {

RowLayout joints_by_name(const ColumnFacts& column) {
    RowLayout layout;
    std::vector<NameParts> names;
    JointSpelling spelling;
    for (const CellValue& value : column.values) {
        spelling.learn(names.emplace_back(parse_name(value.text)));
        layout.toolkit = layout.toolkit.or_else([&] { return toolkit_of(value.text); });
    }
    const bool has_wrist = std::ranges::contains(names, std::optional{Joint::wrist}, &NameParts::joint);
    for (std::size_t index = 0; const NameParts& name : names) {
        const bool is_wrist =
            !has_wrist && name.says_hand && !name.digit && !name.joint && !name.is_foreign && name.family.empty();
        layout.joint_names.push_back(
            {column.values[index++], is_wrist ? Joint::wrist : spelling.joint_of(name), name.side});
    }
    // Sides count only if every joint has one.
    if (std::ranges::any_of(layout.joint_names, [](const JointName& name) { return name.joint && !name.side; })) {
        std::ranges::for_each(layout.joint_names, [](JointName& name) { name.side.reset(); });
    }
    return layout;
}

RowLayout joints_by_number(const ColumnFacts& column) {
    RowLayout layout{.numbered = column.values.size()};
    for (const CellValue& value : column.values) {
        const auto rank = static_cast<std::size_t>(
            std::ranges::count_if(column.values, [&](const CellValue& other) { return other.number < value.number; }));
        layout.joint_names.push_back({value, rank < joint_count ? std::optional{all_joints[rank]} : std::nullopt});
    }
    return layout;
}

/// "Joint_3" is a number too.
ColumnFacts with_plain_numbers(ColumnFacts column) {
    for (CellValue& value : column.values) {
        const NameParts name = parse_name(value.text);
        value.number = name.numbers.size() == 1 ? static_cast<double>(name.numbers[0]) : value.number;
    }
    return column;
}

bool is_bare(const NameParts& name) {
    return !name.is_foreign && !name.spells_a_joint() && !name.letter;
}

/// A column that pandas, NumPy or JSON left with no name of its own.
bool is_unnamed(const ColumnFacts& column) {
    const NameParts& name = column.parts;
    return name.kind == Kind::none && !name.says_hand &&
           (!name.numbers.empty() || name.family.empty() || name.family.contains("unnamed"));
}

} // namespace

std::optional<RowLayout> find_joint_column(const std::vector<ColumnFacts>& columns, const ImportOptions& options) {
    std::optional<RowLayout> best;
    std::ptrdiff_t best_score = 0;
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const ColumnFacts& column = columns[index];
        const auto chosen = options.columns.find(column.name);
        const bool is_chosen =
            chosen != options.columns.end() && chosen->second && chosen->second->field == Field::joint;
        const bool is_so_named =
            column.parts.kind == Kind::joint && column.parts.numbers.empty() && is_bare(column.parts);
        if (column.values.empty() ||
            (!is_chosen && (chosen != options.columns.end() || (column.values.size() == 1 && !is_so_named)))) {
            continue;
        }
        RowLayout layout = joints_by_name(column);
        std::ptrdiff_t score =
            4 * std::ranges::count_if(layout.joint_names, [](const JointName& name) { return name.joint.has_value(); });
        // Joints' numbers go round and round, where a frame's only rise.
        const bool goes_round = column.falls > 0 || column.numbers == 0 || column.filled == column.values.size();
        if (score == 0 && (is_chosen || (goes_round && is_bare(column.parts) && column.parts.kind != Kind::frame &&
                                         !orders_of(column.values.size()).empty()))) {
            layout = joints_by_number(with_plain_numbers(column));
            score = is_so_named ? 3 : column.parts.says_id || column.parts.digit ? 2 : column.falls > 1 ? 1 : 0;
        }
        // A column of each joint's parent has fewer different names.
        if (score += is_chosen ? 1000 : 0; score > best_score) {
            layout.roles.resize(columns.size());
            layout.roles[index] = ColumnRole{.field = Field::joint};
            best = std::move(layout);
            best_score = score;
        }
    }
    return best;
}

std::optional<Field> side_field(const ColumnFacts& column, const std::set<std::string>& family) {
    const NameParts& name = column.parts;
    if (!is_bare(name) || column.values.empty()) {
        return std::nullopt;
    }
    if (name.says_is && name.side && name.kind == Kind::none && std::ranges::includes(family, name.family)) {
        return name.side == Side::left ? Field::is_left : Field::is_right;
    }
    const bool says_side = name.kind == Kind::side || (name.says_hand && name.family.size() <= 1);
    const auto sides =
        std::ranges::count_if(column.values, [](const CellValue& value) { return parse_side(value.text).has_value(); });
    const bool holds_sides =
        says_side ? sides > 0 : sides == std::ssize(column.values) && std::ranges::includes(family, name.family);
    return holds_sides && !name.side ? std::optional{Field::side} : std::nullopt;
}

bool numbers_hands(const ColumnFacts& column) {
    const NameParts& name = column.parts;
    const bool says_side = name.kind == Kind::side || (name.says_hand && name.kind == Kind::none);
    return says_side && is_bare(name) && name.family.empty() && name.numbers.empty() && !name.side &&
           column.numbers == column.filled && !column.values.empty() && column.values.size() <= 2;
}

void assign_time(RowLayout& layout, const std::vector<ColumnFacts>& columns, const ImportOptions& options) {
    const bool has_row_a_joint = layout.column_of(Field::joint).has_value();
    std::optional<std::size_t> time;
    std::optional<std::size_t> frame;
    const auto worth = [&](std::size_t index) {
        return std::pair{columns[index].parts.kind >= Kind::time, columns[index].rises};
    };
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const ColumnFacts& column = columns[index];
        const Kind kind = column.parts.kind;
        const bool changes = column.rises + column.falls > 0 || (layout.is_ours && kind == Kind::time);
        const bool only_rises = column.falls <= 1 && column.rises > 2 * column.falls;
        if (layout.roles[index] || !is_bare(column.parts) || column.is_split || column.is_part || !changes) {
            continue;
        }
        // A number on each of a frame's rows counts rows, and not frames.
        const bool counts_rows = (has_row_a_joint || layout.column_of(Field::side)) &&
                                 column.rises + 1 == column.numbers && kind != Kind::frame;
        const bool may_count = kind == Kind::frame || (kind == Kind::time && options.rate && column.counts_by_one()) ||
                               (is_unnamed(column) && only_rises && column.counts_by_one() && !counts_rows);
        const bool may_be_time = kind == Kind::time || column.dates > 0 ||
                                 (is_unnamed(column) && only_rises && !column.counts_by_one() &&
                                  2 * column.rises > column.numbers / (has_row_a_joint ? 60 : 2));
        if (may_count && !(has_row_a_joint && column.rises + 1 == column.numbers)) {
            frame = frame && worth(*frame) >= worth(index) ? frame : index;
        } else if (may_be_time) {
            time = time && worth(*time) >= worth(index) ? time : index;
        }
    }
    if (time) {
        layout.roles[*time] = ColumnRole{.field = Field::time};
    }
    if (frame) {
        layout.roles[*frame] = ColumnRole{.field = Field::frame};
    }
}

std::optional<double> stated_rate(const std::vector<ColumnFacts>& columns) {
    const auto found = std::ranges::find_if(columns, [](const ColumnFacts& column) {
        return column.parts.kind == Kind::rate && is_bare(column.parts) && column.rises + column.falls == 0 &&
               column.last >= slowest_rate_hz && column.last <= fastest_rate_hz;
    });
    return found != columns.end() ? std::optional{found->last} : std::nullopt;
}

} // namespace handscope::logs
