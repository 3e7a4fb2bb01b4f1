#include "app/window/desktop_window.hpp"

#include "app/platform/system.hpp"
#include "app/window/board.hpp"
#include "app/window/desktop.hpp"
#include "core/base/clock.hpp"
#include "core/base/error.hpp"

#include <GLFW/glfw3.h>
#include <imgui_impl_glfw.h>
#include <imgui_internal.h>

namespace handscope::ui {

namespace {

using namespace std::chrono_literals;

/// Long enough for tooltips to appear and the camera to arrive.
constexpr Time afterglow = 1200ms;
/// How often a still window checks for changed files and a runtime.
constexpr Time idle_period = 250ms;

std::string glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description != nullptr ? description : "no reason given";
}

using Window = std::unique_ptr<GLFWwindow, decltype(&glfwDestroyWindow)>;

Window open_window(glm::ivec2 size, bool scale_to_monitor) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, scale_to_monitor ? GLFW_TRUE : GLFW_FALSE);
    if (GLFWmonitor* monitor = glfwGetPrimaryMonitor(); monitor != nullptr && scale_to_monitor) {
        glm::ivec2 room{0};
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
        // Leaves room for the title bar and the frame.
        const glm::vec2 fitting = 0.92F * glm::vec2{room} / ImGui_ImplGlfw_GetContentScaleForMonitor(monitor);
        size = glm::min(size, glm::max(glm::ivec2{fitting}, 320));
    }
    Window window{glfwCreateWindow(size.x, size.y, "Handscope", nullptr, nullptr), glfwDestroyWindow};
    if (!window) {
        fail("The window could not be opened: {}", glfw_error());
    }
    return window;
}

render::GpuRequest request_for(GLFWwindow* window) {
    std::uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    return {.instance_extensions = {names, names + count}, .create_surface = [window](VkInstance instance) {
                VkSurfaceKHR surface = VK_NULL_HANDLE;
                if (glfwCreateWindowSurface(instance, window, nullptr, &surface) != VK_SUCCESS) {
                    fail("No Vulkan driver can draw to this display: {}", glfw_error());
                }
                return surface;
            }};
}

/// Empty on Linux, which has no dialog that every desktop shares.
FileDialog::SystemDialog system_dialog() {
#ifdef _WIN32
    return [](const platform::FileQuestion& question) {
        return platform::show_system_dialog(question, ImGui::GetMainViewport()->PlatformHandleRaw);
    };
#else
    return {};
#endif
}

Time refresh_period() {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    return Time{1s} / std::max(mode != nullptr ? mode->refreshRate : 0, 60);
}

} // namespace

struct Glfw {
    Glfw() {
        render::require_vulkan();
        glfwInitVulkanLoader(vkGetInstanceProcAddr);
        // Probing for a Wayland that is not there prints an error of its own.
        if (std::getenv("WAYLAND_DISPLAY") == nullptr && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) {
            glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
        }
        if (glfwInit() == GLFW_FALSE) {
            fail("No display was found ({}). Without one, use --screenshot OUT.png or the commands in --help.",
                 glfw_error());
        }
    }
    Glfw(const Glfw&) = delete;
    Glfw& operator=(const Glfw&) = delete;
    ~Glfw() { glfwTerminate(); }
};

struct DesktopWindow::State {
    State(const Layout& layout, bool verbose)
        : log{verbose}, window{open_window(layout.size.value_or(default_window_size), !layout.size)},
          desktop{layout, system_dialog()} {
        ImGui_ImplGlfw_InitForVulkan(window.get(), true);
        glfwSetWindowUserPointer(window.get(), this);
        glfwSetDropCallback(window.get(), [](GLFWwindow* target, int count, const char** paths) {
            for (const char* path : std::span{paths, static_cast<std::size_t>(count)}) {
                static_cast<State*>(glfwGetWindowUserPointer(target))
                    ->intents.emplace_back(intent::Open{path_from_utf8(path)});
            }
        });
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        board.reset();
        gui.make_current();
        ImGui_ImplGlfw_Shutdown();
    }

    /// `patience` is how long a still window may sleep.
    void wait_for_next_frame(Time patience) {
        gui.make_current();
        const auto started = Clock::now();
        bool is_woken = false;
        if (started < awake_until) {
            // Presenting does not always wait for the display, so this keeps the loop from spinning.
            sleep_until(last_frame + frame_period * 9 / 10);
            glfwPollEvents();
        } else {
            // Resizes and exposures reach no queue of ours, but they end the wait early.
            glfwWaitEventsTimeout(to_seconds(patience));
            is_woken = Clock::now() - started < patience;
        }
        if (is_woken || !intents.empty() || !ImGui::GetCurrentContext()->InputEventsQueue.empty()) {
            awake_until = Clock::now() + afterglow;
        }
    }

