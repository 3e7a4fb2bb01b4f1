#include "core/logs/layout_choice.hpp"

#include "core/base/text.hpp"
#include "core/logs/joint_orders.hpp"

namespace handscope::logs {

namespace {

constexpr std::size_t first_rows = 128;
constexpr std::size_t frames_to_compare = 24;
constexpr float largest_misfit_by_number = 0.27F;
/// Named joints are believed unless they are nothing like a hand, since a faulty hand is what users come to see.
constexpr float largest_misfit_by_name = 0.5F;
constexpr float clear_lead = 0.02F;
/// In place of the misfit of a layout with too few joints to measure.
constexpr float unmeasured = 1;

/// Whether the rows so far show all the columns that the hands have, with enough values in them.
bool has_seen_enough(const RowLayout& layout, const std::vector<ColumnFacts>& columns, const Table& table) {
    std::size_t values = 0;
    std::set<Owner> owners;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (const auto& role = layout.roles[column];
            role && role->field == Field::px && role->owner != Owner::head && columns[column].nonzero > 0) {
            values = std::max(values, columns[column].nonzero);
            owners.insert(role->owner);
        }
    }
    const bool is_joint_a_row = layout.column_of(Field::joint).has_value();
    const auto is_silent = [](const ColumnFacts& column) {
        return column.nonzero == 0 && column.filled == column.numbers && !column.is_split && !column.is_part;
    };
    const bool may_lack_a_hand = owners.size() < 2 && !is_joint_a_row &&
                                 (layout.has_a_name_for_its_hand || std::ranges::any_of(columns, is_silent));
    return values >= (is_joint_a_row ? 1000U : 24U) && !(table.may_gain_columns() && may_lack_a_hand);
}

std::vector<RowLayout> survey(LogPlan& plan, const ImportOptions& options) {
    ColumnSurvey survey{*plan.table};
    for (;;) {
        const bool has_more = survey.read(std::max(first_rows, 3 * survey.rows()));
        std::vector<RowLayout> layouts = propose_layouts(survey.columns(), options);
        // With columns that cannot change, more rows cannot make hands of them.
        const bool is_hopeless = !layouts.front().column_of(Field::px) && survey.rows() > 100 * first_rows &&
                                 !plan.table->may_gain_columns() &&
                                 std::ranges::none_of(survey.columns(), [](const ColumnFacts& column) {
                                     return column.parts.spells_a_joint();
                                 });
        if (!has_more || is_hopeless || has_seen_enough(layouts.front(), survey.columns(), *plan.table)) {
            if (survey.rows() == 0) {
                plan.table->reject(plan.table->position().has_cut_row
                                       ? "the file is cut off before its first frame is whole"
                                       : "there are no rows of values");
            }
            plan.columns = survey.columns();
            return layouts;
        }
    }
}

struct Candidate {
    const RowLayout* layout = nullptr;
    std::optional<JointOrder> order;
    float misfit = unmeasured;

    /// Of two sets of positions, the one in the world is wanted.
    float cost() const { return misfit + (layout->is_local ? 0.1F : layout->is_world ? 0 : 0.05F); }
};

std::vector<Candidate> measure(const std::vector<RowLayout>& layouts, const Table& table,
                               const ImportOptions& options) {
    std::vector<Candidate> candidates;
    for (const RowLayout& layout : layouts) {
        HandSample sample;
        try {
            sample = layout.column_of(Field::px) ? sample_hands(table, layout, frames_to_compare, 1) : HandSample{};
        } catch (const Error&) {
            // Among several, a layout that does not fit the cells is only not the one.
            if (layouts.size() == 1) {
                throw;
            }
        }
        const auto add = [&](std::optional<JointOrder> order) {
            candidates.push_back(
                {&layout, order, measure_misfit(sample, order).transform(&Misfit::least).value_or(unmeasured)});
        };
        const std::vector<JointOrder> orders =
            options.joint_order ? std::vector{*options.joint_order} : orders_of(layout.numbered);
        if (layout.numbered == 0 || orders.empty()) {
            add(std::nullopt);
        } else {
            std::ranges::for_each(orders, add);
        }
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::cost);
    return candidates;
}

void judge(std::span<const Candidate> candidates, LogPlan& plan, const ImportOptions& options) {
    const Candidate& best = candidates.front();
    const bool is_measured = best.misfit != unmeasured;
    if (best.order && !options.joint_order && is_measured) {
        const auto rival = std::ranges::find_if(candidates.subspan(1),
                                                [&](const Candidate& each) { return each.layout == best.layout; });
        if (best.misfit > largest_misfit_by_number) {
            plan.questions.push_back({fmt::format("its {} numbered joints make a hand in no order that Handscope knows",
                                                  best.layout->numbered),
                                      "name its columns with --layout FILE"});
        } else if (rival != candidates.end() && rival->misfit < best.misfit + clear_lead) {
            plan.questions.push_back({fmt::format("its numbered joints could be {} or {}",
                                                  joint_order_titles[*best.order], joint_order_titles[*rival->order]),
                                      "choose their joint_order with --layout FILE"});
        }
        note_derived(plan.meaning.details, Derived::joint_order,
                     fmt::format("the numbered joints are taken for {}, the order that makes a hand",
                                 joint_order_titles[*best.order]));
    } else if (is_measured && best.misfit > largest_misfit_by_name && !best.layout->is_ours && !best.order) {
        plan.questions.push_back(
            {"its joints make no hand, as they stand or from the wrist; they may be relative to their parents",
             "log them in the world, or name other columns with --layout FILE"});
    }
}

void apply_choices(LogPlan& plan, const ImportOptions& options) {
    bool has_any = options.columns.empty();
    for (std::size_t column = 0; column < plan.columns.size(); ++column) {
        if (const auto chosen = options.columns.find(plan.columns[column].name); chosen != options.columns.end()) {
            plan.layout.assign(column, chosen->second);
            has_any = true;
        }
    }
    if (!has_any) {
        fail("{}: it has none of the layout's columns, such as '{}'", plan.table->file_name(),
             printable(options.columns.begin()->first));
    }
}

} // namespace

void choose_layout(LogPlan& plan, const ImportOptions& options) {
    const std::vector<RowLayout> layouts = survey(plan, options);
    const std::vector<Candidate> candidates = measure(layouts, *plan.table, options);
    plan.layout = *candidates.front().layout;
    judge(candidates, plan, options);
    if (const auto order = candidates.front().order) {
        plan.layout.take_order(*order);
    }
    apply_choices(plan, options);
    // The user's own roles answer any doubt about them.
    if (!options.columns.empty()) {
        plan.questions.clear();
    }
}

} // namespace handscope::logs
