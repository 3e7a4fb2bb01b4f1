#include "app/timeline/lane.hpp"
#include "core/base/text.hpp"

#include <ranges>

namespace handscope::ui {

namespace {

/// The gravest finding within a few pixels of x, and which of its spans is there.
std::optional<std::pair<const HandFinding*, TimeSpan>> finding_at(const Context& context, const TimeAxis& axis,
                                                                  float x) {
    for (const HandFinding& finding : context.playhead().tracks().health().findings) {
        const auto span = std::ranges::lower_bound(finding.spans, axis.time_at(x - em(0.25F)), {}, &TimeSpan::end);
        if (span != finding.spans.end() && span->start <= axis.time_at(x + em(0.25F))) {
            return std::pair{&finding, *span};
        }
    }
    return std::nullopt;
}

class FindingsLane final : public Lane {
public:
    Band place(Band room) override { return band_from(room.top, 1); }
    std::string_view name() const override { return "findings"; }
    std::pair<std::string_view, glm::vec3> title() const override { return {"Findings", dim_text}; }

    bool draw(Context& context, const LaneArea& area, bool /*is_hovered*/) override {
        constexpr EnumArray<Severity, float> insets{{0, 0.17F, 0.34F}};
        const LaneClip clip{area};
        // The gravest are first in the list, and are drawn last and tallest.
        for (const HandFinding& finding : std::views::reverse(context.playhead().tracks().health().findings)) {
            const float inset = std::round(area.band.height() * insets[finding.severity()]);
            area.axis.fill(finding.spans, {area.band.top + inset, area.band.bottom - inset},
                           packed(severity_color(finding.severity())));
        }
        return false;
    }

    std::string explain(const Context& context, const LaneArea& area, glm::vec2 pointer) const override {
        const auto found = finding_at(context, area.axis, pointer.x);
        return found ? fmt::format("{} ({}): {}", fault_code_names[found->first->code], hand_name(found->first->side),
                                   printable(found->first->message))
                     : "No finding here.";
    }

    bool press(Context& context, const LaneArea& area, glm::vec2 pointer) override {
        const auto found = finding_at(context, area.axis, pointer.x);
        if (found) {
            context.ask(intent::ShowFinding{found->second, found->first->side, found->first->joints});
        }
        return found.has_value();
    }
};

} // namespace

std::unique_ptr<Lane> make_findings_lane() {
    return std::make_unique<FindingsLane>();
}

} // namespace handscope::ui
