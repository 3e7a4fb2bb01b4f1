#include "core/logs/preview.hpp"

#include "core/logs/log_plan.hpp"

#include <algorithm>

namespace handscope {

namespace {

constexpr std::size_t frames_to_preview = 600;

void read_first_frames(const logs::LogPlan& plan, LogPreview& preview) {
    const auto reader = logs::read_by_plan(plan);
    while (const Frame* frame = preview.frames.size() < frames_to_preview ? reader->next() : nullptr) {
        if (!preview.frames.empty() || std::ranges::any_of(frame->hands, &Hand::active)) {
            preview.frames.push_back(*frame);
        }
    }
    preview.statements = derived_statements(reader->details());
}

/// A message without its file's name, and without the option that it ends on.
std::string bare_problem(std::string_view message, std::string_view file_name) {
    message.remove_prefix(message.starts_with(file_name) ? std::min(file_name.size() + 2, message.size()) : 0);
    return std::string{message.substr(0, message.find("; pass --"))};
}

} // namespace

LogPreview preview_log(const std::filesystem::path& path, const ImportOptions& options) {
    const logs::LogPlan plan = logs::plan_log(logs::open_table(path), options);
    LogPreview preview;
    for (std::size_t index = 0; index < plan.columns.size(); ++index) {
        if (const logs::ColumnFacts& column = plan.columns[index]; !column.is_split) {
            preview.columns.push_back({column.name, column.example, plan.layout.roles[index]});
        }
    }
    std::ranges::transform(plan.questions, std::back_inserter(preview.problems), &logs::Question::problem);
    try {
        if (plan.has_positions()) {
            read_first_frames(plan, preview);
        }
    } catch (const Error& error) {
        preview.problems.push_back(bare_problem(error.what(), plan.table->file_name()));
    }
    return preview;
}

ImportOptions reassign(ImportOptions options, const LogPreview& preview, std::size_t column,
                       const std::optional<ColumnRole>& role, bool moves_joint) {
    const std::vector<LogPreview::Column>& columns = preview.columns;
    const std::optional<ColumnRole> before = columns[column].role;
    const auto give = [&](std::size_t index, const std::optional<ColumnRole>& wanted) {
        if (const auto holder = std::ranges::find(columns, wanted, &LogPreview::Column::role);
            wanted && holder != columns.end()) {
            options.columns[holder->name] = columns[index].role;
        }
        options.columns[columns[index].name] = wanted;
    };
    give(column, role);
    if (moves_joint && before && role && before->field == role->field && role->field < Field::side) {
        for (std::size_t index = 0; index < columns.size(); ++index) {
            if (const auto& other = columns[index].role;
                other && other->owner == before->owner && other->joint == before->joint && other->field < Field::side) {
                give(index, ColumnRole{role->owner, role->joint, other->field});
            }
        }
    }
    // The rest of a vector nearly always stands next to its first number.
    const std::size_t rest = !role || before ? 0 : role->field == Field::px ? 2 : role->field == Field::qx ? 3 : 0;
    for (std::size_t later = 1; later <= rest && column + later < columns.size() && !columns[column + later].role;
         ++later) {
        give(column + later, ColumnRole{role->owner, role->joint, role->field + later});
    }
    return options;
}

} // namespace handscope
