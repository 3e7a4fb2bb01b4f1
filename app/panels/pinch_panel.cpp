#include "app/panels/lab_views.hpp"
#include "app/panels/panel.hpp"
#include "app/ui/pinch_plot.hpp"
#include "core/base/text.hpp"
#include "core/tuning/labels.hpp"

#include <imgui_internal.h>

namespace handscope::ui {

namespace {

using Path = std::filesystem::path;

enum class LabView : std::uint8_t { plot, histogram, heat_map, mistakes, result, recordings };

std::string runtime_values(const Hand& hand) {
    std::string line;
    line += hand.interaction_pinch ? fmt::format(" interaction {:.2f}", *hand.interaction_pinch) : "";
    line += hand.aim_pinch ? fmt::format(" FB aim {:.2f}", *hand.aim_pinch) : "";
    return line.empty() ? "" : "Runtime's:" + line;
}

/// One line, cut short where it does not fit, and then whole in a tooltip.
void fitted(const std::string& line, const glm::vec3& color = palette::plain) {
    const glm::vec2 room{std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetTextLineHeight()};
    const glm::vec2 corner =
        to_glm(ImGui::GetCursorScreenPos()) + glm::vec2{0, ImGui::GetStyle().FramePadding.y * 1.4F};
    ImGui::PushStyleColor(ImGuiCol_Text, rgba(color));
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), to_imgui(corner), to_imgui(corner + room), corner.x + room.x,
                              line.data(), line.data() + line.size(), nullptr);
    ImGui::PopStyleColor();
    ImGui::Dummy({room.x, ImGui::GetFrameHeight()});
    note_item("text", line);
    if (ImGui::CalcTextSize(line.c_str()).x > room.x) {
        tooltip(line);
    }
}

void draw_hand(const Inspection& inspection, Side side) {
    const PinchState& pinch = inspection.pinch(side);
    const PinchSettings& settings = inspection.settings().pinch[side];
    caption(side_titles[side], hand_colors[side]);
    ImGui::SameLine(em(3.4F));
    caption(pinch.distance ? format_distance(*pinch.distance, settings.metric) : "–",
            pinch.held ? palette::pinched : palette::plain);
    ImGui::SameLine(em(7.9F));
    badge(!pinch.distance       ? "GATED"
          : pinch.held          ? "PINCHED"
          : pinch.awaiting_open ? "DISARMED"
                                : "OPEN",
          !pinch.distance || pinch.awaiting_open ? palette::estimated
          : pinch.held                           ? palette::pinched
                                                 : dim_text);
    ImGui::SameLine(em(13.7F));
    caption(counted(pinch.presses, "press", "presses"));
    ImGui::SameLine(em(18.9F));
    const std::string remark = !pinch.distance       ? gate_reason(pinch.distance.error(), settings.finger)
                               : pinch.awaiting_open ? "open the fingers to rearm"
                                                     : runtime_values(inspection.frame().hands[side]);
    ImGui::PushFont(nullptr, 14);
    fitted(remark, !pinch.distance ? palette::estimated : dim_text);
    ImGui::PopFont();
}

void label(std::string_view name) {
    caption(name);
    ImGui::SameLine(em(4.2F));
}

bool begin_menu(const char* title, bool is_enabled = true) {
    if (button(title, is_enabled)) {
        ImGui::OpenPopup(title);
    }
    ImGui::SetNextWindowPos({ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y});
    return ImGui::BeginPopup(title);
}

