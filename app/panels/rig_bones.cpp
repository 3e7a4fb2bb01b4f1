#include "app/panels/rig_bones.hpp"

#include "core/base/text.hpp"
#include "core/rig/engine_rules.hpp"

#include <imgui_stdlib.h>

namespace handscope::ui {

namespace {

constexpr float probe_height_em = 6.2F;

/// Calls `row` for the visible nodes whose names hold `search`, and for `reveal` in any case.
void list_nodes(const Model& model, const std::string& search, std::optional<NodeIndex> reveal,
                const std::function<void(NodeIndex)>& row) {
    std::vector<NodeIndex> matches;
    const std::string wanted = lower_case(search);
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        if (wanted.empty() || lower_case(model.nodes[node].name).contains(wanted)) {
            matches.push_back(node);
        }
    }
    if (matches.empty()) {
        text("No such bone", dim_text);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(matches.size()));
    if (const auto place = std::ranges::find(matches, reveal); place != matches.end()) {
        clipper.IncludeItemByIndex(static_cast<int>(place - matches.begin()));
    }
    while (clipper.Step()) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            ImGui::PushID(index);
            row(matches[index]);
            if (matches[index] == reveal && !ImGui::IsItemVisible()) {
                ImGui::SetScrollHereY();
            }
            ImGui::PopID();
        }
    }
}

/// Long bone names differ at their ends, so that is the part to keep.
std::string ending_that_fits(const std::string& name, float width) {
    std::string shown = name;
    for (std::size_t start = std::max<std::size_t>(name.size(), 200) - 199;
         start < name.size() && ImGui::CalcTextSize(shown.c_str()).x > width; ++start) {
        const bool starts_character = (static_cast<unsigned char>(name[start]) & 0xC0U) != 0x80U;
        if (starts_character) {
            shown = "…" + name.substr(start);
        }
    }
    return shown;
}

int depth_of(const Model& model, NodeIndex node) {
    int depth = 0;
    for (auto above = model.nodes[node].parent; above; above = model.nodes[*above].parent) {
        ++depth;
    }
    return depth;
}

void draw_toolbar(Context& context) {
    const LoadedModel& loaded = context.workspace.chosen_model();
    const auto action = [&](const char* label, bool is_enabled, const char* help, Intent intent) {
        if (button(label, is_enabled)) {
            context.ask(std::move(intent));
        }
        tooltip(help);
        ImGui::SameLine();
    };
    action("Undo", context.workspace.shelf().can_undo(), "Ctrl+Z", intent::Undo{});
    action("Redo", context.workspace.shelf().can_redo(), "Ctrl+Y", intent::Redo{});
    action("Reset", loaded.mapping.bones != loaded.automatic.bones, "Back to the automatic map.",
           intent::Remap{loaded.automatic.bones});
    if (button("Save map")) {
        context.files.ask_to_save(
            "Save the bone map",
            std::filesystem::path{loaded.path.empty() ? "hand" : loaded.path}.replace_extension(".map.json"),
            [](std::filesystem::path path) { return intent::SaveMap{std::move(path)}; });
    }
    ImGui::SameLine();
    const Sources& sources = context.workspace.sources();
    if (bool wiggles = sources.kind() == SourceKind::wiggle; checkbox("Wiggle", wiggles)) {
        context.ask(intent::ChooseSource{wiggles ? SourceKind::wiggle : sources.kind_before_wiggle()});
    }
    tooltip("Rocks only the chosen joint, to show what it drives.");
    ImGui::SameLine();
    Tools tools = context.tools();
    checkbox("Weights", tools.show_weights);
    context.change(tools);
    tooltip("Paints the chosen bone's skin weights on the mesh, from dark blue (0) to yellow (1).");
}

void draw_pose_row(std::string_view name, const Transform& local) {
    const auto [at, q] = local.pose;
    ImGui::TableNextColumn();
    text(name, dim_text);
    for (const float offset : {at.x, at.y, at.z}) {
        ImGui::TableNextColumn();
        right_aligned(fmt::format("{:.4f}", offset));
    }
    for (const float part : {q.x, q.y, q.z, q.w}) {
        ImGui::TableNextColumn();
        right_aligned(fmt::format("{:.3f}", part * std::copysign(1.0F, q.w)));
    }
}

