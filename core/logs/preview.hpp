#pragma once

#include "core/recording/recording.hpp"

namespace handscope {

/// How a log would be read with some options.
struct LogPreview {
    struct Column {
        std::string name;
        std::string example;
        std::optional<ColumnRole> role;
    };

    /// Without those whose vectors are split into others.
    std::vector<Column> columns;
    /// What is inferred or derived.
    std::vector<std::string> statements;
    /// What keeps it from being read. The frames are then a guess, or missing.
    std::vector<std::string> problems;
    /// A few seconds, from the first hand on.
    Chunk frames;
};

/// Throws an Error only for a file that is no table.
LogPreview preview_log(const std::filesystem::path& path, const ImportOptions& options);

/// The options with that column in another role. With `moves_joint`, all columns of its joint go to the role's hand
/// and joint. Columns that had those roles get the ones that were freed.
ImportOptions reassign(ImportOptions options, const LogPreview& preview, std::size_t column,
                       const std::optional<ColumnRole>& role, bool moves_joint);

} // namespace handscope