void draw_labels_menu(Context& context) {
    const PinchLab& lab = context.workspace.lab();
    const StudiedRecording* subject = lab.recordings.subject();
    if (!begin_menu("Labels", subject != nullptr)) {
        tooltip("Labels say when a pinch was meant. Calibrate, draw them on the timeline, or take them from here.");
        return;
    }
    if (subject != nullptr) {
        const auto replace = [&](const char* title, lab::LabelSource source, bool is_possible) {
            if (menu_item(title, nullptr, is_possible && subject->take.samples)) {
                context.ask(lab::ReplaceLabels{source});
            }
        };
        text(describe_labels(*subject), dim_text);
        ImGui::Separator();
        if (menu_item("Read from CSV...")) {
            context.files.ask_to_open("Open labels (CSV)", [](Path path) { return lab::LoadLabels{std::move(path)}; });
        }
        replace("Take the runtime's own pinches", lab::LabelSource::runtime,
                subject->take.samples && has_runtime_pinch(*subject->take.samples));
        replace("Start from the detected pinches", lab::LabelSource::detector, true);
        replace("No pinch was meant", lab::LabelSource::no_pinch, true);
        ImGui::Separator();
        if (menu_item("Save as CSV...", nullptr, subject->take.labels.has_value())) {
            const Path beside = subject->path.empty() ? "labels" : subject->path;
            context.files.ask_to_save("Save the labels", Path{beside}.replace_extension(".labels.csv"),
                                      [](Path path) { return lab::SaveLabels{std::move(path)}; });
        }
        replace("Remove all", lab::LabelSource::none, subject->take.labels.has_value());
        replace("Restore the previous labels", lab::LabelSource::previous, lab.recordings.has_previous_labels());
    }
    ImGui::EndPopup();
}

void draw_export_menu(Context& context) {
    if (!begin_menu("Export")) {
        tooltip("Both hands' settings as a class for your project, with the same gating and hysteresis.");
        return;
    }
    const auto offer = [&](const char* title, Language language, GameEngine engine = GameEngine::godot) {
        if (menu_item(title)) {
            context.files.ask_to_save("Export the detector", export_file_names[language],
                                      [=](Path path) { return lab::ExportCode{std::move(path), language, engine}; });
        }
    };
    offer("GDScript...", Language::gdscript);
    offer("C# for Godot...", Language::csharp);
    offer("C# for Reckfell...", Language::csharp, GameEngine::reckfell);
    offer("C++ for OpenXR...", Language::cpp);
    ImGui::EndPopup();
}

void draw_actions(Context& context) {
    const PinchLab& lab = context.workspace.lab();
    const bool is_live = context.workspace.lab().calibrator.can_start();
    if (button("Calibrate", is_live)) {
        context.ask(lab::StartCalibration{});
    }
    tooltip(is_live ? "A guided minute of taps, holds and near misses, and then thresholds that fit them."
                    : "Calibration needs live hands. The Runtime panel says why there are none.");
    ImGui::SameLine();
    if (button("Tune", !lab.recordings.empty())) {
        context.ask(lab::Tune{});
    }
    tooltip(!lab.recordings.empty()
                ? "Finds the thresholds with the fewest errors, and uses them if the evidence is good."
                : "Calibrate or open a recording first.");
    ImGui::SameLine();
    draw_labels_menu(context);
    ImGui::SameLine();
    draw_export_menu(context);

    constexpr std::array<std::string_view, 3> hands{"Both", "Left", "Right"};
    const float width = em(13.4F);
    continue_line(width);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - width);
    caption("Hands");
    if (const auto chosen =
            segments("hands", hands, lab.setup.hand() ? 1 + std::to_underlying(*lab.setup.hand()) : 0)) {
        context.ask(lab::ChooseHand{*chosen > 0 ? std::optional{both_sides[*chosen - 1]} : std::nullopt});
    }
    tooltip("Whose settings are shown, changed and tuned. Both gives the other hand the settings that are shown.");
}

void draw_presets(Context& context, PinchSettings& pinch) {
    const auto is_current = [&](const PinchPreset& preset) {
        return preset.metric == pinch.metric && preset.thresholds == pinch.thresholds;
    };
    std::array<std::string_view, pinch_presets.size()> names;
    std::ranges::transform(pinch_presets, names.begin(), &PinchPreset::name);
    label("Preset");
    if (const auto chosen =
            segments("preset", names, std::ranges::find_if(pinch_presets, is_current) - pinch_presets.begin())) {
        pinch.metric = pinch_presets[*chosen].metric;
        pinch.thresholds = pinch_presets[*chosen].thresholds;
    }
    tooltip("The thresholds that other toolkits use.");
    continue_line(em(6.4F));
    if (button("Load")) {
        context.files.ask_to_open("Open a pinch preset", [](Path path) { return lab::LoadPreset{std::move(path)}; });
    }
    ImGui::SameLine(0, em(0.1F));
    if (button("Save")) {
        context.files.ask_to_save("Save the preset under its name", "my-pinch.json",
                                  [](Path path) { return lab::SavePreset{std::move(path)}; });
    }
}

