#pragma once

#include "core/base/files.hpp"
#include "core/hand/joint.hpp"

#include <memory>

namespace handscope {

enum class WorkKind : std::uint8_t { annotations, bone_map };

/// Work that the user has not saved, in a file of ours. A note beside that file has it offered at the next start.
struct KeptWork {
    WorkKind kind = WorkKind::annotations;
    /// Of the recording or the model that was worked on.
    std::string title;
    /// For a bone map: the model, which is empty for our own hand on `side`, and the folders that it was allowed.
    std::filesystem::path model;
    Side side = Side::right;
    std::vector<std::filesystem::path> assets;
    /// A .hands recording or a bone map. Empty until it is written.
    std::filesystem::path file;

    /// Such as "markers and labels on take.csv".
    std::string description() const;
};

/// While the result lives, no other window offers the work.
std::unique_ptr<AtomicFile> write_note(const KeptWork& work);
/// Leaves the file as an ordinary one of the user's.
void remove_note(const KeptWork& work);
void discard(const KeptWork& work);

/// What windows that have ended left in these folders, the latest first.
std::vector<KeptWork> find_kept_work(std::span<const std::filesystem::path> folders);

} // namespace handscope
