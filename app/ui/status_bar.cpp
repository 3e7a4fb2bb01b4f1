#include "app/ui/status_bar.hpp"

#include "core/base/text.hpp"

namespace handscope::ui {

namespace {

void draw_source_menu(Context& context) {
    const Sources& sources = context.workspace.sources();
    const std::string& runtime = sources.live_status().runtime;
    const EnumArray<SourceKind, std::string, 4> titles{
        {runtime.empty() ? "Live (OpenXR)" : fmt::format("Live ({})", printable(runtime.substr(0, runtime.find('(')))),
         "Simulator", sources.playback() != nullptr ? sources.recording_name() : "", "Wiggle"}};
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos()) + to_glm(ImGui::GetStyle().FramePadding);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float width = std::min(ImGui::CalcTextSize(titles[sources.kind()].c_str()).x, em(12));
    ImGui::SetNextItemWidth(width + em(2.6F));
    if (ImGui::BeginCombo("##source", "")) {
        for (const SourceKind kind : {SourceKind::live, SourceKind::simulator, SourceKind::recording}) {
            ImGui::PushID(std::to_underlying(kind));
            if (!titles[kind].empty() && choosable(titles[kind], kind == sources.kind())) {
                context.intents.emplace_back(intent::ChooseSource{kind});
            }
            ImGui::PopID();
        }
        ImGui::Dummy({em(14), 0});
        ImGui::EndCombo();
    }
    const ImVec4 clip{corner.x, corner.y, corner.x + width, corner.y + em(1.2F)};
    canvas.AddText(nullptr, 0, to_imgui(corner), packed(palette::plain), titles[sources.kind()].c_str(), nullptr, 0,
                   &clip);
}

std::string why_no_hands(const Workspace& workspace) {
    const xr::Status& status = workspace.sources().live_status();
    const xr::Rung blocked = workspace.ladder().back();
    if (!status.settled) {
        return "Looking for an OpenXR runtime.";
    }
    if (!status.interruption.empty()) {
        return printable(status.interruption) + (status.awaits_user ? ". Reconnect in the Runtime panel."
                                                                    : ". Handscope reconnects as soon as it is back.");
    }
    constexpr EnumNames<xr::Step, 6> causes{
        {"No OpenXR runtime answers.", "The runtime has no hand tracking extension.", "No headset was found.",
         "The system does not track hands.", "The session is not running.", "The runtime refused a hand tracker."}};
    return blocked.step <= xr::Step::tracker
               ? fmt::format("{} The Runtime panel says what to do.", causes[blocked.step])
               : "";
}

std::string banner_text(const Workspace& workspace) {
    const Sources& sources = workspace.sources();
    switch (sources.kind()) {
    case SourceKind::live: return why_no_hands(workspace);
    case SourceKind::simulator:
        return "These hands are simulated. " + (sources.awaits_live() ? why_no_hands(workspace) : "");
    case SourceKind::wiggle: return "These hands are simulated: only the chosen joint moves.";
    case SourceKind::recording: break;
    }
    return workspace.inspection().frame().origin == Origin::simulator ? "This recording holds simulated hands." : "";
}

} // namespace

void draw_status(Context& context) {
    const Sources& sources = context.workspace.sources();
    const Frame& frame = context.workspace.inspection().frame();
    const xr::Status& status = sources.live_status();
    draw_source_menu(context);
    const auto add = [](std::string_view word, const glm::vec3& color, std::string_view help) {
        ImGui::SameLine();
        badge(word, color);
        tooltip(help);
    };
    if (sources.kind() == SourceKind::live) {
        add(status.running ? "LIVE" : "OFFLINE", status.running ? palette::tracked : palette::invalid,
            "Whether frames are arriving from the runtime.");
        add(xr::session_state_names[status.state],
            status.state == xr::SessionState::focused ? palette::tracked : palette::estimated,
            "The OpenXR session's state. Only FOCUSED has input focus.");
    } else {
        add(sources.kind() == SourceKind::recording ? "REPLAY" : "SIMULATED", palette::estimated,
            "These hands are not live.");
        add(frame.focused ? "focus" : "no focus", frame.focused ? dim_text : palette::estimated,
            "Whether this frame has input focus. Without it no hand pinches.");
    }
    for (const Side side : both_sides) {
        const HandState state = state_of(frame.hands[side]);
        add(fmt::format("{} {}", side_titles[side], hand_state_names[state]),
            state == HandState::tracked            ? palette::tracked
            : state == HandState::inactive         ? dim_text
            : state == HandState::partly_estimated ? palette::estimated
                                                   : palette::invalid,
            "\"tracked\" means that all 26 joints have all four flags.");
    }
    if (frame.space != Space::unknown && ImGui::GetWindowWidth() > em(60)) {
        add(frame.space == Space::stage ? "STAGE" : "LOCAL", dim_text, "The tracking space that poses are given in.");
    }
}

bool has_banner(const Workspace& workspace) {
    return !banner_text(workspace).empty();
}

void draw_notices(Context& context) {
    if (const std::string banner = banner_text(context.workspace); !banner.empty()) {
        wrapped(banner, palette::estimated);
    }
    const Jobs& jobs = context.workspace.jobs();
    if (jobs.is_busy()) {
        if (ImGui::Button("Cancel")) {
            context.intents.emplace_back(intent::CancelJob{});
        }
        ImGui::SameLine();
        ImGui::ProgressBar(static_cast<float>(jobs.progress() < 0 ? -ImGui::GetTime() : jobs.progress()), {em(8), 0},
                           "");
        ImGui::SameLine();
        wrapped(jobs.title());
    }
    const std::vector<Message>& messages = context.workspace.messages();
    for (std::size_t index = 0; index < messages.size(); ++index) {
        ImGui::PushID(static_cast<int>(index));
        if (ImGui::Button("Dismiss")) {
            context.intents.emplace_back(intent::Dismiss{index});
        }
        ImGui::SameLine();
        wrapped(printable(messages[index].text), messages[index].is_error ? palette::invalid : palette::plain);
        ImGui::PopID();
    }
}

} // namespace handscope::ui
