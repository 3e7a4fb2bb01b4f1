#pragma once

#include "core/hand/joint.hpp"

namespace handscope {

/// What a bone's name suggests. Names lie, so this is evidence and never the answer.
struct NameHints {
    std::optional<Digit> digit;
    std::optional<Side> side;
    bool wrist = false;
    bool palm = false;
    /// "tip", "end", "nub" and the like.
    bool end = false;
    /// Names the last phalanx.
    bool distal = false;
    /// Toes, hair and other things that branch as fingers do.
    bool other_body_part = false;
};

NameHints read_name(std::string_view name);

} // namespace handscope
