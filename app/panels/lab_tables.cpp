#include "app/panels/lab_views.hpp"
#include "app/ui/pinch_plot.hpp"
#include "core/base/text.hpp"

namespace handscope::ui {

namespace {

/// With rows tall enough to hit with a hand's ray. Close it with end_list().
bool begin_list(const char* id, int columns, ImGuiTableFlags flags = 0) {
    ImGui::PushStyleVarY(ImGuiStyleVar_CellPadding, em(0.19F));
    const bool is_shown =
        ImGui::BeginTable(id, columns, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit | flags);
    ImGui::PopStyleVar(is_shown ? 0 : 1);
    return is_shown;
}

void end_list() {
    ImGui::EndTable();
    ImGui::PopStyleVar();
}

constexpr EnumNames<MistakeKind> mistake_meanings{{
    "A labelled pinch that did not fire, or fired over a second late.",
    "A pinch that no label asks for.",
    "A hold that the release threshold interrupted or cut short.",
    "A pinch that stayed on for over a second after its label.",
    "A hold that lost tracking or focus. No threshold cures it.",
}};

void draw_mistake(Context& context, const Mistake& mistake, const PinchTrace& trace) {
    const Playhead& playhead = context.playhead();
    const bool is_here =
        playhead.clip() != nullptr && playhead.position() >= mistake.start && playhead.position() < mistake.end;
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (choosable(fmt::format("{:.2f} s", to_seconds(mistake.start)), is_here, ImGuiSelectableFlags_SpanAllColumns)) {
        context.ask(lab::ShowMoment{mistake.start});
    }
    tooltip(mistake_meanings[mistake.kind]);
    ImGui::TableNextColumn();
    text(side_titles[mistake.side], hand_colors[mistake.side]);
    ImGui::TableNextColumn();
    text(mistake_titles[mistake.kind], mistake.kind == MistakeKind::loss_split ? palette::estimated : palette::invalid);
    ImGui::TableNextColumn();
    text(explain(mistake, trace), dim_text);
}

void draw_tally(const Tally& tally) {
    for (const MistakeKind kind : all_mistake_kinds) {
        const int count = tally.counts()[kind];
        ImGui::TableNextColumn();
        right_aligned(fmt::to_string(count), count == 0                        ? dim_text
                                             : kind == MistakeKind::loss_split ? palette::estimated
                                                                               : palette::invalid);
    }
    for (const auto latency : {tally.press_latency(), tally.release_latency()}) {
        ImGui::TableNextColumn();
        right_aligned(format_latency(latency));
    }
}

void draw_headings(bool has_labels) {
    const auto heading = [](std::string_view title, std::string_view help) {
        ImGui::TableNextColumn();
        right_aligned(title, dim_text);
        tooltip(help);
    };
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    ImGui::TableNextColumn();
    if (!has_labels) {
        heading("Enter", "A pinch starts at or below this.");
        heading("Release", "A pinch ends at or above this.");
        heading("Pinches", "How many it detects.");
        return;
    }
    for (const MistakeKind kind : all_mistake_kinds) {
        heading(kind == MistakeKind::loss_split ? "Loss" : mistake_titles[kind], mistake_meanings[kind]);
    }
    heading("Press", "The mean time from a label's start to the press. Early is negative.");
    heading("Release", "The mean time from a label's end to the release. Early is negative.");
}

void draw_contender(const Contender& contender, bool has_labels, PinchSettings& settings) {
    const std::string enter = format_threshold(contender.thresholds.enter, contender.metric);
    const std::string release = format_threshold(contender.thresholds.release, contender.metric);
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    ImGui::PushID(&contender);
    if (choosable(contender.name, settings.metric == contender.metric && settings.thresholds == contender.thresholds,
                  ImGuiSelectableFlags_SpanAllColumns, contender.pinches ? palette::plain : dim_text) &&
        contender.pinches) {
        settings.metric = contender.metric;
        settings.thresholds = contender.thresholds;
    }
    ImGui::PopID();
    tooltip(fmt::format("{} / {} with the {} metric{}", enter, release, metric_names[contender.metric],
                        contender.pinches ? ". Click to use it." : ", which these recordings cannot give."));
    if (contender.tally) {
        draw_tally(*contender.tally);
    } else if (!has_labels) {
        for (const std::string& cell : {enter, release, contender.pinches ? fmt::to_string(*contender.pinches) : "-"}) {
            ImGui::TableNextColumn();
            right_aligned(cell);
        }
    } else {
        while (ImGui::TableGetColumnIndex() + 1 < ImGui::TableGetColumnCount() && ImGui::TableNextColumn()) {
            right_aligned("-", dim_text);
        }
    }
}

void draw_contenders(const Tuning& tuning, PinchSettings& settings) {
    const bool has_labels = tuning.evidence == TuningBasis::labels;
    constexpr std::array widths{2.1F, 4.0F, 2.1F, 2.5F, 2.1F, 3.9F, 3.9F};
    // In a narrow panel the latencies make way for the names.
    const int last_shown = ImGui::GetContentRegionAvail().x < em(31) ? 5 : 7;
    if (!begin_list(has_labels ? "errors" : "pinches", has_labels ? 8 : 4)) {
        return;
    }
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    for (int column = 1; column < ImGui::TableGetColumnCount(); ++column) {
        ImGui::TableSetupColumn("",
                                column > last_shown ? ImGuiTableColumnFlags_Disabled : ImGuiTableColumnFlags_WidthFixed,
                                em(has_labels ? widths[column - 1] : 5));
    }
    draw_headings(has_labels);
    for (const Contender& contender : tuning.contenders) {
        draw_contender(contender, has_labels, settings);
        if (tuning.validation && &contender == &tuning.contenders.front()) {
            ImGui::TableNextRow();
            ImGui::TableNextColumn();
            text("cross-validated", dim_text);
            tooltip(fmt::format("The search repeated {} times with a share of the {} held out, and judged on that "
                                "share alone. Expect this on the next recording.",
                                tuning.validation->folds,
                                tuning.validation->holds_out_recordings ? "recordings" : "pinches"));
            draw_tally(tuning.validation->tally);
        }
    }
    end_list();
}

void draw_recording(const StudiedRecording& studied) {
    wrapped(studied.take.name);
    wrapped(studied.recording ? describe_labels(studied) : "Not read yet", dim_text);
}

} // namespace

std::string describe_labels(const StudiedRecording& studied) {
    return studied.take.labels
               ? fmt::format("{} ({})", counted(std::ssize(studied.take.labels->pinches), "label", "labels"),
                             printable(studied.take.labels->source))
               : "No labels";
}

void draw_mistakes(Context& context) {
    const PinchLab& lab = context.workspace.lab();
    const std::vector<Mistake>& mistakes = lab.search.score()->mistakes;
    wrapped(fmt::format("{} against {}.{}", counted(lab.search.score()->pinches, "pinch", "pinches"),
                        counted(lab.search.score()->labels, "label", "labels"),
                        mistakes.empty() ? " These settings make no mistake." : " Click a mistake to go there."),
            mistakes.empty() ? palette::tracked : dim_text);
    if (mistakes.empty() || !begin_list("mistakes", 4, ImGuiTableFlags_ScrollY)) {
        return;
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Time", ImGuiTableColumnFlags_WidthFixed, em(4.2F));
    ImGui::TableSetupColumn("Hand", ImGuiTableColumnFlags_WidthFixed, em(2.6F));
    ImGui::TableSetupColumn("Mistake", ImGuiTableColumnFlags_WidthFixed, em(5.6F));
    ImGui::TableSetupColumn("What happened", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(mistakes.size())); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            ImGui::PushID(row);
            draw_mistake(context, mistakes[row], lab.recordings.subject()->take.trace(lab.setup.settings().metric));
            ImGui::PopID();
        }
    }
    end_list();
}

