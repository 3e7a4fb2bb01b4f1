#include "app/cli/commands.hpp"
#include "app/ui/desktop_window.hpp"
#include "app/ui/screenshot.hpp"
#include "core/base/error.hpp"

namespace handscope::cli {

namespace {

using namespace std::chrono_literals;

constexpr glm::uvec2 default_size{1440, 860};

bool names_a(FileKind kind, const WindowOptions& options) {
    return std::ranges::contains(options.files, kind, kind_of_file);
}

void start(Workspace& workspace, const WindowOptions& options, PanelId panel) {
    Settings settings;
    settings.method = options.method;
    settings.update = options.update;
    settings.show_model_bones = panel == PanelId::rig;
    settings.side_by_side = options.side_by_side;
    workspace.apply(intent::Change{settings});
    if (options.source == SourceChoice::xr) {
        workspace.apply(intent::ChooseSource{SourceKind::live});
    } else if (options.source == SourceChoice::automatic && !names_a(FileKind::recording, options)) {
        workspace.prefer_live();
    }
    for (const Path& file : options.files) {
        workspace.apply(intent::Open{file});
    }
}

void go_to_start_time(Workspace& workspace, const WindowOptions& options) {
    if (options.at) {
        workspace.apply(intent::Pause{true});
        workspace.apply(intent::Seek{from_seconds(*options.at)});
    }
}

/// Until the files are open, and a runtime has either failed or delivered hands.
void settle(Workspace& workspace) {
    const auto started = std::chrono::steady_clock::now();
    const auto awaits_runtime = [&] {
        const Sources& sources = workspace.sources();
        return sources.live() != nullptr && !sources.live_status().failure &&
               std::chrono::steady_clock::now() - started < 5s &&
               !(workspace.ladder().back().step == xr::Step::model &&
                 sources.live_status().timing.samples_per_second > 0);
    };
    for (workspace.advance({}); workspace.jobs().is_busy() || awaits_runtime(); workspace.advance({})) {
        std::this_thread::sleep_for(2ms);
    }
}

void write_screenshot(Workspace& workspace, const WindowOptions& options, PanelId panel) {
    if (extension_of(options.screenshot) != ".png") {
        fail("{}: screenshots are PNG, so the name must end in .png", to_utf8(options.screenshot));
    }
    AtomicFile file{options.screenshot, Overwrite{options.force}};
    start(workspace, options, panel);
    const render::Gpu gpu;
    settle(workspace);
    if (const auto failure = std::ranges::find_if(workspace.messages(), &Message::is_error);
        failure != workspace.messages().end()) {
        throw Error{failure->text};
    }
    go_to_start_time(workspace, options);
    file.write(as_text(encode_png(ui::take_screenshot(gpu, workspace, panel, options.size.value_or(default_size)))));
    file.commit();
}

} // namespace

int window(const WindowOptions& options) {
    const PanelId panel = options.panel.value_or(names_a(FileKind::model, options) ? PanelId::rig : PanelId::joints);
    Workspace workspace{!options.no_headset_view, options.verbose};
    if (!options.screenshot.empty()) {
        write_screenshot(workspace, options, panel);
        return 0;
    }
    ui::DesktopWindow window{options.size.value_or(default_size), !options.size, panel};
    start(workspace, options, panel);
    for (bool is_loading = true; window.run_frame(workspace);) {
        if (is_loading && !workspace.jobs().is_busy()) {
            is_loading = false;
            go_to_start_time(workspace, options);
        }
    }
    return 0;
}

} // namespace handscope::cli
