#include "app/window/import_columns.hpp"

#include "core/base/text.hpp"

namespace handscope::ui {

namespace {

// clang-format off
constexpr EnumNames<Field> field_titles{{
    "position x", "position y", "position z", "quaternion x", "quaternion y", "quaternion z", "quaternion w",
    "matrix 0,0", "matrix 0,1", "matrix 0,2", "matrix 1,0", "matrix 1,1", "matrix 1,2", "matrix 2,0", "matrix 2,1",
    "matrix 2,2", "velocity x", "velocity y", "velocity z", "angular velocity x", "angular velocity y",
    "angular velocity z", "radius", "OpenXR flags", "is tracked", "is valid", "is active", "is lost", "confidence",
    "side", "is left", "is right", "the row's joint", "time", "frame number", "has focus",
}};
// clang-format on
constexpr EnumNames<Owner> owner_titles{{"", "left", "right", "first hand", "second hand", "head"}};

std::string role_title(const ColumnRole& role) {
    const auto word = [](std::string_view name) { return name.empty() ? "" : std::string{name} + ' '; };
    return word(owner_titles[role.owner]) + word(role.joint ? joint_names[*role.joint] : "") +
           std::string{field_titles[role.field]};
}

} // namespace

void ImportColumns::draw_role(Context& context, const ImportDraft& draft) {
    const LogPreview::Column& column = draft.preview->columns[chosen_];
    ColumnRole role = column.role.value_or(ColumnRole{});
    std::optional<Field> field = column.role.transform([](const ColumnRole& each) { return each.field; });
    std::optional<Owner> owner = role.owner != Owner::any ? std::optional{role.owner} : std::nullopt;
    ImGui::BeginDisabled(draft.is_outdated);
    ImGui::PushItemWidth((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3);
    bool has_changed = optional_choice("##owner", owner, owner_titles, "the row's hand", 1);
    ImGui::SameLine();
    has_changed = optional_choice("##joint", role.joint, joint_names, "no one joint") || has_changed;
    ImGui::SameLine();
    if (optional_choice("##field", field, field_titles, "not used") || has_changed) {
        // Choosing a joint for a column that is not used makes it that joint's position.
        const bool is_used = field || has_changed;
        role = {owner.value_or(Owner::any), role.joint, field.value_or(Field::px)};
        context.ask(
            intent::DraftImport{draft.path, reassign(draft.options, *draft.preview, chosen_,
                                                     is_used ? std::optional{role} : std::nullopt, moves_joint_)});
    }
    ImGui::PopItemWidth();
    checkbox("Move a joint's columns together", moves_joint_);
    ImGui::SameLine();
    if (button("Reset columns", !draft.options.columns.empty())) {
        intent::DraftImport reset{draft.path, draft.options};
        reset.options.columns.clear();
        context.ask(reset);
    }
    ImGui::EndDisabled();
}

void ImportColumns::draw_table(const ImportDraft& draft) {
    if (!ImGui::BeginTable("columns", 3,
                           ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY | ImGuiTableFlags_Resizable |
                               ImGuiTableFlags_PadOuterX)) {
        return;
    }
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Column", ImGuiTableColumnFlags_WidthStretch, 5);
    ImGui::TableSetupColumn("Example", ImGuiTableColumnFlags_WidthStretch, 2);
    ImGui::TableSetupColumn("Read as", ImGuiTableColumnFlags_WidthStretch, 5.5F);
    ImGui::TableHeadersRow();
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(draft.preview->columns.size())); clipper.Step();) {
        for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
            const LogPreview::Column& column = draft.preview->columns[row];
            ImGui::TableNextColumn();
            ImGui::PushID(row);
            if (choosable(printable(column.name), std::cmp_equal(row, chosen_), ImGuiSelectableFlags_SpanAllColumns)) {
                chosen_ = static_cast<std::size_t>(row);
            }
            ImGui::PopID();
            ImGui::TableNextColumn();
            text(printable(column.example), dim_text);
            ImGui::TableNextColumn();
            const bool is_own_choice = draft.options.columns.contains(column.name);
            text((is_own_choice ? "* " : "") + column.role.transform(role_title).value_or("not used"),
                 is_own_choice ? palette::chosen
                 : column.role ? palette::plain
                               : dim_text);
        }
    }
    ImGui::EndTable();
}

void ImportColumns::draw(Context& context, const ImportDraft& draft) {
    if (!draft.preview || draft.preview->columns.empty()) {
        return;
    }
    chosen_ = std::min(chosen_, draft.preview->columns.size() - 1);
    ImGui::SeparatorText("Columns");
    text(fmt::format("Read '{}' as", printable(draft.preview->columns[chosen_].name)), dim_text);
    draw_role(context, draft);
    draw_table(draft);
}

} // namespace handscope::ui
