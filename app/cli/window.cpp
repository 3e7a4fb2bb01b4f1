#include "app/attach/attachment.hpp"
#include "app/cli/attach.hpp"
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
        auto workspace = std::make_unique<Workspace>(WorkspaceOptions{
            !options.no_headset_view, options.verbose, options.import, preferences.recent_files, attachment});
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
    AtomicFile file{options.screenshot, Overwrite{options.force}};
    const Preferences preferences = with_options({}, options);
    const auto workspace = make_workspace(options, preferences, nullptr).get();
    open_sources(*workspace, options);
    const render::Gpu gpu;
    settle(*workspace);
    go_to_start_time(*workspace, options);
    settle(*workspace);
    file.write(as_text(encode_png(ui::take_screenshot(gpu, *workspace, preferences.layout))));
    file.commit();
}

void run_window(const WindowOptions& options, attach::Attachment* attachment) {
    // From here on a termination request closes the window in good order.
    platform::stop_requested();
    const Path stored = platform::settings_folder() / "settings.json";
    Preferences preferences;
    std::optional<std::string> problem;
    try {
        preferences = read_preferences(stored);
    } catch (const Error& error) {
        problem = fmt::format("{}. The defaults are used, and the file is left as it is.", error.what());
    }
    const auto remembered_size = preferences.layout.size;
    preferences = with_options(preferences, options);
    auto coming = make_workspace(options, preferences, attachment);
    // Declared first, so that the window goes at once, and a slow runtime is waited for afterwards.
    std::unique_ptr<Workspace> workspace;
    ui::DesktopWindow window{preferences.layout, options.verbose};
    workspace = coming.get();
    if (problem) {
        workspace->tell(*problem, true);
    }
    if (attachment != nullptr) {
        attachment->start();
    }
    open_sources(*workspace, options);
    for (bool is_loading = true; window.run_frame(*workspace);) {
        if (is_loading && !workspace->jobs().is_busy()) {
            is_loading = false;
            go_to_start_time(*workspace, options);
        }
    }
    try {
        workspace->finish_saving();
        if (const auto kept = workspace->keep_unsaved_changes()) {
            fmt::print(stderr, "handscope: your markers and labels are kept in {}\n", to_utf8(*kept));
        }
        preferences = {window.layout(), workspace->settings(), workspace->recent_files()};
        preferences.layout.size = options.size ? remembered_size : preferences.layout.size;
        if (!problem) {
            write_preferences(stored, preferences);
        }
    } catch (const Error& error) {
        fmt::print(stderr, "handscope: warning: {}\n", printable(error.what()));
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
