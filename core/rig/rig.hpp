#pragma once

#include "core/rig/hand_fit.hpp"

#include <memory>

namespace handscope {

/// A model with its hands mapped and fitted. Immutable, so threads can share one.
struct Rig {
    std::shared_ptr<const Model> model;
    PerSide<std::optional<HandFit>> hands;
    /// The mean relative_size() of its hands, and the scale that gives them a human size in metres.
    float size = 1;
    float scale = 1;
    /// The scale that takes the whole model to metres. It differs for a body with small or large hands.
    float unit = 1;
    /// Whether an arm or a body carries the hands.
    bool is_body = false;

    /// Whether a hand is only a part of the model, and is therefore shown cut off at the forearm.
    bool holds_more_than_a_hand() const { return is_body || (hands[Side::left] && hands[Side::right]); }
    BoneMaps maps() const;
};

/// A side whose map is empty gets no hand.
Rig make_rig(std::shared_ptr<const Model> model, const BoneMaps& maps);

/// The rig with its hands at the size that they have once the whole model is in metres.
Rig in_own_proportions(Rig rig);

} // namespace handscope
