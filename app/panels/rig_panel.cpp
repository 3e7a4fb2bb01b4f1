#include "app/panels/panel.hpp"
#include "app/panels/rig_bones.hpp"
#include "core/base/text.hpp"

namespace handscope::ui {

namespace {

constexpr EnumArray<Severity, glm::vec3> severity_colors{{palette::invalid, palette::estimated, dim_text}};

void draw_header(Context& context) {
    Tools tools = context.tools();
    const LoadedModel& loaded = context.workspace.chosen_model();
    const bool is_ready = is_engine_ready(loaded.findings);
    draw_side_choice(context);
    ImGui::SameLine();
    badge(is_ready ? "Works in the engine" : "Fails in the engine", is_ready ? palette::tracked : palette::invalid);
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    text(loaded.title());
    tooltip(loaded.path.empty() ? "Drop a model on the window, or press Ctrl+O." : printable(to_utf8(loaded.path)));

    segmented("method", tools.method, EnumNames<RetargetMethod>{{"Adaptive", "Engine"}});
    tooltip("Adaptive: what you wanted. It follows the bone map, and makes up for axes, units and mirroring.\n"
            "Engine: what XRHandModifier3D will do with this file, failures included.");
    ImGui::SameLine();
    checkbox("Side by side", tools.side_by_side);
    ImGui::SameLine(0, em(1));
    segmented("update", tools.update, EnumNames<UpdateMode>{{"Full", "Rotation only"}});
    tooltip("Full moves bones to the tracked joints. Rotation only keeps the model's own bone lengths.");
    context.change(tools);
}

void draw_finding(Context& context, const RigFinding& finding, bool is_of_the_shown_model) {
    ImGui::PushID(&finding);
    badge(severity_names[finding.severity], severity_colors[finding.severity]);
    ImGui::SameLine();
    caption(finding.code, palette::plain);
    if (finding.bones.empty() || !is_of_the_shown_model) {
        ImGui::NewLine();
    } else if (bool is_marked = context.selection().marked_bones == finding.bones;
               checkbox("Highlight its bones", is_marked)) {
        context.ask(intent::MarkBones{is_marked ? finding.bones : std::vector<NodeIndex>{}});
    }
    wrapped(finding.message);
    wrapped(finding.remedy, dim_text);
    ImGui::Separator();
    ImGui::PopID();
}

void draw_findings(Context& context) {
    const LoadedModel& loaded = context.workspace.chosen_model();
    if (loaded.findings.empty()) {
        wrapped("Nothing is wrong with this model. If it still does not move in your scene, see the checklist under "
                "Repair.",
                dim_text);
    }
    if (loaded.model().files.reaches_outside) {
        if (button("Allow a folder...")) {
            context.files.ask_to_allow_assets(loaded.path);
        }
        ImGui::SameLine();
        wrapped("This model names textures outside its own folder.", dim_text);
        ImGui::Separator();
    }
    for (const RigFinding& finding : loaded.findings) {
        draw_finding(context, finding, true);
    }
}

template <class Lines>
void draw_list(const char* title, const Lines& lines) {
    if (!lines.empty()) {
        ImGui::SeparatorText(title);
    }
    for (const auto& line : lines) {
        ImGui::Bullet();
        wrapped(printable(line));
    }
}

void draw_saved_repair(Context& context, const SavedRepair& saved) {
    const auto& [repair, result] = saved.checked;
    const glm::vec3 color = is_engine_ready(result.findings) ? palette::tracked : palette::invalid;
    caption(name_of(saved.path), color);
    if (button("Show it", saved.path != context.workspace.chosen_model().path)) {
        context.ask(intent::Open{saved.path});
    }
    wrapped(saved.checked.verdict(), color);
    for (const RigFinding& finding : result.findings) {
        draw_finding(context, finding, false);
    }
    draw_list("Changed", repair.changes);
    draw_list("Not carried over", repair.left_behind);
    draw_list("Embedded from other files", repair.embedded);
}

void draw_repair(Context& context, bool& extract) {
    const LoadedModel& loaded = context.workspace.chosen_model();
    const Side side = context.selection().side;
    if (loaded.path.empty()) {
        wrapped("Drop your own model on the window, or press Ctrl+O, to get a repaired copy of it.", dim_text);
    } else if (const RigFinding* tangle = find_finding(loaded.findings, crossed_map_code)) {
        wrapped("Put the bone map right first. " + tangle->message, palette::invalid);
    } else {
        if (button("Save repaired copy", loaded.rig.hands[side].has_value())) {
            std::filesystem::path name = loaded.path.stem();
            name += extract ? fmt::format("-{}.glb", side_names[side]) : "-fixed.glb";
            context.files.ask_to_save(
                "Save the repaired model", loaded.path.parent_path() / name,
                [extract](std::filesystem::path path) { return intent::SaveRepaired{std::move(path), extract}; });
        }
        tooltip("Writes a GLB that XRHandModifier3D drives as the adaptive view shows it. Your file stays as it is.");
        ImGui::SameLine();
        checkbox(side == Side::left ? "Extract the left hand" : "Extract the right hand", extract);
    }
    if (const auto& saved = context.workspace.saved_repair();
        saved && (saved->source == loaded.path || saved->path == loaded.path)) {
        draw_saved_repair(context, *saved);
    }
    draw_list("Set the scene up like this", scene_checklist);
}

class RigPanel final : public Panel {
public:
    void draw(Context& context) override;

private:
    RigBones bones_;
    bool extract_ = false;
};

void RigPanel::draw(Context& context) {
    draw_header(context);
    if (!ImGui::BeginTabBar("rig")) {
        return;
    }
    const auto tab = [](const std::string& title, const auto& draw_content) {
        if (begin_tab(title.c_str())) {
            ImGui::BeginChild("content");
            draw_content();
            ImGui::EndChild();
            ImGui::EndTabItem();
        }
    };
    tab("Bones", [&] { bones_.draw(context); });
    tab(fmt::format("Findings ({})###findings", context.workspace.chosen_model().findings.size()),
        [&] { draw_findings(context); });
    tab("Repair", [&] { draw_repair(context, extract_); });
    ImGui::EndTabBar();
}

} // namespace

std::unique_ptr<Panel> make_rig_panel() {
    return std::make_unique<RigPanel>();
}

} // namespace handscope::ui
