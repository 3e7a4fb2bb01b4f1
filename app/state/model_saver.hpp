#pragma once

#include "app/inspection/checked_repair.hpp"
#include "app/state/rigging.hpp"
#include "app/state/services.hpp"

namespace handscope {

struct SavedRepair {
    std::filesystem::path source;
    std::filesystem::path path;
    /// Without the GLB itself.
    CheckedRepair checked;
};

/// Writes the chosen model's bone map, or a repaired copy of the model.
class ModelSaver {
public:
    ModelSaver(Services& services, const Rigging& rigging) : services_{services}, rigging_{rigging} {}

    void handle(const intent::SaveMap& save);
    void handle(const intent::SaveRepaired& save);

    const std::optional<SavedRepair>& saved_repair() const { return saved_repair_; }

private:
    Services& services_;
    const Rigging& rigging_;
    std::optional<SavedRepair> saved_repair_;
};

} // namespace handscope
