#include "core/logs/log_plan.hpp"

#include "core/base/text.hpp"
#include "core/logs/handedness.hpp"
#include "core/logs/layout_choice.hpp"
#include "core/logs/row_labels.hpp"
#include "core/recording/conversion.hpp"

namespace handscope::logs {

namespace {

constexpr std::size_t frames_to_sample = 240;
constexpr std::size_t sample_stride = 4;
/// Only for a preview, until the user has said.
constexpr double guessed_rate_hz = 30;

void drop_anchors(RowLayout& layout) {
    for (std::optional<ColumnRole>& role : layout.roles) {
        role = role && role->owner != Owner::head && !role->joint && role->field <= Field::m22 ? std::nullopt : role;
    }
}

Placement plan_poses(LogPlan& plan, HandSample& sample, const ImportOptions& options) {
    RowLayout& layout = plan.layout;
    const auto is_chosen_rotation = [](const auto& chosen) {
        return chosen.second && is_rotation(chosen.second->field);
    };
    layout.is_rotation_order_unsaid =
        layout.is_rotation_order_unsaid && std::ranges::none_of(options.columns, is_chosen_rotation);
    const auto [placement, has_other_order] = infer_pose_reading(sample, layout);
    Details& details = plan.meaning.details;
    if (has_other_order) {
        take_other_order(layout);
    }
    if (layout.is_rotation_order_unsaid && sample.unrecorded().orientations != JointSet::all()) {
        note_derived(details, Derived::rotation_order,
                     layout.column_of(Field::m00)
                         ? "the matrices are read in the order in which their axes follow the bones"
                         : fmt::format("the quaternions are taken as {}, in which their axes follow the bones",
                                       has_other_order ? "w, x, y, z" : "x, y, z, w"));
    }
    if (placement.base != Placement::Base::none) {
        note_derived(details, Derived::space,
                     fmt::format("the joints are taken as relative to the {}, in {} axes",
                                 placement.base == Placement::Base::wrist ? "wrist" : "hand's own pose",
                                 placement.turns_positions ? "its own" : "the world's"));
    }
    return placement;
}

Unit plan_unit(LogPlan& plan, const HandSample& sample, const ImportOptions& options) {
    plan.meaning.checks_size = !options.unit && !options.takes_any_size;
    if (options.unit || plan.layout.is_ours) {
        return options.unit.value_or(Unit::m);
    }
    LengthUnitCheck check;
    for (const SampledHand& each : sample.all()) {
        check.add(each.hand);
    }
    const auto scale = check.scale();
    const auto unit = scale.and_then([](float size) { return unit_that_fits(size, Unit::m); });
    if (scale && (unit || !check.objection())) {
        note_derived(
            plan.meaning.details, Derived::unit,
            fmt::format("the lengths are taken for {}, by the size of the hand", unit_titles[unit.value_or(Unit::m)]));
    }
    return unit.value_or(Unit::m);
}

std::string name_joints(JointSet joints) {
    std::vector<std::string> names;
    for (const Joint joint : joints) {
        names.emplace_back(joint_names[joint]);
    }
    return fmt::to_string(fmt::join(names, ", "));
}

/// Where a log has flags, a joint that is never VALID is a fault, and not one to work out.
Unrecorded joints_without_columns(const RowLayout& layout) {
    JointSet named;
    for (const JointName& name : layout.joint_names) {
        named = name.joint ? named | JointSet{*name.joint} : named;
    }
    Unrecorded unrecorded{JointSet::all(), JointSet::all()};
    for (const std::optional<ColumnRole>& role : layout.roles) {
        if (role && role->owner != Owner::head && role->field <= Field::m22) {
            JointSet& lacking = is_position(role->field) ? unrecorded.positions : unrecorded.orientations;
            lacking = lacking & ~(role->joint ? JointSet{*role->joint} : named);
        }
    }
    return unrecorded;
}

void plan_completion(LogPlan& plan, Unrecorded unrecorded, bool drops_orientations) {
    Details& details = plan.meaning.details;
    unrecorded.orientations = drops_orientations ? JointSet::all() : unrecorded.orientations;
    details.unrecorded = unrecorded;
    details.derived[Derived::palm] = unrecorded.positions.has(Joint::palm);
    if (!can_be_completed(~unrecorded.positions)) {
        return;
    }
    if (const JointSet made = unrecorded.positions & (metacarpals | tips | JointSet{Joint::wrist}); !made.empty()) {
        note_derived(details, Derived::joints,
                     fmt::format("these joints are placed as on an average hand: {}", name_joints(made)));
    }
    if (const JointSet turned = unrecorded.orientations & ~unrecorded.positions; !turned.empty()) {
        note_derived(details, Derived::orientations,
                     fmt::format("{} worked out from the positions{}",
                                 unrecorded.orientations == JointSet::all()
                                     ? "all orientations are"
                                     : "the orientations of " + name_joints(turned) + " are",
                                 drops_orientations ? ", since the file's own are not known to follow the bones" : ""));
    }
}

void plan_hands(LogPlan& plan, HandSample& sample, const ImportOptions& options) {
    RowLayout& layout = plan.layout;
    Details& details = plan.meaning.details;
    const Placement placement = layout.is_ours ? Placement{} : plan_poses(plan, sample, options);
    const Unit unit = plan_unit(plan, sample, options);
    const Handedness found = infer_handedness(sample, layout, options, unit);
    plan.meaning.conversion = Conversion{found.convention, units_per_metre[unit]};
    for (const auto& [part, note] : {std::pair{Derived::axes, found.axes_note}, {Derived::hand, found.side_note}}) {
        if (!note.empty() && found.first_side) {
            note_derived(details, part, note);
        }
    }
    if (!found.first_side) {
        plan.questions.push_back(
            layout.has(Owner::second) || !sample.hands[Side::right].empty()
                ? Question{"it does not say which hand is which", "pass --hand left or --hand right for the first"}
                : Question{"it does not say which hand it is", "pass --hand left or --hand right"});
    }
    if (found.is_up_unknown) {
        plan.questions.push_back(
            {"its axes are left-handed, but nothing shows which is up", "pass --axes unity or --axes unreal"});
    }
    layout.first_side = found.first_side.value_or(Side::right);

    // Without the fingers' orientations, nothing shows what convention the wrist's is in.
    const Unrecorded unrecorded = layout.column_of(Field::flags) ? joints_without_columns(layout) : sample.unrecorded();
    const bool has_only_a_root = unrecorded.orientations.has_all(knuckles) &&
                                 unrecorded.orientations != JointSet::all() &&
                                 can_be_completed(~unrecorded.positions) && !options.axes && !layout.is_ours;
    const bool drops_orientations = found.has_useless_orientations || has_only_a_root;
    plan_completion(plan, unrecorded, drops_orientations);
    if (placement.base != Placement::Base::anchor && !layout.column_of(Field::joint)) {
        drop_anchors(layout);
    }
    if (placement.base != Placement::Base::none || drops_orientations) {
        plan.meaning.place = [placement, drops_orientations](StampedRows& rows) {
            for (const Side side : both_sides) {
                placement.apply(rows.frame.hands[side], rows.anchors[side]);
                for (JointSample& joint :
                     drops_orientations ? rows.frame.hands[side].joints.values : std::span<JointSample>{}) {
                    joint.flags.clear(Flag::orientation_valid);
                    joint.flags.clear(Flag::orientation_tracked);
                }
            }
        };
    }
}

void plan_stamps(LogPlan& plan, std::size_t column, const ImportOptions& options) {
    // Of 100 ns, since the year 1 in .NET and since 1601 in Windows.
    constexpr double ticks_per_second = 1e7;
    const ColumnFacts& facts = plan.columns[column];
    const bool is_in_ticks =
        !options.time_unit && !facts.parts.time_unit &&
        ((facts.last > 6.3e17 && facts.last < 6.5e17) || (facts.last > 1.28e17 && facts.last < 1.42e17));
    constexpr double day = 86'400;
    const double midnight = facts.dates > 0 && facts.last > 2 * day ? std::floor(facts.last / day) * day : 0;
    plan.stamps = {column, is_in_ticks ? facts.last : midnight, is_in_ticks ? 1 / ticks_per_second : 1};
    plan.meaning.log.time = {facts.dates > 0 || is_in_ticks ? TimeUnit::s : options.time_unit, facts.parts.time_unit};
    if (is_in_ticks) {
        note_derived(plan.meaning.details, Derived::time, "the times are taken for ticks of 100 ns, by their size");
    }
}

void plan_time(LogPlan& plan, const HandSample& sample, const ImportOptions& options) {
    const auto time = plan.layout.column_of(Field::time);
    if (time && !options.rate) {
        plan_stamps(plan, *time, options);
        return;
    }
    const auto rate = options.rate.or_else([&] { return stated_rate(plan.columns); });
    plan.stamps = {plan.layout.column_of(Field::frame), 0, 1 / rate.value_or(guessed_rate_hz)};
    plan.meaning.log.time.chosen = TimeUnit::s;
    if (rate) {
        note_derived(plan.meaning.details, Derived::time,
                     fmt::format("the times are counted from the frames, at {:g} Hz", *rate));
    } else if (sample.frames > 1) {
        plan.questions.insert(plan.questions.begin(), {"it has no times", "pass --rate HZ"});
    }
}

/// Reading each hand by itself is right in any case, but takes twice as long.
bool may_be_sorted_by_hand(const LogPlan& plan, const RowLayout& layout, const HandSample& sample) {
    RowDecoder decoder{plan.table->from_start(), layout, {}};
    if (!plan.stamps.column || !decoder.has_a_side_a_row() || sample.frames_with_both > 1) {
        return false;
    }
    const bool lacks_left = sample.hands[Side::left].empty();
    if (!lacks_left && !sample.hands[Side::right].empty()) {
        return true;
    }
    try {
        return !sample.is_whole_file && decoder.ends_with(lacks_left ? Side::left : Side::right);
    } catch (const Error&) {
        // Reading from the start will say what is wrong, and on which line.
        return true;
    }
}

} // namespace

LogPlan plan_log(std::unique_ptr<Table> table, const ImportOptions& options) {
    LogPlan plan{.table = std::move(table)};
    plan.meaning.log = {.name = plan.table->file_name(), .line_word = plan.table->line_word()};
    choose_layout(plan, options);
    if (!plan.has_positions()) {
        std::vector<std::string> names;
        names.reserve(plan.columns.size());
        for (const ColumnFacts& column : plan.columns) {
            names.push_back(printable(column.name.substr(0, 40)));
        }
        plan.questions = {{fmt::format("no joints' positions were found among its columns ({})",
                                       names.empty() ? "it has none" : first_few(names)),
                           "name them with --layout FILE"}};
        return plan;
    }
    const RowLayout as_sampled = plan.layout;
    HandSample sample = sample_hands(*plan.table, as_sampled, frames_to_sample, sample_stride);
    if (sample.empty()) {
        plan.meaning.conversion = conversion_for(options);
    } else {
        plan_hands(plan, sample, options);
    }
    plan_time(plan, sample, options);
    plan.is_sorted_by_hand = may_be_sorted_by_hand(plan, as_sampled, sample);

    Details& details = plan.meaning.details;
    plan.meaning.has_flags = plan.layout.column_of(Field::flags).has_value();
    details.derived[Derived::flags] = !plan.meaning.has_flags;
    details.derived[Derived::active] = !plan.layout.column_of(Field::active);
    details.derived[Derived::focused] = !plan.layout.column_of(Field::focused);
    note_conversion(details, options);
    return plan;
}

std::unique_ptr<FrameReader> read_by_plan(const LogPlan& plan) {
    if (plan.is_sorted_by_hand) {
        return std::make_unique<LogReader>(std::make_unique<RowsByHand>(*plan.table, plan.layout, plan.stamps),
                                           plan.meaning);
    }
    return std::make_unique<LogReader>(std::make_unique<RowDecoder>(plan.table->from_start(), plan.layout, plan.stamps),
                                       plan.meaning);
}

} // namespace handscope::logs
