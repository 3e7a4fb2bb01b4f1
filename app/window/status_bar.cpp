#include "app/window/status_bar.hpp"

#include "app/attach/ladder.hpp"
#include "app/ui/time_axis.hpp"
#include "core/base/text.hpp"
#include "core/recording/length_unit.hpp"

namespace handscope::ui {

namespace {

void draw_source_menu(Context& context) {
    const Sources& sources = context.workspace.sources();
    const attach::Status* program = sources.live().program();
    const std::string runtime = sources.live().runtime() != nullptr ? sources.live().runtime()->runtime : "";
    const EnumArray<SourceKind, std::string> titles{
        {program != nullptr ? printable(program->program)
         : runtime.empty()  ? "Live (OpenXR)"
                            : fmt::format("Live ({})", printable(runtime.substr(0, runtime.find('(')))),
         "Simulator", sources.file() != nullptr ? sources.file()->name : "", "Wiggle"}};
    const glm::vec2 corner = to_glm(ImGui::GetCursorScreenPos()) + to_glm(ImGui::GetStyle().FramePadding);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const float width = std::min(ImGui::CalcTextSize(titles[sources.kind()].c_str()).x, em(12));
    ImGui::SetNextItemWidth(width + em(2.6F));
    if (begin_combo("##source", "")) {
        for (const SourceKind kind : {SourceKind::live, SourceKind::simulator, SourceKind::recording}) {
            ImGui::PushID(std::to_underlying(kind));
            if (!titles[kind].empty() && choosable(titles[kind], kind == sources.kind())) {
                context.ask(intent::ChooseSource{kind});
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
    const xr::Status& status = *workspace.sources().live().runtime();
    const xr::StepResult blocked = workspace.ladder().back();
    if (status.is_stuck) {
        return fmt::format("{}. {}", printable(blocked.detail), blocked.remedy);
    }
    if (!status.settled) {
        return "Looking for an OpenXR runtime.";
    }
    if (!status.interruption.empty()) {
        return printable(status.interruption) +
               (status.awaits_user ? ". Reconnect once it runs again." : ". Handscope goes on as soon as it is back.");
    }
    constexpr EnumNames<xr::Step> causes{{"No OpenXR runtime answers.", "The runtime has no hand tracking extension.",
                                          "No headset was found.", "The system does not track hands.",
                                          "The session is not running.", "The runtime refused a hand tracker."}};
    if (blocked.step <= xr::Step::tracker) {
        return fmt::format("{} The Runtime panel says what to do.", causes[blocked.step]);
    }
    const bool has_only_controllers = blocked.step == xr::Step::hand &&
                                      std::ranges::any_of(workspace.sources().live_feed().latest.hands, &Hand::active);
    return has_only_controllers
               ? "These hands are made from controllers, and a game may get none. The Runtime panel says more."
               : "";
}

/// Handscope creates an OpenXR instance only when asked, and this is where the user asks.
void draw_connect_button(Context& context) {
    const Sources& sources = context.workspace.sources();
    const xr::Status* runtime = sources.live().runtime();
    const bool has_not_asked =
        runtime == nullptr && sources.live().program() == nullptr && sources.kind() == SourceKind::simulator;
    const bool has_given_up = runtime != nullptr && runtime->awaits_user && !runtime->is_stuck &&
                              (sources.awaits_live() || context.playhead().shows(sources.live_feed()));
    if (!has_not_asked && !has_given_up) {
        return;
    }
    if (button(!has_given_up                   ? "Use live hands"
               : runtime->interruption.empty() ? "Try again###Reconnect"
                                               : "Reconnect")) {
        context.ask(intent::PreferLive{});
    }
    tooltip("Connects to the active OpenXR runtime, which starts it if it is not running.");
    ImGui::SameLine();
}

std::string attachment_text(const Workspace& workspace) {
    const attach::Status& status = *workspace.sources().live().program();
    const std::string program = printable(status.program);
    const char* stale =
        status.frames > 0 ? " These hands are the last that it got." : " The Runtime panel says how far it got.";
    if (status.ending) {
        return fmt::format("{} {}.{}", program, status.ending->text, stale);
    }
    if (!status.is_receiving) {
        return fmt::format("{} is not asking for hands.{}", program, stale);
    }
    const std::string replay =
        status.replay.empty() ? "" : fmt::format("{} is getting {} as its hands. ", program, printable(status.replay));
    return replay + (status.dropped_samples + status.unshown_frames > 0 || !status.problem.empty()
                         ? printable(attach::warnings(status).front())
                         : "");
}

std::string banner_text(const Workspace& workspace) {
    const Sources& sources = workspace.sources();
    switch (sources.kind()) {
    case SourceKind::live:
        return sources.playhead().shows_the_past()   ? "This is the past, not the live hands."
               : sources.live().program() != nullptr ? attachment_text(workspace)
                                                     : why_no_hands(workspace);
    case SourceKind::simulator:
        return "These hands are simulated. " + (sources.awaits_live() ? why_no_hands(workspace) : "");
    case SourceKind::wiggle: return "These hands are simulated: only the chosen joint moves.";
    case SourceKind::recording: break;
    }
    const Origin origin = workspace.inspection().frame().origin;
    return fmt::format("{}{}{}",
                       origin == Origin::simulator ? "This recording holds simulated hands. "
                       : origin == Origin::replay  ? "This recording holds hands that were replayed into a program. "
                                                   : "",
                       workspace.keeper().has_work_of(sources.playhead().owner())
                           ? "This file cannot take your markers and labels: Save puts them in a new one. "
                           : "",
                       sources.playhead().knows_the_past() || !sources.playhead().is_paused()
                           ? ""
                           : "Pinch states and held bones are provisional until it is read this far.");
}

void draw_source_badges(const Workspace& workspace,
                        const std::function<void(std::string_view, const glm::vec3&, std::string_view)>& add) {
    const Sources& sources = workspace.sources();
    if (sources.kind() == SourceKind::live && !sources.playhead().shows_the_past()) {
        add(!sources.live().is_receiving()      ? "OFFLINE"
            : sources.playhead().is_replaying() ? "REPLAY"
                                                : "LIVE",
            !sources.live().is_receiving()      ? palette::invalid
            : sources.playhead().is_replaying() ? palette::estimated
                                                : palette::tracked,
            "Whether frames are arriving, and whether they are a runtime's.");
        add(xr::session_state_names[sources.live().session_state()],
            sources.live().session_state() == xr::SessionState::focused ? palette::tracked : palette::estimated,
            "The OpenXR session's state. Only FOCUSED has input focus.");
        return;
    }
    add(sources.kind() == SourceKind::recording ? "REPLAY"
        : sources.kind() == SourceKind::live    ? "PAST"
                                                : "SIMULATED",
        palette::estimated, "These hands are not live.");
    if (sources.playhead().details().derived[Derived::focused]) {
        add("focus assumed", dim_text, "The file does not say whether the session had input focus.");
    } else {
        const bool focused = workspace.inspection().frame().focused;
        add(focused ? "focus" : "no focus", focused ? dim_text : palette::estimated,
            "Whether this frame has input focus. Without it no hand pinches.");
    }
}

} // namespace

void draw_status(Context& context) {
    const WidgetScope scope{"status"};
    const Frame& frame = context.workspace.inspection().frame();
    draw_source_menu(context);
    const auto add = [](std::string_view word, const glm::vec3& color, std::string_view help) {
        ImGui::SameLine();
        badge(word, color);
        tooltip(help);
    };
    draw_source_badges(context.workspace, add);
    for (const Side side : both_sides) {
        const HandState state = state_of(frame.hands[side]);
        add(fmt::format("{} {}", side_titles[side], hand_state_names[state]),
            state == HandState::tracked            ? palette::tracked
            : state == HandState::inactive         ? dim_text
            : state == HandState::partly_estimated ? palette::estimated
                                                   : palette::invalid,
            "\"tracked\" means that all 26 joints have all four flags.");
    }
    if (const Details& details = context.playhead().details(); has_inferences(details)) {
        add("DERIVED", palette::estimated,
            fmt::format("Derived, not recorded:\n- {}", fmt::join(derived_statements(details), "\n- ")));
    }
    if (frame.space != Space::unknown && ImGui::GetWindowWidth() > em(60)) {
        add(EnumNames<Space>{{"", "STAGE", "LOCAL", "VIEW", "OTHER SPACE"}}[frame.space], dim_text,
            "The tracking space that poses are given in.");
    }
}

void draw_record_button(Context& context) {
    const WidgetScope scope{"status"};
    const Feed* feed = context.workspace.sources().recorded();
    if (feed == nullptr) {
        if (button("Record", context.workspace.capture().can_record())) {
            context.ask(intent::Record{true});
        }
        tooltip("Records these hands to a new file in your recordings folder. R");
        return;
    }
    ImGui::PushStyleColor(ImGuiCol_Button, rgba(palette::invalid * 0.6F));
    if (button(fmt::format("Stop {}###Record", format_time(feed->recorder->duration(), 0)).c_str())) {
        context.ask(intent::Record{false});
    }
    ImGui::PopStyleColor();
    tooltip("Recording to " + printable(to_utf8(feed->recorder_path)));
}

bool has_banner(const Workspace& workspace) {
    return !banner_text(workspace).empty() || workspace.recordings().fitting_unit();
}

void draw_notices(Context& context) {
    const WidgetScope scope{"notices"};
    if (const std::string banner = banner_text(context.workspace); !banner.empty()) {
        if (const Sources& sources = context.workspace.sources();
            sources.playhead().shows_the_past() && sources.kind() == SourceKind::live) {
            if (button("Go live")) {
                context.ask(intent::Resume{});
            }
            ImGui::SameLine();
        }
        draw_connect_button(context);
        wrapped(banner, palette::estimated);
    }
    if (const auto unit = context.workspace.recordings().fitting_unit()) {
        if (button(fmt::format("Read it in {}", unit_titles[*unit]).c_str())) {
            context.ask(intent::ChooseUnit{*unit});
        }
        ImGui::SameLine();
        wrapped("In the unit that it was read in, this hand is not of human size.", palette::invalid);
    }
    draw_messages(context);
}

void draw_messages(Context& context) {
    const Jobs& jobs = context.workspace.jobs();
    if (jobs.is_busy()) {
        if (button("Cancel")) {
            context.ask(intent::CancelJob{});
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
        if (button("Dismiss")) {
            context.ask(intent::Dismiss{index});
        }
        ImGui::SameLine();
        if (!messages[index].confined_model.empty()) {
            if (button("Allow a folder...")) {
                context.files.ask_to_allow_assets(messages[index].confined_model);
            }
            ImGui::SameLine();
        }
        wrapped(printable(messages[index].text), messages[index].is_error ? palette::invalid : palette::plain);
        ImGui::PopID();
    }
}

} // namespace handscope::ui
