#include "app/ui/time_axis.hpp"

#include "app/ui/widget_map.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace handscope::ui {

float TimeAxis::x_of(Time time) const {
    return left + (right - left) * static_cast<float>(std::clamp((to_seconds(time) - start) / length, -10.0, 11.0));
}

Time TimeAxis::time_at(float x) const {
    return from_seconds(std::clamp(start + length * (x - left) / (right - left), -longest_time_s, longest_time_s));
}

void TimeAxis::fill(std::span<const TimeSpan> spans, Band band, ImU32 color, Time until) const {
    for (float done = left; done < right;) {
        const auto next = std::ranges::lower_bound(spans, time_at(done), {}, &TimeSpan::end);
        if (next == spans.end() || x_of(next->start) >= right) {
            return;
        }
        const float from = std::max(std::floor(x_of(next->start)), done);
        done = std::min(std::max(std::round(x_of(std::min(next->end, until))), from + 1), right);
        ImGui::GetWindowDrawList()->AddRectFilled({from, band.top}, {done, band.bottom}, color);
        spans = {std::next(next), spans.end()};
    }
}

void TimeAxis::draw_ruler(Band band, float bottom) const {
    const double steps = std::max((right - left) / em(5.5F), 1.0F);
    constexpr std::array clock_steps{15.0, 30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0};
    const auto by_the_clock = std::ranges::lower_bound(clock_steps, length / steps);
    const double step = length / steps <= 10                ? round_step(length, steps)
                        : by_the_clock != clock_steps.end() ? *by_the_clock
                                                            : 3600 * round_step(length / 3600, steps);
    const int decimals = std::clamp(static_cast<int>(std::ceil(-std::log10(step) - 1e-9)), 0, 4);
    for (auto index = static_cast<std::int64_t>(std::ceil(std::max(start, 0.0) / step));
         static_cast<double>(index) * step <= std::min(start + length, longest_time_s); ++index) {
        const Time time = from_seconds(static_cast<double>(index) * step);
        const float x = std::floor(x_of(time));
        const std::string label = format_time(time, decimals);
        ImGui::GetWindowDrawList()->AddRectFilled({x, band.top + em(0.2F)}, {x + 1, bottom},
                                                  packed(palette::plain, 0.1F));
        if (x + em(0.25F) + ImGui::CalcTextSize(label.c_str()).x < right) {
            draw_text({x + em(0.25F), band.top}, label, dim_text);
        }
    }
}

double round_step(double range, double steps) {
    const double power = std::pow(10, std::floor(std::log10(range / steps)));
    const double digit = range / steps / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

std::string format_time(Time time, int decimals) {
    const double unit = std::pow(10, decimals);
    const double seconds = std::round(to_seconds(time) * unit) / unit;
    if (seconds < 60) {
        return fmt::format("{:.{}f} s", seconds, decimals);
    }
    const auto minutes = static_cast<std::int64_t>(seconds / 60);
    const std::string rest =
        fmt::format("{:0{}.{}f}", std::fmod(seconds, 60), decimals > 0 ? decimals + 3 : 2, decimals);
    return minutes < 60 ? fmt::format("{}:{}", minutes, rest)
                        : fmt::format("{}:{:02}:{}", minutes / 60, minutes % 60, rest);
}

void draw_text(glm::vec2 corner, std::string_view line, const glm::vec3& color) {
    ImGui::GetWindowDrawList()->AddText(to_imgui(glm::round(corner)), packed(color), std::to_address(line.begin()),
                                        std::to_address(line.end()));
    note_area("text", corner, corner + em(1), line);
}

} // namespace handscope::ui
