#pragma once

#include "app/inspection/loaded_model.hpp"
#include "core/repair/repair.hpp"

namespace handscope {

/// A repair, with the diagnosis of the file that it gives and not of what it meant to do.
struct CheckedRepair {
    Repair repair;
    LoadedModel result;

    /// One sentence on whether the engine can drive it.
    std::string_view verdict() const;
};

/// Throws an Error unless a repaired model can have that name.
void check_repair_name(const std::filesystem::path& output);

/// Writes nothing. Throws an Error if `output` is one of the model's own files.
CheckedRepair repair_and_check(const LoadedModel& source, std::optional<Side> extract,
                               const std::filesystem::path& output);

} // namespace handscope
