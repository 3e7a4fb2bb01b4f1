#pragma once

#include "core/recording/reader.hpp"

#include <expected>

namespace handscope {

inline constexpr EnumArray<Unit, float> units_per_metre{{1, 100, 1000}};
inline constexpr EnumNames<Unit> unit_titles{{"metres", "centimetres", "millimetres"}};

/// The unit that makes a human hand of one that is `scale` times an average hand when it is read in `read_as`.
std::optional<Unit> unit_that_fits(float scale, Unit read_as);

/// Judges from a log's first hands whether its lengths can be metres.
class LengthUnitCheck {
public:
    /// Call it for each frame until is_settled().
    void add(const Frame& frame);
    void add(const Hand& hand);
    bool is_settled() const;
    /// The hands' size against an average one, if they had bones enough.
    std::optional<float> scale() const;
    /// Why the lengths so far are no metres, with the option to pass.
    std::optional<std::string> objection() const;

private:
    /// Against an average hand, for each hand that had bones enough.
    std::vector<float> scales_;
    /// For each other hand, how far apart its farthest two joints are.
    std::vector<float> spans_;
};

} // namespace handscope
