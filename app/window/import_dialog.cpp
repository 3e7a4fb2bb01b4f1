#include "app/window/import_dialog.hpp"

#include "app/window/panes.hpp"
#include "app/window/status_bar.hpp"
#include "core/base/text.hpp"
#include "core/logs/joint_orders.hpp"
#include "core/recording/length_unit.hpp"
#include "core/recording/time_unit.hpp"

#include <imgui_stdlib.h>

#include <charconv>

namespace handscope::ui {

namespace {

Settings preview_settings() {
    return {.preferences = {.layers = {.pinch_line = false}, .show_when_tracked = true}};
}

std::string as_sentence(std::string clause) {
    if (!clause.empty() && clause[0] >= 'a' && clause[0] <= 'z') {
        clause[0] = static_cast<char>(clause[0] - 'a' + 'A');
    }
    return printable(clause) + '.';
}

void draw_findings_of(const ImportDraft& draft) {
    if (!draft.preview) {
        return;
    }
    for (const std::string& problem : draft.preview->problems) {
        wrapped(as_sentence(problem), palette::invalid);
    }
    if (!draft.preview->problems.empty()) {
        wrapped("Make the choice on the right. Until then, the preview is a guess.");
    } else if (draft.preview->frames.empty()) {
        wrapped("No row of it has a hand.", palette::estimated);
    }
    for (const std::string& statement : draft.preview->statements | std::views::reverse) {
        wrapped(as_sentence(statement), dim_text);
    }
}

void draw_rate(std::string& typed, std::optional<double>& rate) {
    if (ImGui::InputTextWithHint("##rate", "by its times", &typed, ImGuiInputTextFlags_CharsDecimal)) {
        double value = 0;
        std::from_chars(typed.data(), typed.data() + typed.size(), value);
        rate = value >= slowest_rate_hz && value <= fastest_rate_hz ? std::optional{value} : std::nullopt;
    }
    note_item("rate");
    if (!ImGui::IsItemActive()) {
        typed = rate ? fmt::format("{:g}", *rate) : "";
    }
}

void draw_choices(Context& context, const ImportDraft& draft, std::string& typed_rate) {
    constexpr const char* unsaid = "from the log";
    ImportOptions options = draft.options;
    const float half = ImGui::GetContentRegionAvail().x / 2;
    const auto label = [&](const char* title, bool is_second) {
        const float start = is_second ? half + em(1) : ImGui::GetCursorPosX();
        if (is_second) {
            ImGui::SameLine(start);
        }
        caption(title);
        ImGui::SetCursorPosX(start + em(5));
    };
    ImGui::PushItemWidth(half - em(5.5F));
    label("Hand", false);
    optional_choice("##hand", options.hand, side_titles, unsaid);
    tooltip("The side of a hand that the log does not name, or of the first of two.");
    label("Rate (Hz)", true);
    draw_rate(typed_rate, options.rate);
    label("Axes", false);
    optional_choice("##axes", options.axes, axes_titles, unsaid);
    label("Times", true);
    optional_choice("##times", options.time_unit, time_unit_titles, unsaid);
    label("Lengths", false);
    optional_choice("##lengths", options.unit, unit_titles, unsaid);
    label("Joint order", true);
    optional_choice("##order", options.joint_order, logs::joint_order_titles, unsaid);
    tooltip("For joints that go by number.");
    ImGui::PopItemWidth();
    if (options != draft.options) {
        context.ask(intent::DraftImport{draft.path, options});
    }
}

void draw_answers(Context& context, const ImportDraft& draft) {
    if (button("Open", draft.preview && !draft.is_outdated && draft.preview->problems.empty())) {
        context.ask(intent::Import{draft.path, draft.options});
    }
    ImGui::SameLine();
    if (button("Save layout...")) {
        context.files.ask_to_save("Save these choices as a layout",
                                  std::filesystem::path{draft.path}.replace_extension(".layout.json"),
                                  [](std::filesystem::path path) { return intent::SaveLayout{std::move(path)}; });
    }
    tooltip("For --layout, or to drop on this window with another log from the same logger.");
    ImGui::SameLine();
    if (button("Cancel")) {
        context.ask(intent::CancelImport{});
    }
    ImGui::SameLine(0, em(1));
    caption("Import " + name_of(draft.path), palette::plain);
    ImGui::NewLine();
}

} // namespace

ImportDialog::ImportDialog(const Workspace& workspace) : inspection_{preview_settings(), workspace.shelf().models()} {}

void ImportDialog::play(const ImportDraft& draft) {
    if (std::exchange(played_, draft.preview) != draft.preview) {
        inspection_.restart({});
    }
    if (played_ && !played_->frames.empty()) {
        const Chunk& frames = played_->frames;
        position_ += std::min(from_seconds(ImGui::GetIO().DeltaTime), longest_playback_step);
        position_ = frames.front().time + position_ > frames.back().time ? Time{} : position_;
        inspection_.add(std::ranges::upper_bound(frames, frames.front().time + position_, {}, &Frame::time)[-1]);
    }
}

render::Picture ImportDialog::draw_preview() {
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
    const glm::vec2 size = glm::max(to_glm(ImGui::GetContentRegionAvail()), 1.0F);
    ImGui::InvisibleButton("preview", to_imgui(size));
    note_item("preview");
    if (ImGui::IsItemActive() && !ImGui::IsItemActivated()) {
        orbit_.orbit(to_glm(ImGui::GetIO().MouseDelta) / size.y);
    }
    if (ImGui::IsItemHovered()) {
        orbit_.zoom(ImGui::GetIO().MouseWheel);
    }
    const PerSide<Hand>& hands = inspection_.frame().hands;
    ImGui::SetCursorScreenPos(to_imgui(corner + em(0.5F)));
    text(fmt::format("Preview: {}", hands[Side::left].active
                                        ? (hands[Side::right].active ? "both hands" : "a left hand")
                                    : hands[Side::right].active ? "a right hand"
                                                                : "no hand"));
    stage_.compose(inspection_, orbit_.orientation() * glm::vec3{1, 0, 0});
    orbit_.track(stage_, size.x / size.y, ImGui::GetIO().DeltaTime);
    const glm::vec2 to_pixels = to_glm(ImGui::GetIO().DisplayFramebufferScale);
    return {&stage_.scene, orbit_.camera(size.x / size.y), {corner * to_pixels, size * to_pixels}};
}

render::Picture ImportDialog::draw(Context& context, const ImportDraft& draft) {
    const WidgetScope scope{"import"};
    play(draft);
    const glm::vec2 room = glm::max(to_glm(ImGui::GetContentRegionAvail()), 1.0F);
    ImGui::BeginChild("left", {std::max(room.x - em(40), 0.35F * room.x), 0}, 0, ImGuiWindowFlags_NoScrollbar);
    ImGui::BeginChild("view", {0, 0.58F * room.y}, 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    const render::Picture picture = draw_preview();
    ImGui::EndChild();
    close_gap();
    begin_pane("findings", {});
    if (!context.workspace.messages().empty() || (context.workspace.jobs().is_busy() && !draft.is_outdated)) {
        const WidgetScope notices{"notices"};
        draw_messages(context);
    }
    draw_findings_of(draft);
    ImGui::EndChild();
    ImGui::EndChild();
    ImGui::SameLine(0, 1);
    begin_pane("choices", {});
    draw_answers(context, draft);
    ImGui::SeparatorText("What the log does not say");
    draw_choices(context, draft, typed_rate_);
    columns_.draw(context, draft);
    ImGui::EndChild();
    return picture;
}

} // namespace handscope::ui