void draw_recommendation(Context& context, const Tuning& tuning, PinchSettings& settings) {
    const auto [enter, release] = tuning.settings.thresholds;
    const Metric metric = tuning.settings.metric;
    constexpr EnumNames<Confidence> verdicts{{"NO EVIDENCE", "LOW CONFIDENCE", "GOOD CONFIDENCE"}};
    badge(verdicts[tuning.confidence], tuning.confidence == Confidence::good ? palette::tracked : palette::estimated);
    if (tuning.confidence != Confidence::none) {
        ImGui::SameLine();
        caption(fmt::format("Enter {}, release {}", format_threshold(enter, metric), format_threshold(release, metric)),
                palette::plain);
        const bool is_in_use = settings.thresholds == tuning.settings.thresholds;
        if (is_in_use && context.workspace.lab().setup.can_undo_tune()) {
            if (button("Undo")) {
                context.ask(lab::UndoTune{});
            }
            tooltip("Back to the settings before Tune.");
        } else {
            const char* offer = tuning.confidence == Confidence::good ? "Use" : "Use anyway";
            if (button(is_in_use ? "In use" : offer, !is_in_use)) {
                context.ask(lab::UseRecommendation{});
            }
        }
    }
    draw_contenders(tuning, settings);
    wrapped(fmt::to_string(fmt::join(tuning.notes, " ")), dim_text);
}

void draw_recordings(Context& context) {
    const PinchLab& lab = context.workspace.lab();
    if (button("Add a recording...")) {
        context.files.ask_to_open("Add a recording to tune from",
                                  [](std::filesystem::path path) { return lab::AddRecording{std::move(path)}; });
    }
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    wrapped("One pair for several people or devices.", dim_text);
    if (!begin_list("recordings", 2)) {
        return;
    }
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    if (lab.recordings.subject() != nullptr) {
        ImGui::TableNextColumn();
        draw_recording(*lab.recordings.subject());
        ImGui::TableNextColumn();
    }
    for (std::size_t index = 0; index < lab.recordings.added().size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        ImGui::TableNextColumn();
        draw_recording(lab.recordings.added()[index]);
        ImGui::TableNextColumn();
        if (button("Labels...", lab.recordings.added()[index].recording != nullptr)) {
            context.files.ask_to_open("Open labels (CSV)", [index](std::filesystem::path path) {
                return lab::LoadLabels{std::move(path), index};
            });
        }
        ImGui::SameLine();
        if (button("Remove")) {
            context.ask(lab::RemoveRecording{index});
        }
        ImGui::PopID();
    }
    end_list();
}

} // namespace handscope::ui
