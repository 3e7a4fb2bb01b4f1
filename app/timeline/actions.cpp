#include "app/timeline/actions.hpp"

#include "core/recording/formats.hpp"

namespace handscope::ui {

void toggle_pause(Context& context) {
    Playback playback = context.playhead().playback();
    playback.is_paused = !playback.is_paused;
    context.ask(intent::SetPlayback{playback});
}

void hold_still(Context& context) {
    if (context.playhead().clip() == nullptr) {
        toggle_pause(context);
    }
}

void select_span(Context& context, std::optional<TimeSpan> span) {
    Playback playback = context.playhead().playback();
    playback.is_paused = playback.is_paused || context.playhead().clip() == nullptr;
    playback.selection = span && span->start < span->end ? span : std::nullopt;
    context.ask(intent::SetPlayback{playback});
}

void add_marker(Context& context, Time time) {
    std::vector<Marker> markers = context.playhead().details().markers;
    markers.push_back({time, fmt::format("Marker {}", markers.size() + 1)});
    context.ask(intent::SetMarkers{std::move(markers)});
}

void add_label(Context& context, Side side, TimeSpan span) {
    Labels labels = context.playhead().details().labels.value_or(Labels{"drawn", {}});
    std::erase_if(labels.pinches, [&](const Label& label) {
        return label.side == side && label.start <= span.end && label.end >= span.start;
    });
    labels.pinches.push_back({side, span.start, span.end});
    context.ask(intent::SetLabels{std::move(labels)});
}

void ask_to_save(Context& context) {
    const Sources& sources = context.workspace.sources();
    const auto selection = context.playhead().playback().selection;
    // Otherwise the moment could pass out of the two minutes while the user types a name.
    hold_still(context);
    std::filesystem::path suggestion = sources.kind() == SourceKind::recording ? sources.file()->path : "moment";
    const char* whole = extension_of(suggestion) == ".hands" ? "-copy.hands" : ".hands";
    suggestion.replace_extension() += selection ? "-part.hands" : whole;
    const TimeSpan span = selection.value_or(context.playhead().extent());
    context.files.ask_to_save(
        fmt::format("Save {:.1f} s as {}", to_seconds(span.end - span.start), writable_extensions()), suggestion,
        [selection](std::filesystem::path path) { return intent::SaveRecording{std::move(path), selection}; });
}

void handle_timeline_keys(Context& context) {
    const Playhead& playhead = context.playhead();
    const auto pressed = [](ImGuiKeyChord keys) { return ImGui::IsKeyChordPressed(keys); };
    const TimeSpan selected = playhead.playback().selection.value_or(playhead.extent());
    const int frames =
        (ImGui::IsKeyPressed(ImGuiKey_RightArrow) ? 1 : 0) - (ImGui::IsKeyPressed(ImGuiKey_LeftArrow) ? 1 : 0);
    if (frames != 0) {
        context.ask(intent::Step{frames * (ImGui::GetIO().KeyShift ? 10 : 1)});
    } else if (pressed(ImGuiKey_Space)) {
        toggle_pause(context);
    } else if (pressed(ImGuiKey_Home) || pressed(ImGuiKey_End)) {
        context.ask(intent::ShowMoment{pressed(ImGuiKey_Home) ? playhead.extent().start : playhead.extent().end});
    } else if (pressed(ImGuiKey_M)) {
        add_marker(context, playhead.position());
    } else if (pressed(ImGuiKey_I)) {
        select_span(context, TimeSpan{playhead.position(), selected.end});
    } else if (pressed(ImGuiKey_O)) {
        select_span(context, TimeSpan{selected.start, playhead.position()});
    } else if (pressed(ImGuiKey_Escape) && playhead.playback().selection) {
        select_span(context, {});
    } else if (pressed(ImGuiMod_Ctrl | ImGuiKey_S)) {
        ask_to_save(context);
    } else if (pressed(ImGuiKey_R)) {
        context.ask(intent::Record{context.workspace.sources().recorded() == nullptr});
    } else if (pressed(ImGuiKey_L) && playhead.shows_the_past()) {
        context.ask(intent::Resume{});
    }
}

} // namespace handscope::ui