void draw_measure(PinchSettings& pinch) {
    label("Metric");
    if (Metric metric = pinch.metric; segmented("metric", metric, metric_names) && metric != pinch.metric) {
        pinch.metric = metric;
        pinch.thresholds = default_thresholds[metric];
    }
    tooltip("center: between the centres of the thumb and finger tips.\nsurface: less both radii.\n"
            "normalized: over the index finger's length, so thresholds are ratios.");
    continue_line(em(8.2F));
    ImGui::SetNextItemWidth(em(8.2F));
    const auto title = [](Digit finger) { return fmt::format("{} finger", digit_names[finger]); };
    if (begin_combo("##finger", title(pinch.finger).c_str())) {
        for (const Digit finger : all_fingers) {
            if (selectable(title(finger).c_str(), finger == pinch.finger)) {
                pinch.finger = finger;
            }
        }
        ImGui::EndCombo();
    }
    tooltip("The finger that meets the thumb.");
    continue_line(em(4.8F));
    checkbox("Rearm", pinch.rearm);
    tooltip("When focus or tracking returns with the fingers closed, wait for them to open before the next pinch.");
}

void draw_threshold(const char* name, PinchSettings& pinch, double Thresholds::* which, Time& delay) {
    const MetricScale scale = metric_scales[pinch.metric];
    const float delay_width = em(7.5F);
    double value = pinch.thresholds.*which;
    label(name);
    ImGui::PushID(name);
    ImGui::SetNextItemWidth(-delay_width - ImGui::GetStyle().ItemSpacing.x);
    if (ImGui::SliderScalar("##threshold", ImGuiDataType_Double, &value, &scale.least, &scale.most,
                            pinch.metric == Metric::normalized ? "%.4g" : "%.5g mm")) {
        move_threshold(pinch, which, value);
    }
    note_item(name);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(delay_width);
    constexpr int longest_drag_ms = 200;
    if (auto milliseconds = static_cast<int>(std::chrono::round<std::chrono::milliseconds>(delay).count());
        ImGui::SliderInt("##delay", &milliseconds, 0, longest_drag_ms,
                         milliseconds == 0 ? "no delay" : "after %d ms")) {
        delay = std::clamp<Time>(std::chrono::milliseconds{milliseconds}, {}, longest_pinch_delay);
    }
    tooltip("How long the distance must stay past the threshold. It hides glitches, and adds as much latency.");
    ImGui::PopID();
}

/// Returns whether there is a result to show, and else says what is in the way.
bool await_result(Context& context) {
    const PinchLab& lab = context.workspace.lab();
    if (lab.search.result() != nullptr) {
        return true;
    }
    if (!lab.search.problem().empty()) {
        wrapped(printable(lab.search.problem()), palette::estimated);
    } else if (lab.recordings.empty()) {
        wrapped("Thresholds come from evidence. Press Calibrate for a guided minute with live hands, or open a "
                "recording.",
                dim_text);
    } else if (const auto progress = context.playhead().tracks().progress()) {
        wrapped(fmt::format("Reading the recording: {:.0f}%", 100 * *progress), dim_text);
    }
    return false;
}

void draw_progress(Context& context) {
    const Jobs& jobs = context.workspace.lab().search.jobs();
    if (button("Cancel")) {
        context.ask(lab::Cancel{});
    }
    ImGui::SameLine();
    ImGui::ProgressBar(static_cast<float>(std::max(jobs.progress(), 0.0)), {em(8), 0}, "");
    ImGui::SameLine();
    fitted(jobs.title());
}

