#include "app/attach/ladder.hpp"
#include "app/panels/panel.hpp"
#include "core/base/text.hpp"

namespace handscope::ui {

namespace {

void draw_ladder(const std::vector<xr::StepResult>& ladder, const EnumNames<xr::Step>& names) {
    if (!ImGui::BeginTable("ladder", 3, ImGuiTableFlags_SizingFixedFit)) {
        return;
    }
    ImGui::TableSetupColumn("outcome", 0, em(2));
    ImGui::TableSetupColumn("step");
    ImGui::TableSetupColumn("detail", ImGuiTableColumnFlags_WidthStretch);
    for (std::size_t step = 0; step < names.values.size(); ++step) {
        const xr::StepResult* result = step < ladder.size() ? &ladder[step] : nullptr;
        ImGui::TableNextColumn();
        text(result == nullptr ? "–"
             : result->ok      ? "OK"
                               : "FAIL",
             result == nullptr ? dim_text
             : result->ok      ? palette::tracked
                               : palette::invalid);
        ImGui::TableNextColumn();
        text(names.values[step], result != nullptr ? palette::plain : dim_text);
        ImGui::TableNextColumn();
        wrapped(result != nullptr ? printable(result->detail) : "not reached", dim_text);
    }
    ImGui::EndTable();
    if (!ladder.back().ok) {
        wrapped(ladder.back().remedy, palette::estimated);
    }
}

void draw_requests(Context& context, const xr::Status& status) {
    Tools tools = context.tools();
    xr::TrackingRequest& request = tools.tracking;
    const auto row = [](const char* name, bool is_offered, const auto& widget) {
        caption(name);
        ImGui::SameLine(em(7));
        if (is_offered) {
            widget();
        } else {
            text("not offered by this runtime", dim_text);
        }
    };
    row("Data source", status.offers_data_source,
        [&] { segmented("source", request.source, EnumNames<DataSource>{{"either", "optical", "controller"}}); });
    row("Motion range", status.offers_motion_range,
        [&] { segmented("range", request.motion_range, xr::motion_range_names); });
    context.change(tools);
}

void draw_attached(const attach::Status& status, const std::vector<xr::StepResult>& ladder) {
    if (button("Copy as text")) {
        ImGui::SetClipboardText(attach::diagnosis_text(ladder, status).c_str());
    }
    tooltip("Copies this panel, for a bug report.");
    for (const std::string& warning : attach::warnings(status)) {
        wrapped(printable(warning), palette::estimated);
    }
    ImGui::SeparatorText("From the runtime, through the program, to your model");
    draw_ladder(ladder, attach::step_names);
    ImGui::SeparatorText("The program");
    draw_facts(attach::describe(status));
    if (const auto checklist = attach::engine_checklist(status); !checklist.empty()) {
        ImGui::SeparatorText("If the hands arrive and the model stands still");
        for (int number = 1; const std::string_view item : checklist) {
            wrapped(fmt::format("{}. {}", number++, item));
        }
    }
}

class RuntimePanel final : public Panel {
public:
    void draw(Context& context) override;
};

void RuntimePanel::draw(Context& context) {
    const Sources& sources = context.workspace.sources();
    if (const attach::Status* program = sources.live().program()) {
        draw_attached(*program, context.workspace.ladder());
        return;
    }
    if (sources.live().runtime() == nullptr) {
        wrapped("Handscope has not asked OpenXR for hands. Connect to see each step from the runtime to your model, "
                "and where it stops.",
                dim_text);
        if (button("Connect")) {
            context.ask(intent::Reconnect{});
        }
        return;
    }
    const xr::Status& status = *sources.live().runtime();
    const std::vector<xr::StepResult> ladder = context.workspace.ladder();
    if (button("Copy as text")) {
        ImGui::SetClipboardText(xr::diagnosis_text(ladder, status, sources.live_feed().latest).c_str());
    }
    tooltip("Copies this panel and the list of extensions, for a bug report.");
    ImGui::SameLine();
    if (button("Reconnect", !status.running && !status.is_stuck)) {
        context.ask(intent::Reconnect{});
    }
    ImGui::SameLine();
    if (button("Recall the board", status.running && status.kind == xr::SessionKind::headset_view)) {
        context.ask(intent::ShowBoard{true});
    }
    tooltip("Brings the panels in the headset in front of the wearer.");
    ImGui::SeparatorText("From the runtime to your model");
    draw_ladder(ladder, xr::step_names);
    if (status.runtime.empty()) {
        return;
    }
    ImGui::SeparatorText("Ask the runtime for");
    draw_requests(context, status);
    ImGui::SeparatorText("Session");
    draw_facts(xr::describe(status, sources.live_feed().latest));
    if (ImGui::TreeNode("offered", "%zu extensions offered", status.offered_extensions.size())) {
        for (const std::string& name : status.offered_extensions) {
            text(printable(name), std::ranges::contains(status.enabled_extensions, name) ? palette::plain : dim_text);
        }
        ImGui::TreePop();
    }
}

} // namespace

std::unique_ptr<Panel> make_runtime_panel() {
    return std::make_unique<RuntimePanel>();
}

} // namespace handscope::ui
