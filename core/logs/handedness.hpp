#pragma once

#include "core/logs/hand_sample.hpp"

namespace handscope::logs {

/// A mirrored right hand is a left hand, so a log's axes and its hands' sides can only be found together.
struct Handedness {
    Convention convention;
    /// Of the first hand, where the file names none. Empty if it cannot be told.
    std::optional<Side> first_side;
    /// What was inferred, and from what. Empty for what was not.
    std::string axes_note;
    std::string side_note;
    /// Whether it is mirrored, and could be from Unity as well as from Unreal.
    bool is_up_unknown = false;
    /// Whether the orientations follow the bones under no convention at all.
    bool has_useless_orientations = false;
};

/// The sample's hands must be in the log's own space.
Handedness infer_handedness(const HandSample& sample, const RowLayout& layout, const ImportOptions& options, Unit unit);

} // namespace handscope::logs