void draw_probe(Context& context) {
    const Selection& selection = context.selection();
    const LoadedModel& loaded = context.workspace.chosen_model();
    const RigFinding* tangle = find_finding(loaded.findings, crossed_map_code);
    if (selection.joint) {
        if (small_button(selection.is_assigning ? "Cancel" : "Pick its bone")) {
            context.ask(intent::PickBone{!selection.is_assigning});
        }
        ImGui::SameLine();
        wrapped(selection.is_assigning
                    ? fmt::format("Click the bone for {} in the view or the tree.", joint_title(*selection.joint))
                    : loaded.mapping.evidence[selection.side][*selection.joint].reason,
                selection.is_assigning ? palette::chosen : dim_text);
    }
    if (tangle != nullptr) {
        wrapped(tangle->message, palette::invalid);
        return;
    }
    if (!selection.bone) {
        wrapped(selection.joint ? "" : "Choose a joint or a bone to see its rest pose beside its modified pose.",
                dim_text);
        return;
    }
    if (!ImGui::BeginTable("probe", 8, ImGuiTableFlags_SizingStretchSame)) {
        return;
    }
    const Node& node = loaded.model().nodes[*selection.bone];
    ImGui::TableSetupColumn("pose", ImGuiTableColumnFlags_WidthFixed, em(7.6F));
    table_cell("Local, in file units", false, dim_text);
    for (const char* header : {"x", "y", "z", "qx", "qy", "qz", "qw"}) {
        table_cell(header, true, dim_text);
    }
    draw_pose_row("Rest", decompose(node.local));
    if (const Retargeter* retargeter =
            context.workspace.inspection().retargeter(selection.side, context.tools().method)) {
        draw_pose_row("Modified", retargeter->local(*selection.bone));
    }
    ImGui::EndTable();
}

std::pair<std::string_view, glm::vec3> engine_verdict(const Inspection& inspection, Side side, Joint joint,
                                                      std::optional<NodeIndex> bone) {
    const Retargeter* engine = inspection.retargeter(side, RetargetMethod::engine);
    if (!bone || engine == nullptr) {
        return {"", dim_text};
    }
    if (engine->driven()[joint] != bone) {
        return {"no", palette::invalid};
    }
    return engine->is_held(joint) ? std::pair{"held", palette::held} : std::pair{"yes", palette::tracked};
}

} // namespace

void RigBones::draw_bone_menu(Context& context, Joint joint) {
    const WidgetScope scope{"bone menu"};
    const LoadedModel& loaded = context.workspace.chosen_model();
    const Side side = context.selection().side;
    const auto current = loaded.mapping.bones[side][joint];
    const auto assign = [&](std::optional<NodeIndex> node) {
        context.ask(intent::Remap{assign_bone(loaded.mapping.bones, side, joint, node)});
        ImGui::CloseCurrentPopup();
    };
    const bool is_opening = ImGui::IsWindowAppearing();
    if (is_opening) {
        menu_search_.clear();
        ImGui::SetKeyboardFocusHere();
        context.ask(intent::ChooseJoint{side, joint});
    }
    ImGui::SetNextItemWidth(em(18));
    ImGui::InputTextWithHint("##search", "Search", &menu_search_);
    if (selectable("No bone", !current)) {
        assign(std::nullopt);
    }
    ImGui::BeginChild("bones", {em(18), em(14)});
    list_nodes(loaded.model(), menu_search_, is_opening ? current : std::nullopt, [&](NodeIndex node) {
        if (choosable(printable(loaded.model().nodes[node].name), node == current)) {
            assign(node);
        }
    });
    ImGui::EndChild();
}

