#include "app/attach/attachment.hpp"
#include "app/cli/attach.hpp"
#include "app/cli/output.hpp"
#include "app/platform/system.hpp"
#include "app/ui/desktop_window.hpp"
#include "app/ui/screenshot.hpp"
#include "core/base/text.hpp"

#include <future>

namespace handscope::cli {

namespace {

using namespace std::chrono_literals;

std::ptrdiff_t count_files(FileKind kind, const WindowOptions& options) {
    return std::ranges::count(options.files, kind, kind_of_file);
}

/// What the command line says comes before what is remembered.
Preferences with_options(Preferences preferences, const WindowOptions& options) {
    Layout& layout = preferences.layout;
    layout.size = options.size ? options.size : layout.size;
    layout.panel = options.panel.value_or(count_files(FileKind::model, options) > 0       ? PanelId::rig
                                          : count_files(FileKind::recording, options) > 1 ? PanelId::health
                                                                                          : layout.panel);
    Settings& settings = preferences.settings;
    settings.method = options.method;
    settings.update = options.update;
    settings.show_model_bones = layout.panel == PanelId::rig;
    settings.side_by_side = options.side_by_side;
    return preferences;
}

/// On a thread, because making the GPU ready takes as long.
std::future<std::unique_ptr<Workspace>> make_workspace(const WindowOptions& options, const Preferences& preferences,
                                                       attach::Attachment* attachment) {
    return std::async(std::launch::async, [=] {
        using Folders = std::vector<Path>;
        auto workspace = std::make_unique<Workspace>(WorkspaceOptions{
            .headset_view = !options.no_headset_view,
            .verbose = options.verbose,
            .import = options.import,
            .assets = options.assets,
            .recent_files = preferences.recent_files,
            .keeping_folders = options.screenshot.empty()
                                   ? Folders{platform::recordings_folder(), platform::settings_folder() / "unsaved"}
                                   : Folders{},
            .attachment = attachment});
        workspace->apply(intent::Change{preferences.settings});
        if (preferences.layout.panel == PanelId::pinch) {
            workspace->apply(lab::Wake{});
        }
        return workspace;
    });
}

void open_sources(Workspace& workspace, const WindowOptions& options) {
    if (options.source == SourceChoice::xr) {
        workspace.apply(intent::ChooseSource{SourceKind::live});
    } else if (options.source == SourceChoice::automatic && count_files(FileKind::recording, options) == 0 &&
               !workspace.sources().attached()) {
        workspace.prefer_live();
    }
    for (bool has_recording = false; const Path& file : options.files) {
        const bool is_second = kind_of_file(file) == FileKind::recording && std::exchange(has_recording, true);
        workspace.apply(is_second ? Intent{intent::Compare{file}} : intent::Open{file});
    }
}

void go_to_start_time(Workspace& workspace, const WindowOptions& options) {
    if (options.at && workspace.sources().kind() != SourceKind::live) {
        workspace.apply(intent::ShowMoment{from_seconds(*options.at)});
    }
}

/// Until the files are read, and a runtime has either failed or delivered hands.
void settle(Workspace& workspace) {
    const auto started = std::chrono::steady_clock::now();
    const auto awaits_runtime = [&] {
        const Sources& sources = workspace.sources();
        return sources.live() != nullptr && !sources.live_status().failure &&
               std::chrono::steady_clock::now() - started < 5s &&
               !(workspace.ladder().back().step == xr::Step::model &&
                 sources.live_status().timing.samples_per_second > 0);
    };
    for (workspace.advance({}); workspace.is_busy() || awaits_runtime(); workspace.advance({})) {
        std::this_thread::sleep_for(2ms);
    }
    if (const auto failure = std::ranges::find_if(workspace.messages(), &Message::is_error);
        failure != workspace.messages().end()) {
        throw Error{failure->text};
    }
}

/// It neither reads nor writes the preferences, so that a command gives the same picture anywhere.
void write_screenshot(const WindowOptions& options) {
    if (extension_of(options.screenshot) != ".png") {
        fail("{}: screenshots are PNG, so the name must end in .png", to_utf8(options.screenshot));
    }
    check_output(options.screenshot, Overwrite{options.force});
    const Preferences preferences = with_options({}, options);
    const auto workspace = make_workspace(options, preferences, nullptr).get();
    open_sources(*workspace, options);
    const render::Gpu gpu;
    settle(*workspace);
    go_to_start_time(*workspace, options);
    settle(*workspace);
    workspace->protect_inputs(options.screenshot);
    write_output(options.screenshot, as_text(encode_png(ui::take_screenshot(gpu, *workspace, preferences.layout))),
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
    // With no folder and nobody to ask, the terminal is the last place for them.
    for (const auto& [work, cause, content] : workspace.keeper().stranded()) {
        const auto& [recording, details, span] = content.take;
        platform::print_to_stderr(
            fmt::format("{}\n", recording ? details_to_json(excerpt(details, span.start, span.end)) : content.map));
    }
}

void run_window(const WindowOptions& options, attach::Attachment* attachment) {
    platform::catch_stop_signals();
    PreferencesFile stored{platform::settings_folder() / "settings.json"};
    const auto remembered_size = stored.preferences().layout.size;
    const Preferences preferences = with_options(stored.preferences(), options);
    auto coming = make_workspace(options, preferences, attachment);
    // Declared first, so that the window goes at once, and a slow runtime is waited for afterwards.
    std::unique_ptr<Workspace> workspace;
    ui::DesktopWindow window{preferences.layout, options.verbose};
    workspace = coming.get();
    if (!stored.problem().empty()) {
        workspace->tell(stored.problem(), true);
    }
    if (attachment != nullptr) {
        attachment->start();
    }
    open_sources(*workspace, options);
    const auto store_preferences = [&] {
        Layout layout = window.layout();
        layout.size = options.size ? remembered_size : layout.size;
        return stored.store({layout, workspace->settings(), workspace->recent_files()});
    };
    std::optional<std::string> failure;
    try {
        auto stored_at = std::chrono::steady_clock::now();
        for (bool is_loading = true; window.run_frame(*workspace);) {
            if (is_loading && !workspace->jobs().is_busy()) {
                is_loading = false;
                go_to_start_time(*workspace, options);
            }
            // As it goes, since a display that is lost ends the process on the spot.
            if (const auto now = std::chrono::steady_clock::now(); now - stored_at > 1s) {
                stored_at = now;
                std::ignore = store_preferences();
            }
        }
    } catch (const std::exception& error) {
        failure = error.what();
    }
    save_work(*workspace);
    if (const auto result = store_preferences(); !result) {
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
    options.screenshot.empty() ? run_window(options, nullptr) : write_screenshot(options);
    return 0;
}

void attach_window(attach::Attachment& attachment, const WindowOptions& options) {
    run_window(options, &attachment);
}

} // namespace handscope::cli
