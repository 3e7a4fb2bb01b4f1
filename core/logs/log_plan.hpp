#pragma once

#include "core/logs/placement.hpp"
#include "core/logs/row_decoder.hpp"

namespace handscope::logs {

/// A choice that only the user can make.
struct Question {
    /// Such as "it has no times".
    std::string problem;
    /// Such as "pass --rate HZ".
    std::string option;
};

/// All that was found out about a log before it is read. Where there are questions, it holds guesses in their place.
struct LogPlan {
    /// Past the rows that were surveyed.
    std::unique_ptr<Table> table;
    std::vector<ColumnFacts> columns;
    RowLayout layout;
    StampRule stamps;
    bool is_sorted_by_hand = false;
    LogMeaning meaning;
    std::vector<Question> questions;

    bool has_positions() const { return layout.column_of(Field::px).has_value(); }
};

/// Throws an Error for a file that is no table.
LogPlan plan_log(std::unique_ptr<Table> table, const ImportOptions& options);

/// Whatever the plan's questions.
std::unique_ptr<FrameReader> read_by_plan(const LogPlan& plan);

} // namespace handscope::logs