void RigBones::draw_joint_table(Context& context) {
    const Selection& selection = context.selection();
    const LoadedModel& loaded = context.workspace.chosen_model();
    if (!ImGui::BeginTable("map", 4,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_SizingFixedFit)) {
        return;
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Joint", 0, em(8.5F));
    ImGui::TableSetupColumn("Bone", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("Sure", 0, em(2.2F));
    ImGui::TableSetupColumn("Engine", 0, em(2.9F));
    ImGui::TableHeadersRow();
    const RigFinding* tangle = find_finding(loaded.findings, crossed_map_code);
    for (const Joint joint : all_joints) {
        const auto bone = loaded.mapping.bones[selection.side][joint];
        const Evidence& evidence = loaded.mapping.evidence[selection.side][joint];
        ImGui::PushID(std::to_underlying(joint));
        ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding, 0);
        ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 2 * ImGui::GetStyle().CellPadding.y);
        ImGui::TableNextColumn();
        const bool is_marked = bone && std::ranges::contains(selection.marked_bones, *bone);
        if (choosable(joint_title(joint), joint == selection.joint,
                      ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowOverlap,
                      is_marked ? palette::pinched : palette::plain)) {
            context.ask(intent::ChooseJoint{selection.side, joint});
        }
        if (joint == selection.joint && std::exchange(revealed_joint_, joint) != joint && !ImGui::IsItemVisible()) {
            ImGui::SetScrollHereY();
        }
        ImGui::TableNextColumn();
        const std::string name = bone ? printable(loaded.model().nodes[*bone].name) : "missing";
        const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos());
        if (ImGui::Button("##bone", {-1, 0})) {
            ImGui::OpenPopup("menu");
        }
        note_item(fmt::format("bone of {}", joint_names[joint]), name);
        ImGui::PopStyleVar(2);
        tooltip(fmt::format("{}\nThe engine looks for {}. Click to choose another bone.", name,
                            engine::bone_name(selection.side, joint)));
        const bool is_tangled = tangle != nullptr && std::ranges::contains(tangle->bones, bone);
        const glm::vec3 name_color = bone ? palette::plain : palette::estimated;
        ImGui::GetWindowDrawList()->AddText({corner.x + em(0.25F), corner.y},
                                            packed(is_tangled ? palette::invalid : name_color),
                                            ending_that_fits(name, ImGui::GetItemRectSize().x - em(0.5F)).c_str());
        if (ImGui::BeginPopup("menu")) {
            draw_bone_menu(context, joint);
            ImGui::EndPopup();
        }
        ImGui::TableNextColumn();
        right_aligned(bone ? fmt::format("{:.0f}%", 100 * evidence.confidence) : "",
                      evidence.confidence < 0.6F ? palette::estimated : dim_text);
        tooltip(evidence.reason);
        ImGui::TableNextColumn();
        const auto [verdict, color] = engine_verdict(context.workspace.inspection(), selection.side, joint, bone);
        text(verdict, color);
        tooltip("Whether the engine drives this bone with this joint. \"held\" means that the joint is invalid and the "
                "bone keeps its "
                "last local pose; engine versions differ there, so that is no prediction.");
        ImGui::PopID();
    }
    ImGui::EndTable();
}

void RigBones::draw_tree(Context& context) {
    const WidgetScope scope{"bone tree"};
    const Selection& selection = context.selection();
    const LoadedModel& loaded = context.workspace.chosen_model();
    const Model& model = loaded.model();
    ImGui::SetNextItemWidth(-1);
    ImGui::InputTextWithHint("##tree", "Search the bones", &tree_search_);
    ImGui::BeginChild("tree", {}, 0, ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 2 * ImGui::GetStyle().CellPadding.y);
    const bool has_new_choice = std::exchange(revealed_bone_, selection.bone) != selection.bone;
    list_nodes(model, tree_search_, has_new_choice ? selection.bone : std::nullopt, [&](NodeIndex node) {
        const auto joint = joint_of(loaded.mapping.bones[selection.side], node);
        const std::string line =
            std::string(tree_search_.empty() ? 2 * depth_of(model, node) : 0, ' ') + printable(model.nodes[node].name);
        const glm::vec3 color = std::ranges::contains(selection.marked_bones, node) ? palette::pinched
                                : joint                                             ? palette::plain
                                                                                    : dim_text;
        if (choosable(line, node == selection.bone, 0, color)) {
            context.ask(intent::ChooseBone{selection.side, node});
        }
        tooltip(fmt::format("{}\n{}, {}", printable(model.nodes[node].name),
                            model.nodes[node].is_bone    ? "Bone"
                            : model.nodes[node].has_mesh ? "Mesh"
                                                         : "Plain node",
                            joint ? joint_title(*joint) : "unmapped"));
        // Makes the line's width count, so that deep names can be scrolled to.
        ImGui::SameLine(ImGui::CalcTextSize(line.c_str()).x);
        ImGui::Dummy({1, em(1)});
    });
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

void RigBones::draw(Context& context) {
    draw_toolbar(context);
    const float height = std::max(ImGui::GetContentRegionAvail().y - em(probe_height_em), em(8));
    ImGui::BeginChild("joints", {0.67F * ImGui::GetContentRegionAvail().x, height});
    draw_joint_table(context);
    ImGui::EndChild();
    ImGui::SameLine();
    ImGui::BeginChild("bones", {0, height});
    draw_tree(context);
    ImGui::EndChild();
    ImGui::Separator();
    ImGui::BeginChild("probe");
    draw_probe(context);
    ImGui::EndChild();
}

} // namespace handscope::ui
