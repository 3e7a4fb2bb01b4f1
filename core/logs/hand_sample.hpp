#pragma once

#include "core/logs/row_layout.hpp"

#include <ranges>

namespace handscope::logs {

/// A hand with its values as the file has them.
struct SampledHand {
    Hand hand;
    Location anchor;
};

/// A log's first hands, by which its layout and its conventions are judged.
struct HandSample {
    /// Hands whose side the file does not give stand under the layout's `first_side` and the other.
    PerSide<std::vector<SampledHand>> hands;
    std::size_t frames = 0;
    std::size_t frames_with_both = 0;
    bool is_whole_file = false;

    bool empty() const { return hands[Side::left].empty() && hands[Side::right].empty(); }
    auto all() const { return std::views::join(hands.values); }
    auto all() { return std::views::join(hands.values); }
    /// Those that no hand of the sample has.
    Unrecorded unrecorded() const;
};

/// Reads from the table's start until that many frames had a hand. It keeps every `stride`th hand.
HandSample sample_hands(const Table& table, const RowLayout& layout, std::size_t frames, std::size_t stride);

/// How far the hands' proportions are from a hand's, at any size: about 0.1 for real ones, and over 0.3 for joints in
/// a wrong order. Empty if they have too few joints to tell.
struct Misfit {
    float as_it_stands = 0;
    float with_wrist_at_zero = 0;

    float least() const { return std::min(as_it_stands, with_wrist_at_zero); }
};
std::optional<Misfit> measure_misfit(const HandSample& sample, std::optional<JointOrder> order = {});

} // namespace handscope::logs
