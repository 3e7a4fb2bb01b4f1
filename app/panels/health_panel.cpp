#include "app/panels/panel.hpp"
#include "app/ui/time_axis.hpp"
#include "core/base/text.hpp"

namespace handscope::ui {

namespace {

constexpr ImGuiTableFlags table_flags =
    ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_PadOuterX;

void draw_headers(int columns, int first_right_aligned) {
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (int column = 0; column < columns; ++column) {
        table_cell(ImGui::TableGetColumnName(column), column >= first_right_aligned, dim_text);
    }
}

void draw_summary(const Playhead& playhead) {
    const HealthReport& report = playhead.tracks().health();
    constexpr EnumNames<Severity> plurals{{"errors", "warnings", "notes"}};
    for (const Severity severity : enumerators<Severity>()) {
        const auto count = std::ranges::count(report.findings, severity, &HandFinding::severity);
        badge(fmt::format("{} {}", count, plurals[severity].substr(0, plurals[severity].size() - (count == 1 ? 1 : 0))),
              count > 0 ? severity_color(severity) : dim_text);
        ImGui::SameLine(0, em(0.3F));
    }
    const auto progress = playhead.tracks().progress();
    caption(progress ? fmt::format("so far: {:.0f}% read", 100 * *progress)
                     : fmt::format("in {} at {:.0f} Hz", format_time(report.statistics.duration, 1),
                                   report.statistics.rate_hz()),
            progress ? palette::estimated : dim_text);
    ImGui::NewLine();
}

void draw_finding(Context& context, const HandFinding& finding) {
    const Time now = context.playhead().position();
    const auto current = std::ranges::lower_bound(finding.spans, now, {}, &TimeSpan::end);
    const bool is_here = current != finding.spans.end() && current->start <= now && context.playhead().is_paused();
    const ImVec2 corner = ImGui::GetCursorPos();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.ChannelsSplit(2);
    canvas.ChannelsSetCurrent(1);
    ImGui::BeginGroup();
    text(fmt::format("{}  {}", severity_names[finding.severity()], fault_code_names[finding.code]),
         severity_color(finding.severity()));
    ImGui::SameLine();
    right_aligned(fmt::format("{} hand{}, {} to {}", hand_name(finding.side), finding.side ? "" : "s",
                              format_time(finding.start(), 2), format_time(finding.end(), 2)),
                  dim_text);
    wrapped(printable(finding.message));
    if (finding.severity() != Severity::info || is_here) {
        wrapped(finding.remedy, dim_text);
    }
    ImGui::EndGroup();
    const float height = ImGui::GetItemRectSize().y;
    canvas.ChannelsSetCurrent(0);
    ImGui::SetCursorPos(corner);
    ImGui::PushStyleColor(ImGuiCol_Header, rgba(palette::chosen, 0.12F));
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, rgba(palette::chosen, 0.18F));
    const bool is_clicked = ImGui::Selectable("##finding", is_here, 0, {0, height});
    note_item(fault_code_names[finding.code]);
    ImGui::PopStyleColor(2);
    if (is_clicked) {
        // A further click goes on to the next time that it happens.
        const auto wanted = !is_here                                    ? finding.spans.begin()
                            : std::next(current) != finding.spans.end() ? std::next(current)
                                                                        : finding.spans.begin();
        const auto kept = std::ranges::lower_bound(wanted, std::prev(finding.spans.end()),
                                                   context.playhead().extent().start, {}, &TimeSpan::end);
        context.ask(intent::ShowFinding{*kept, finding.side, finding.joints});
    }
    if (finding.spans.size() > 1) {
        tooltip("Each click goes to the next time that it happens.");
    }
    canvas.ChannelsMerge();
    ImGui::Separator();
}

void draw_findings(Context& context) {
    const Tracks& tracks = context.playhead().tracks();
    if (tracks.health().statistics.frames == 0 && !tracks.progress()) {
        wrapped("There is no frame to check yet. Start a live session, or open a recording.", dim_text);
    } else if (tracks.health().findings.empty() && !tracks.progress()) {
        wrapped("No finding: flags, numbers, radii, axes, bone lengths and motion are all as OpenXR promises.",
                palette::tracked);
    }
    ImGui::BeginChild("findings");
    for (int index = 0; const HandFinding& finding : tracks.health().findings) {
        ImGui::PushID(index++);
        draw_finding(context, finding);
        ImGui::PopID();
    }
    ImGui::EndChild();
}

void draw_value(const MeasureRow& row, std::size_t take, bool is_number) {
    ImGui::TableNextColumn();
    const bool is_marked = row.differs && take > 0;
    const std::string value = (is_marked ? "* " : "") + row.values[take];
    const glm::vec3 color = row.differs ? palette::estimated : palette::plain;
    if (is_number) {
        right_aligned(value, color);
    } else {
        wrapped(value, color);
    }
}

void draw_joints(Context& context, JointMeasure& compared_measure) {
    const auto& compared = context.workspace.recordings().compared();
    std::vector<const Statistics*> takes{&context.playhead().tracks().health().statistics};
    std::span<const JointMeasure> measures = all_joint_measures;
    draw_side_choice(context);
    if (compared) {
        takes.push_back(&compared->checked.report.statistics);
        measures = {&compared_measure, 1};
        ImGui::SameLine(0, em(1));
        segmented("measure", compared_measure, joint_measure_titles);
    }
    const int columns = compared ? 3 : 4;
    if (!ImGui::BeginTable(compared ? "compared joints" : "joints", columns, table_flags)) {
        return;
    }
    ImGui::TableSetupColumn("Joint", ImGuiTableColumnFlags_WidthFixed, em(9));
    for (const char* title :
         compared ? std::vector{"A", "B"} : std::vector{"Tracked", "Jitter at rest", "Bone length"}) {
        ImGui::TableSetupColumn(title);
    }
    draw_headers(columns, 1);
    for (const Joint joint : all_joints) {
        begin_joint_row(context, joint);
        for (const JointMeasure what : measures) {
            const MeasureRow row = compare_joint(takes, context.selection().side, joint, what);
            const JointStatistics& bone = takes[0]->hands[context.selection().side].joints[joint];
            for (std::size_t take = 0; take < takes.size(); ++take) {
                draw_value(row, take, true);
            }
            tooltip(what == JointMeasure::tracked ? "The share of the time with all four flags set on an active hand."
                    : what == JointMeasure::jitter
                        ? "RMS distance from a steady drift, over the moments when the joint was at rest."
                    : bone.length_count == 0 || compared
                        ? "The mean distance from the joint before it."
                        : fmt::format("The mean distance from the joint before it, from {:.1f} to {:.1f} mm.",
                                      1000 * bone.shortest, 1000 * bone.longest));
        }
    }
    ImGui::EndTable();
}

void draw_comparison(Context& context) {
    const Sources& sources = context.workspace.sources();
    const auto& compared = context.workspace.recordings().compared();
    if (button("Compare with...")) {
        context.files.ask_to_open("Choose a recording to compare with",
                                  [](std::filesystem::path path) { return intent::Compare{std::move(path)}; });
    }
    if (!compared) {
        wrapped(
            "Put another recording beside this one, to see why hands look right on one runtime and wrong on another.",
            dim_text);
        return;
    }
    ImGui::SameLine();
    if (button("Swap", sources.kind() == SourceKind::recording)) {
        context.ask(intent::Open{compared->path});
        context.ask(intent::Compare{sources.file()->path});
    }
    tooltip("Opens B, to scrub through its findings.");
    ImGui::SameLine();
    if (button("Stop comparing")) {
        context.ask(intent::Compare{});
    }
    wrapped("* marks a clear difference. The Joints tab compares each joint.", dim_text);
    if (!ImGui::BeginTable("comparison", 3, table_flags)) {
        return;
    }
    const std::array takes{Checked{sources.playhead().title(),
                                   context.workspace.inspection().frame().origin,
                                   {.facts = sources.playhead().details().facts},
                                   sources.playhead().tracks().health()},
                           compared->checked};
    ImGui::TableSetupColumn("");
    ImGui::TableSetupColumn("A");
    ImGui::TableSetupColumn("B");
    draw_headers(3, 3);
    std::vector<MeasureRow> rows = compare_overall(takes);
    rows.insert(rows.begin(), {"Name", {takes[0].name, takes[1].name}});
    for (const MeasureRow& row : rows) {
        ImGui::TableNextColumn();
        wrapped(row.name, dim_text);
        draw_value(row, 0, false);
        draw_value(row, 1, false);
    }
    ImGui::EndTable();
}

void draw_about(const Playhead& playhead) {
    const Details& details = playhead.details();
    std::vector<std::pair<std::string, std::string>> facts{{"Name", playhead.title()}};
    facts.insert(facts.end(), details.facts.begin(), details.facts.end());
    for (const std::string& statement : derived_statements(details)) {
        facts.emplace_back("Derived, not recorded", statement);
    }
    for (const Marker& marker : std::span{details.markers}.first(std::min<std::size_t>(details.markers.size(), 200))) {
        facts.emplace_back("Marker at " + format_time(marker.time, 2), marker.text);
    }
    draw_facts(facts);
}

class HealthPanel final : public Panel {
public:
    void draw(Context& context) override;

private:
    enum class Page : std::uint8_t { findings, joints, comparison, about };

    Page page_ = Page::findings;
    JointMeasure compared_measure_ = JointMeasure::length;
    bool had_comparison_ = false;
};

void HealthPanel::draw(Context& context) {
    const bool has_comparison = context.workspace.recordings().compared().has_value();
    if (std::exchange(had_comparison_, has_comparison) != has_comparison && has_comparison) {
        page_ = Page::comparison;
    }
    draw_summary(context.playhead());
    segmented("page", page_, EnumNames<Page>{{"Findings", "Joints", "Compare", "About"}});
    switch (page_) {
    case Page::findings: draw_findings(context); break;
    case Page::joints: draw_joints(context, compared_measure_); break;
    case Page::comparison: draw_comparison(context); break;
    case Page::about: draw_about(context.playhead()); break;
    }
}

} // namespace

std::unique_ptr<Panel> make_health_panel() {
    return std::make_unique<HealthPanel>();
}

} // namespace handscope::ui
