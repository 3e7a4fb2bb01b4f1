#include "app/timeline/strip_drawing.hpp"

namespace handscope::ui {

void draw_strip(const Strips& strips, StripId strip, const TimeAxis& axis, Band band) {
    constexpr EnumArray<Grade, glm::vec3> colors{
        {palette::tracked * 0.62F, palette::stale * 0.6F, palette::estimated, palette::invalid}};
    // The grades differ in shape too: an estimate fills the lower half, and an absent hand is a thin line.
    const float middle = std::round((band.top + band.bottom) / 2);
    const EnumArray<Grade, Band> shapes{{band, {middle - 1, middle + 1}, {middle - 1, band.bottom}, band}};
    const Time reach = strips.reach().value_or(Time{});
    for (const Grade grade : all_grades) {
        const Band part = band.height() < 6 ? band : shapes[grade];
        if (part.top != band.top) {
            axis.fill(strips.spans(strip, grade), band, packed(plot_color), reach);
        }
        axis.fill(strips.spans(strip, grade), part, packed(colors[grade]), reach);
    }
}

std::string_view describe_grade(const Strips& strips, StripId strip, Time time) {
    constexpr EnumNames<Grade> words{
        {"VALID and TRACKED", "inactive", "VALID but not TRACKED", "not VALID, or its flags contradict the hand"}};
    const auto grade = strips.grade_at(strip, time);
    return grade ? words[*grade] : "no frame";
}

} // namespace handscope::ui