void draw_view(Context& context, LabView view, PinchSettings& pinch) {
    const PinchLab& lab = context.workspace.lab();
    if (view == LabView::plot) {
        draw_pinch_plot(context);
    } else if (view == LabView::recordings) {
        draw_recordings(context);
    } else if (view == LabView::mistakes && lab.search.score()) {
        draw_mistakes(context);
    } else if (!await_result(context)) {
        return;
    } else if (view == LabView::mistakes) {
        wrapped("Mistakes are counted against the open recording's labels. Draw them on the timeline, or press Labels "
                "to read them from a CSV file or take the runtime's own pinches.",
                dim_text);
    } else if (view == LabView::histogram) {
        draw_histogram(lab.search.result()->tuning, pinch);
    } else if (view == LabView::heat_map) {
        draw_heat_map(*lab.search.result(), pinch);
    } else {
        draw_recommendation(context, lab.search.result()->tuning, pinch);
    }
}

class PinchPanel final : public Panel {
public:
    void draw(Context& context) override;

private:
    void draw_views(Context& context, PinchSettings& pinch);

    LabView shown_ = LabView::plot;
    std::optional<LabView> wanted_;
    bool had_file_ = false;
    int tunings_ = 0;
    float busy_s_ = 0;
};

void PinchPanel::draw_views(Context& context, PinchSettings& pinch) {
    const PinchLab& lab = context.workspace.lab();
    // Only for a file, since a pause should not turn the page.
    const StudiedRecording* file = lab.recordings.subject() != nullptr && !lab.recordings.subject()->path.empty()
                                       ? lab.recordings.subject()
                                       : nullptr;
    if (std::exchange(had_file_, file != nullptr) != (file != nullptr) && shown_ != LabView::recordings) {
        wanted_ = file == nullptr ? LabView::plot : file->take.labels ? LabView::heat_map : LabView::histogram;
    }
    if (std::exchange(tunings_, lab.search.tunings()) != lab.search.tunings()) {
        wanted_ = LabView::result;
    }
    // A search that ends within a blink needs no progress bar.
    busy_s_ = lab.search.jobs().is_busy() ? busy_s_ + ImGui::GetIO().DeltaTime : 0;
    if (!ImGui::BeginTabBar("views")) {
        return;
    }
    const std::string count = lab.search.score() ? fmt::format(" ({})", lab.search.score()->mistakes.size()) : "";
    const EnumArray<LabView, std::string> titles{
        {"Plot", "Histogram", "Heat map", "Mistakes" + count + "###mistakes", "Result", "Recordings"}};
    for (const LabView view : enumerators<LabView>()) {
        if (begin_tab(titles[view].c_str(), view == wanted_)) {
            shown_ = view;
            if (wanted_ == view) {
                wanted_ = std::nullopt;
            }
            ImGui::BeginChild("view");
            if (busy_s_ > 0.3F) {
                draw_progress(context);
            }
            draw_view(context, view, pinch);
            ImGui::EndChild();
            ImGui::EndTabItem();
        }
    }
    ImGui::EndTabBar();
}

void PinchPanel::draw(Context& context) {
    const PinchLab& lab = context.workspace.lab();
    if (!lab.search.is_awake()) {
        context.ask(lab::Wake{});
    }
    for (const Side side : both_sides) {
        draw_hand(context.workspace.inspection(), side);
    }
    ImGui::Separator();
    PinchSettings pinch = lab.setup.settings();
    draw_actions(context);
    draw_presets(context, pinch);
    draw_measure(pinch);
    draw_threshold("Enter", pinch, &Thresholds::enter, pinch.press_delay);
    draw_threshold("Release", pinch, &Thresholds::release, pinch.release_delay);
    // The views show the lab's state, which a new metric has not reached yet.
    PinchSettings dragged = lab.setup.settings();
    draw_views(context, dragged);
    context.change(pinch);
    context.change(dragged);
}

} // namespace

std::unique_ptr<Panel> make_pinch_panel() {
    return std::make_unique<PinchPanel>();
}

} // namespace handscope::ui
