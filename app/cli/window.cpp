#include "app/attach/attachment.hpp"
#include "app/cli/attach.hpp"
#include "app/cli/output.hpp"
#include "app/headset/loader_log.hpp"
#include "app/headset/vulkan_graphics.hpp"
#include "app/panels/panel_table.hpp"
#include "app/platform/system.hpp"
#include "app/state/program_hands.hpp"
#include "app/state/runtime_hands.hpp"
#include "app/window/desktop_window.hpp"
#include "app/window/screenshot.hpp"
#include "core/base/clock.hpp"
#include "core/base/text.hpp"

#include <future>

namespace handscope::cli {

namespace {

using namespace std::chrono_literals;

std::ptrdiff_t count_files(FileKind kind, const WindowOptions& options) {
    return std::ranges::count(options.files, kind, kind_of_file);
}

/// What the command line says comes before what is remembered.
Layout layout_for(const WindowOptions& options, Layout layout) {
    if (options.size) {
        layout.size = options.size;
    }
    if (options.panel) {
        layout.panel = *options.panel;
    } else if (count_files(FileKind::model, options) > 0) {
        layout.panel = "rig";
    } else if (count_files(FileKind::recording, options) > 1) {
        layout.panel = "health";
    }
    return layout;
}

std::unique_ptr<Workspace> make_workspace(const WindowOptions& options, const Remembered& remembered,
                                          attach::Attachment* attachment) {
    const ui::PanelEntry& panel = ui::panel_table[ui::index_of_panel(layout_for(options, remembered.layout).panel)];
    const Tools tools{.method = options.method,
                      .update = options.update,
                      .side_by_side = options.side_by_side,
                      .show_model_bones = panel.subject == ui::PanelSubject::model};
    WorkspaceOptions setup{.settings = {remembered.pinch, remembered.preferences, {remembered.side}, tools},
                           .verbose = options.verbose,
                           .import = options.import,
                           .assets = options.assets,
                           .recent_files = remembered.recent_files};
    if (attachment != nullptr) {
        setup.live = std::make_shared<ProgramHands>(*attachment);
    } else {
        setup.live =
            std::make_shared<RuntimeHands>(vulkan_graphics(setup.headset), !options.no_headset_view, read_loader_log);
    }
    if (options.screenshot.empty()) {
        setup.recordings_folder = platform::recordings_folder();
        setup.keeping_folders = {setup.recordings_folder, platform::settings_folder() / "unsaved"};
    }
    auto workspace = std::make_unique<Workspace>(setup);
    if (panel.name == "pinch") {
        workspace->apply(lab::Wake{});
    }
    return workspace;
}

void open_sources(Workspace& workspace, const WindowOptions& options) {
    if (options.source == SourceChoice::xr) {
        workspace.apply(intent::ChooseSource{SourceKind::live});
    } else if (options.source == SourceChoice::automatic && options.files.empty()) {
        // Not for a file: connecting launches the runtime, which can end a game that is running.
        workspace.apply(intent::PreferLive{});
    }
    for (bool has_recording = false; const Path& file : options.files) {
        const bool is_second = kind_of_file(file) == FileKind::recording && std::exchange(has_recording, true);
        // A file in our own format is converted only where the options can mean no other.
        const bool is_the_only_one =
            kind_of_file(file) == FileKind::recording && count_files(FileKind::recording, options) == 1;
        workspace.apply(is_second         ? Intent{intent::Compare{file}}
                        : is_the_only_one ? Intent{intent::Import{file, options.import}}
                                          : intent::Open{file});
    }
}

void go_to_start_time(Workspace& workspace, const WindowOptions& options) {
    if (options.at) {
        workspace.apply(intent::StartAt{from_seconds(*options.at)});
    }
}

/// Until the files are read, and a runtime has either failed or delivered hands.
void settle(Workspace& workspace) {
    const auto started = Clock::now();
    const auto awaits_runtime = [&] {
        const xr::Status* runtime = workspace.sources().live().runtime();
        return runtime != nullptr && !runtime->failure && Clock::now() - started < 5s &&
               !(workspace.ladder().back().step == xr::Step::model && runtime->timing.samples_per_second > 0);
    };
    for (workspace.advance({}); workspace.is_busy() || awaits_runtime(); workspace.advance({})) {
        std::this_thread::sleep_for(2ms);
    }
    if (const auto failure = std::ranges::find_if(workspace.messages(), &Message::is_error);
        failure != workspace.messages().end()) {
        throw Error{failure->text};
    }
}

/// It neither reads nor writes the settings file, so that a command gives the same picture anywhere.
void write_screenshot(const WindowOptions& options) {
    if (extension_of(options.screenshot) != ".png") {
        fail("{}: screenshots are PNG, so the name must end in .png", to_utf8(options.screenshot));
    }
    check_output(options.screenshot, Overwrite{options.force});
    const auto workspace = make_workspace(options, {}, nullptr);
    open_sources(*workspace, options);
    const render::Gpu gpu;
    settle(*workspace);
    go_to_start_time(*workspace, options);
    settle(*workspace);
    workspace->protect_inputs(options.screenshot);
    write_output(options.screenshot, as_text(encode_png(ui::take_screenshot(gpu, *workspace, layout_for(options, {})))),
                 Overwrite{options.force});
}

void save_work(Workspace& workspace) {
    workspace.apply(intent::Record{false});
    std::ranges::for_each(workspace.finish_saving(), warn);
    for (const KeptWork& work : workspace.keeper().copies()) {
        platform::print_to_stderr(
            fmt::format("handscope: your {} are kept in {}\n",
                        work.kind == WorkKind::bone_map ? "changes to a bone map" : "markers and labels",
                        printable(to_utf8(work.file))));
    }
    // With no folder and nobody to ask, the terminal or a message box is the last place for them.
    for (const auto& [work, cause, content] : workspace.keeper().stranded()) {
        const auto& [recording, details, span] = content.take;
        platform::alert(
            fmt::format("{}\n", recording ? details_to_json(excerpt(details, span.start, span.end)) : content.map));
    }
}

void run_window(const WindowOptions& options, attach::Attachment* attachment) {
    platform::catch_stop_signals();
    SettingsFile stored{platform::settings_folder() / "settings.json"};
    const Remembered remembered = stored.remembered();
    // On a thread, because making the GPU ready takes as long.
    auto coming = std::async(std::launch::async, [&] { return make_workspace(options, remembered, attachment); });
    // Declared first, so that the window goes at once, and a slow runtime is waited for afterwards.
    std::unique_ptr<Workspace> workspace;
    ui::DesktopWindow window{layout_for(options, remembered.layout), options.verbose};
    workspace = coming.get();
    if (!stored.problem().empty()) {
        workspace->tell_error(stored.problem());
    }
    if (attachment != nullptr) {
        attachment->start();
    }
    open_sources(*workspace, options);
    const auto store_settings = [&] {
        Layout layout = window.layout();
        if (options.size) {
            layout.size = remembered.layout.size;
        }
        const Settings& settings = workspace->settings();
        return stored.store(
            {layout, settings.preferences, settings.pinch, settings.selection.side, workspace->recent_files()});
    };
    std::optional<std::string> failure;
    try {
        auto stored_at = Clock::now();
        for (bool is_loading = true; window.run_frame(*workspace);) {
            if (is_loading && !workspace->jobs().is_busy()) {
                is_loading = false;
                go_to_start_time(*workspace, options);
            }
            // As it goes, since a display that is lost ends the process on the spot.
            if (const auto now = Clock::now(); now - stored_at > 1s) {
                stored_at = now;
                std::ignore = store_settings();
            }
        }
    } catch (const std::exception& error) {
        failure = error.what();
    }
    save_work(*workspace);
    if (const auto result = store_settings(); !result) {
        warn(result.error());
    }
    if (failure) {
        fail("the window had to close: {}", *failure);
    }
}

} // namespace

int window(const WindowOptions& options) {
    if (count_files(FileKind::recording, options) > 2) {
        fail("the window opens one recording, and compares it with a second; {} were given",
             count_files(FileKind::recording, options));
    }
    if (options.screenshot.empty()) {
        run_window(options, nullptr);
    } else {
        write_screenshot(options);
    }
    return 0;
}

void attach_window(attach::Attachment& attachment, const WindowOptions& options) {
    run_window(options, &attachment);
}

} // namespace handscope::cli
