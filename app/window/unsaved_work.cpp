#include "app/window/unsaved_work.hpp"

#include "core/base/text.hpp"

#include <ranges>

namespace handscope::ui {

namespace {

constexpr std::size_t most_offers_shown = 3;

void draw_offer(Context& context, const KeptWork& work) {
    using enum intent::AnswerOffer::Answer;
    const auto answer = [&](const char* label, intent::AnswerOffer::Answer given, std::string_view help) {
        if (button(label)) {
            context.ask(intent::AnswerOffer{work, given});
        }
        tooltip(help);
        ImGui::SameLine();
    };
    const std::string file = printable(to_utf8(work.file));
    answer("Restore", restore, "Opens " + file);
    answer("Later", later, "Asks again at the next start.");
    answer("Discard", discard, "Deletes " + file);
    wrapped(fmt::format("Unsaved {} were kept.", work.description()));
}

void draw_stranded(Context& context, const Keeper::Stranded& stranded, std::size_t index) {
    if (button("Save as...")) {
        context.files.ask_to_save(
            "Save your work", stranded.work.kind == WorkKind::bone_map ? "unsaved.map.json" : "unsaved.hands",
            [index](std::filesystem::path path) { return intent::SaveStranded{index, std::move(path)}; });
    }
    ImGui::SameLine();
    wrapped(printable(stranded.problem()), palette::invalid);
}

} // namespace

bool has_unsaved_work_to_show(const Workspace& workspace) {
    return !workspace.keeper().offers().empty() || !workspace.keeper().stranded().empty();
}

void draw_unsaved_work(Context& context) {
    const WidgetScope scope{"notices"};
    const Keeper& keeper = context.workspace.keeper();
    for (std::size_t index = 0; const Keeper::Stranded& stranded : keeper.stranded()) {
        ImGui::PushID(static_cast<int>(index));
        draw_stranded(context, stranded, index++);
        ImGui::PopID();
    }
    for (const KeptWork& work : keeper.offers() | std::views::take(most_offers_shown)) {
        ImGui::PushID(&work);
        draw_offer(context, work);
        ImGui::PopID();
    }
}

void QuitQuestion::ask(std::vector<std::string> problems) {
    problems_ = std::move(problems);
    should_open_ = true;
}

bool QuitQuestion::draw() {
    constexpr const char* title = "Something is not saved";
    if (std::exchange(should_open_, false)) {
        ImGui::OpenPopup(title);
    }
    const glm::vec2 screen = to_glm(ImGui::GetIO().DisplaySize);
    ImGui::SetNextWindowPos(to_imgui(screen / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(0.95F * screen.x, em(36)), 0});
    if (!ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove)) {
        return false;
    }
    const WidgetScope scope{"question"};
    for (const std::string& problem : problems_) {
        wrapped(printable(problem));
    }
    if (button("Go back") || ImGui::IsKeyPressed(ImGuiKey_Escape)) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::SameLine();
    const bool quits = button("Quit anyway");
    ImGui::EndPopup();
    return quits;
}

} // namespace handscope::ui
