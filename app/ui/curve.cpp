#include "app/ui/curve.hpp"

#include "core/pinch/samples.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace handscope::ui {

void ValueAxis::draw(const TimeAxis& time, std::string_view unit) const {
    const double step = round_step(most - least, std::max(band.height() / em(1.6F), 2.5F));
    float free_below = band.bottom;
    for (int index = 0; index < 50; ++index) {
        const double value = (std::ceil(least / step) + index) * step;
        if (value > most) {
            return;
        }
        const float y = std::floor(y_of(value));
        const std::string label =
            fmt::format("{:.5g}{}{}", std::abs(value) < step / 2 ? 0.0 : value, unit.empty() ? "" : " ", unit);
        ImGui::GetWindowDrawList()->AddRectFilled({time.left, y}, {time.right, y + 1}, packed(palette::plain, 0.07F));
        const float top = std::max(std::min(y - em(0.5F), band.bottom - em(1)), band.top);
        if (top + em(0.95F) <= free_below) {
            draw_text({time.left - ImGui::CalcTextSize(label.c_str()).x - em(0.4F), top}, label, dim_text);
            free_below = top;
        }
    }
}

template <class Values>
void Curve::update(const TimeAxis& axis, std::span<const Time> times, const Values& values, std::int64_t revision) {
    if (axis == axis_ && revision == revision_ && &values == source_) {
        return;
    }
    axis_ = axis;
    revision_ = revision;
    source_ = &values;
    columns_.clear();
    least_ = INFINITY;
    most_ = -INFINITY;
    // One sample beyond each edge, so that the line runs up to it.
    const auto index_of = [&](float x) {
        return static_cast<std::size_t>(std::ranges::lower_bound(times, axis.time_at(x)) - times.begin());
    };
    std::size_t at = std::max<std::size_t>(index_of(axis.left), 1) - 1;
    const std::size_t end = values.empty() ? 0 : std::min(index_of(axis.right) + 1, times.size());
    const auto is_drawable = [](double value) { return std::abs(value) < 1e30F; };
    for (bool joins = false; at < end;) {
        const float x = axis.x_of(times[at]);
        const std::size_t column_end = std::clamp(index_of(std::floor(x) + 1), at + 1, end);
        joins = joins && times[at] - times[at - 1] < std::chrono::milliseconds{250};
        for (; at < column_end && !is_drawable(values[at]); ++at) {
            joins = false;
        }
        if (at == column_end) {
            continue;
        }
        const auto first = static_cast<float>(values[at]);
        Column column{x, first, first, first, first, joins};
        for (; at < column_end; ++at) {
            joins = is_drawable(values[at]);
            if (joins) {
                column.last = static_cast<float>(values[at]);
            }
            column.least = std::min(column.least, column.last);
            column.most = std::max(column.most, column.last);
        }
        least_ = std::min(least_, column.least);
        most_ = std::max(most_, column.most);
        columns_.push_back(column);
    }
}

template void Curve::update(const TimeAxis&, std::span<const Time>, const std::vector<float>&, std::int64_t);
template void Curve::update(const TimeAxis&, std::span<const Time>, const DistanceColumn&, std::int64_t);

void Curve::draw(const ValueAxis& axis, const glm::vec3& color, float alpha, float weight) const {
    // Where many swings share a pixel the line becomes an area, which must not hide what lies behind it.
    const ImU32 line = packed(color, alpha);
    const ImU32 area = packed(color, alpha * 0.45F);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    for (std::size_t index = 0; index < columns_.size(); ++index) {
        const Column& column = columns_[index];
        if (column.joins_previous) {
            const Column& previous = columns_[index - 1];
            canvas.AddLine({previous.x, axis.y_of(previous.last)}, {column.x, axis.y_of(column.first)}, line, weight);
        }
        const float top = axis.y_of(column.most);
        const float bottom = axis.y_of(column.least);
        if (bottom - top > axis.band.height() / 4 && index > 0 &&
            columns_[index - 1].most - columns_[index - 1].least > (column.most - column.least) / 2) {
            canvas.AddRectFilled({std::floor(column.x), top}, {std::floor(column.x) + 1, bottom}, area);
        } else if (!column.joins_previous || top != bottom) {
            canvas.AddRectFilled({column.x, top - weight / 2}, {column.x + weight, bottom + weight / 2}, line);
        }
    }
}

} // namespace handscope::ui
