#include "app/headset/stroke_text.hpp"

namespace handscope {

namespace {

/// A line through points written as x (0 to 4) and y (0 to 8). A space lifts the pen.
std::string_view outline_of(char character) {
    constexpr std::array<std::string_view, 10> digits{
        "100107183847413010",          "162820 1030", "0718384745010040",
        "07183847453424 344341301001", "30380242",    "480805354441301001",
        "38180701103041433404",        "084810",      "14050718384745341403011030414334",
        "10304147381807051444"};
    switch (character) {
    case '.': return "2020";
    case '-': return "1434";
    case 'm': return "0005 04152420 24354440";
    default: return character >= '0' && character <= '9' ? digits[character - '0'] : "";
    }
}

} // namespace

void add_stroke_text(Stage& stage, std::string_view text, const Pose& pose, float height, const glm::vec3& srgb) {
    constexpr glm::vec3 backing{0.08F, 0.09F, 0.11F};
    constexpr float advance = 6.2F;
    const float unit = height / 8;
    float left = -advance * static_cast<float>(text.size()) / 2;
    const float behind = -height - unit;
    stage.add_rod(pose * glm::vec3{left * unit + height / 3, height / 2, behind},
                  pose * glm::vec3{-left * unit - height / 2, height / 2, behind}, height, backing);
    for (const char character : text) {
        const std::string_view outline = outline_of(character);
        const auto point = [&](std::size_t at) {
            return pose * (glm::vec3{left + static_cast<float>(outline[at] - '0'), outline[at + 1] - '0', 0} * unit);
        };
        for (std::size_t at = 0; at + 3 < outline.size();) {
            if (outline[at + 2] == ' ') {
                at += 3;
            } else {
                stage.add_rod(point(at), point(at + 2), 0.55F * unit, srgb);
                at += 2;
            }
        }
        left += advance;
    }
}

} // namespace handscope
