#include "app/window/gui.hpp"

#include "app/ui/theme.hpp"
#include "core/base/error.hpp"

#include <imgui_impl_vulkan.h>
#include <implot.h>

namespace handscope::embedded {
std::span<const std::byte> ui_font();
}

namespace handscope::ui {

namespace {

/// ImGui only reads the data, which must outlive the context.
void add_font(std::span<const std::byte> data, int index, bool merge) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.FontNo = index;
    config.MergeMode = merge;
    config.Flags = ImFontFlags_NoLoadError;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<std::byte*>(data.data()), static_cast<int>(data.size()), 0,
                                               &config);
}

} // namespace

Gui::Gui(const render::Gpu& gpu, VkFormat format, float scale, std::string_view name)
    : gpu_{gpu}, format_{format}, imgui_{ImGui::CreateContext(), ImGui::DestroyContext},
      implot_{ImPlot::CreateContext(), ImPlot::DestroyContext} {
    make_current();
    ImGui::GetIO().IniFilename = nullptr;
    if (const char* folder = std::getenv("HANDSCOPE_WIDGET_MAPS"); folder != nullptr && !name.empty()) {
        widget_map_ = std::make_unique<WidgetMap>(path_from_utf8(fmt::format("{}/{}.tsv", folder, name)));
    }
    add_font(embedded::ui_font(), 0, false);
    set_scale(scale);

    const render::GpuHandles handles = gpu.handles();
    ImGui_ImplVulkan_InitInfo info{};
    info.ApiVersion = render::vulkan_version;
    info.Instance = handles.instance;
    info.PhysicalDevice = handles.physical_device;
    info.Device = handles.device;
    info.QueueFamily = handles.queue_family;
    info.Queue = handles.queue;
    info.DescriptorPoolSize = 16;
    info.MinImageCount = 2;
    info.ImageCount = render::pictures_in_flight + 1;
    info.UseDynamicRendering = true;
    const VkPipelineRenderingCreateInfo target{VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO, nullptr, 0, 1,
                                               &format_};
#if IMGUI_VERSION_NUM >= 19240
    info.PipelineInfoMain.PipelineRenderingCreateInfo = target;
#else
    info.PipelineRenderingCreateInfo = target;
#endif

    if (!ImGui_ImplVulkan_Init(&info)) {
        fail("Dear ImGui could not start on {}.", gpu.name());
    }
}

Gui::~Gui() {
    make_current();
    gpu_.wait_until_idle();
    ImGui_ImplVulkan_Shutdown();
}

void Gui::make_current() const {
    ImGui::SetCurrentContext(imgui_.get());
    ImPlot::SetCurrentContext(implot_.get());
}

void Gui::set_scale(float scale) {
    if (std::exchange(scale_, scale) != scale) {
        make_current();
        apply_theme(scale);
    }
}

void Gui::load_fonts_for(const Workspace& workspace) {
    const HandModels& models = workspace.shelf().models();
    std::string names = workspace.playhead().clip() != nullptr ? workspace.playhead().clip()->name : "";
    names += workspace.recordings().compared() ? workspace.recordings().compared()->checked.name : "";
    for (const StudiedRecording& added : workspace.lab().recordings.added()) {
        names += added.take.name;
    }
    if (const auto& draft = workspace.import_draft(); draft && draft->preview) {
        names += name_of(draft->path);
        for (const LogPreview::Column& column : draft->preview->columns) {
            names += column.name + column.example;
        }
    }
    for (const Message& message : workspace.messages()) {
        names += message.text;
    }
    for (const KeptWork& work : workspace.keeper().offers()) {
        names += work.title;
    }
    for (const Marker& marker : workspace.playhead().details().markers) {
        names += marker.text;
    }
    if (models_with_fonts_ == models && text_with_fonts_ == names) {
        return;
    }
    models_with_fonts_ = models;
    text_with_fonts_ = names;
    for (const auto& loaded : models) {
        names += loaded->title();
        for (const Node& node : loaded->model().nodes) {
            names += node.name;
        }
    }
    std::erase_if(names, [](unsigned char byte) { return byte < 0x80; });
    make_current();
    for (const platform::FontFace& face :
         names.empty() ? std::vector<platform::FontFace>{} : platform::fonts_for(names)) {
        if (std::error_code unreadable;
            !std::ranges::contains(faces_, face) && std::filesystem::is_regular_file(face.file, unreadable)) {
            faces_.push_back(face);
            add_font(font_files_.emplace_back(read_file(face.file, largest_model_file)), face.index, true);
        }
    }
}

void Gui::set_display(glm::uvec2 size, float seconds_since_last_frame) const {
    make_current();
    ImGui::GetIO().DisplaySize = to_imgui(glm::vec2{size});
    ImGui::GetIO().DeltaTime = seconds_since_last_frame;
}

void Gui::begin_frame() const {
    make_current();
    ImGui_ImplVulkan_NewFrame();
    ImGui::NewFrame();
}

std::function<void(VkCommandBuffer)> Gui::end_frame() const {
    ImGui::Render();
    if (widget_map_) {
        widget_map_->end_frame();
    }
    return [this](VkCommandBuffer commands) {
        make_current();
        ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), commands);
    };
}

} // namespace handscope::ui