    void draw(const Workspace& workspace) {
        glm::ivec2 size{0};
        glfwGetFramebufferSize(window.get(), &size.x, &size.y);
        if (glfwGetWindowAttrib(window.get(), GLFW_ICONIFIED) == GLFW_TRUE || size.x <= 0 || size.y <= 0) {
            return;
        }
        if (!canvas.is_ready(frame_period)) {
            // The window may not fall asleep before it has shown what woke it.
            if (last_drawn < awake_until - afterglow) {
                awake_until = Clock::now() + afterglow;
            }
            return;
        }
        last_drawn = Clock::now();
        gui.set_scale(ImGui_ImplGlfw_GetContentScaleForWindow(window.get()));
        gui.load_fonts_for(workspace);
        gui.make_current();
        ImGui_ImplGlfw_NewFrame();
        gui.begin_frame();
        Desktop::Drawn drawn = desktop.draw(workspace);
        drawn.picture.overlay = gui.end_frame();
        canvas.present(drawn.picture, size);
        intents.insert(intents.begin(), drawn.intents.begin(), drawn.intents.end());
    }

    /// A request to close is granted once all is saved, or once the user has seen what is not.
    bool should_close(Workspace& workspace) {
        if (desktop.quits_anyway()) {
            return true;
        }
        if (!desktop.take_quit_request() && glfwWindowShouldClose(window.get()) == GLFW_FALSE) {
            return false;
        }
        std::vector<std::string> problems = workspace.finish_saving();
        if (problems.empty()) {
            return true;
        }
        log.event("asking", "quit anyway?");
        desktop.ask_before_quitting(std::move(problems));
        glfwSetWindowShouldClose(window.get(), GLFW_FALSE);
        if (glfwGetWindowAttrib(window.get(), GLFW_ICONIFIED) == GLFW_TRUE) {
            glfwRestoreWindow(window.get());
        }
        awake_until = Clock::now() + afterglow;
        return false;
    }

    EventLog log;
    Glfw glfw;
    Window window;
    render::Gpu gpu{request_for(window.get())};
    render::WindowCanvas canvas{gpu};
    Gui gui{gpu, canvas.format(), 1, "desktop"};
    Desktop desktop;
    std::optional<Board> board;
    Intents intents;
    Time frame_period = refresh_period();
    Clock::time_point last_frame = Clock::now() - frame_period;
    Clock::time_point last_drawn;
    Clock::time_point awake_until = Clock::now() + afterglow;
};

DesktopWindow::DesktopWindow(const Layout& layout, bool verbose) : state_{std::make_unique<State>(layout, verbose)} {}

DesktopWindow::~DesktopWindow() {
    for (const auto deadline = Clock::now() + 5s; !state_->canvas.is_ready(10ms); glfwPollEvents()) {
        if (Clock::now() > deadline) {
            // A hidden window must not keep the user from quitting. It goes with the process.
            std::ignore = state_.release();
            return;
        }
    }
}

Layout DesktopWindow::layout() const {
    Layout layout = state_->desktop.layout();
    glm::ivec2 size{0};
    glfwGetWindowSize(state_->window.get(), &size.x, &size.y);
    if (size.x > 0 && size.y > 0 && glfwGetWindowAttrib(state_->window.get(), GLFW_MAXIMIZED) == GLFW_FALSE) {
        layout.size = size;
    }
    return layout;
}

bool DesktopWindow::run_frame(Workspace& workspace) {
    State& state = *state_;
    // Live frames and the board in the headset need tending even while nothing is drawn here.
    state.wait_for_next_frame(workspace.sources().live().is_receiving() ? state.frame_period : idle_period);
    const auto now = Clock::now();
    const Time elapsed = now - std::exchange(state.last_frame, now);
    workspace.advance(elapsed);
    if (workspace.is_moving()) {
        state.awake_until = now + afterglow;
    }
    const auto apply = [&](const Intents& intents) {
        for (const Intent& intent : intents) {
            workspace.apply(intent);
        }
    };
    state.log.state("drawing", now < state.awake_until ? "started" : "stopped");
    if (now < state.awake_until) {
        state.draw(workspace);
    }
    apply(std::exchange(state.intents, {}));
    if (const auto view = workspace.headset().view.get(); view && view->board) {
        if (!state.board) {
            state.board.emplace();
        }
        const Intents intents = state.board->update(workspace, elapsed);
        apply(intents);
        if (!intents.empty()) {
            state.awake_until = now + afterglow;
        }
    }
    return !platform::stop_requested() && !state.should_close(workspace);
}

} // namespace handscope::ui
