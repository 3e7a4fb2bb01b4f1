#include "app/window/view_pane.hpp"

#include "core/base/text.hpp"

namespace handscope::ui {

render::Camera ViewPane::choose_camera(const Workspace& workspace, float aspect) {
    const bool is_live = workspace.sources().kind() == SourceKind::live && !workspace.playhead().shows_the_past();
    const auto headset = is_live ? workspace.headset().view.get() : std::nullopt;
    if (orbit_.follow == Follow::headset && headset) {
        if (auto image = workspace.headset().board_image.get(); image && headset->board) {
            stage_.scene.billboard = {std::move(image), *headset->board, board_metres};
        }
        return symmetric_camera(headset->left_eye.pose, (headset->left_eye.up - headset->left_eye.down) / 2, aspect);
    }
    const auto head = workspace.inspection().frame().head.valid_pose();
    return orbit_.follow == Follow::headset && head ? symmetric_camera(*head, 0.9F, aspect) : orbit_.camera(aspect);
}

std::optional<glm::vec2> ViewPane::project(const glm::vec3& point) const {
    const glm::vec4 clip = to_clip_ * glm::vec4{point, 1};
    const glm::vec2 share = glm::vec2{clip} / clip.w;
    const bool is_in_view = clip.w > 0 && std::abs(share.x) <= 1 && std::abs(share.y) <= 1;
    return is_in_view ? std::optional{corner_ + (share + 1.0F) / 2.0F * size_} : std::nullopt;
}

void ViewPane::handle_mouse(Context& context) {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::SetNextItemAllowOverlap();
    const bool is_released = ImGui::InvisibleButton("view", to_imgui(size_), ImGuiButtonFlags_MouseButtonMask_);
    note_item("scene");
    const glm::vec2 drag = to_glm(io.MouseDelta) / size_.y;
    if (ImGui::IsItemActive() && drag != glm::vec2{0} && !ImGui::IsItemActivated()) {
        if (ImGui::IsMouseDown(ImGuiMouseButton_Left) && !io.KeyShift) {
            orbit_.orbit(drag);
        } else {
            orbit_.pan(drag);
        }
    }
    if (!ImGui::IsItemHovered()) {
        return;
    }
    orbit_.zoom(io.MouseWheel);
    const Pickable* nearest = nullptr;
    float least_miss = em(1.2F);
    for (const Pickable& pickable : stage_.pickables) {
        if (const auto at = project(pickable.position); at && glm::distance(*at, to_glm(io.MousePos)) < least_miss) {
            least_miss = glm::distance(*at, to_glm(io.MousePos));
            nearest = &pickable;
        }
    }
    if (nearest != nullptr && !ImGui::IsItemActive()) {
        const Model& model = context.workspace.shelf().models()[nearest->side]->model();
        tooltip(nearest->bone ? printable(model.nodes[*nearest->bone].name)
                              : fmt::format("{} hand: {}", side_titles[nearest->side], joint_title(*nearest->joint)));
    }
    const bool is_click = is_released && ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
                          io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < em(1);
    if (is_click && nearest != nullptr && nearest->bone) {
        context.ask(intent::ChooseBone{nearest->side, *nearest->bone});
    } else if (is_click) {
        context.ask(nearest != nullptr ? intent::ChooseJoint{nearest->side, nearest->joint}
                                       : intent::ChooseJoint{context.selection().side});
    }
}

void ViewPane::note_pickables(const Workspace& workspace) const {
    for (const Pickable& pickable : stage_.pickables) {
        if (const auto at = project(pickable.position)) {
            const Model& model = workspace.shelf().models()[pickable.side]->model();
            const std::string_view name =
                pickable.bone ? model.nodes[*pickable.bone].name : joint_names[*pickable.joint];
            note_area(fmt::format("{} {}", side_names[pickable.side], name), *at - 1.0F, *at + 1.0F);
        }
    }
}

void ViewPane::draw_labels() const {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const glm::vec2 padding{em(0.35F), em(0.15F)};
    std::optional<std::pair<glm::vec2, glm::vec2>> previous;
    for (const StageLabel& label : stage_.labels) {
        if (const auto at = project(label.position)) {
            const glm::vec2 size = to_glm(ImGui::CalcTextSize(label.text.c_str()));
            const glm::vec2 wanted{at->x - size.x / 2,
                                   label.kind == StageLabel::Kind::distance ? at->y - size.y / 2 : corner_.y + em(3)};
            glm::vec2 corner = glm::round(
                glm::max(glm::min(wanted, corner_ + size_ - size - 2.0F * padding), corner_ + 2.0F * padding));
            if (previous && glm::all(glm::lessThan(previous->first, corner + size)) &&
                glm::all(glm::lessThan(corner, previous->second))) {
                corner.y = std::round(previous->second.y + padding.y);
            }
            previous = {corner - padding, corner + size + padding};
            canvas.AddRectFilled(to_imgui(corner - padding), to_imgui(corner + size + padding),
                                 packed(panel_color, 0.85F), em(0.25F));
            canvas.AddText(to_imgui(corner), packed(label.color), label.text.c_str());
            note_area("text", corner, corner + size, label.text);
        }
    }
}

void ViewPane::draw_controls(const Context& context) {
    ImGui::SetCursorScreenPos(to_imgui(corner_ + em(0.5F)));
    caption("Follow");
    segmented("follow", orbit_.follow, EnumNames<Follow>{{"Both", "Left", "Right", "Headset", "Off"}});
    tooltip("Drag to orbit, right-drag to pan, scroll to zoom. Headset shows what the wearer sees, where the head's "
            "pose is known.");

    using Legend = std::array<std::pair<const char*, glm::vec3>, 4>;
    constexpr Legend joints{{{"tracked", palette::tracked},
                             {"estimated", palette::estimated},
                             {"no orientation", palette::invalid},
                             {"invalid: bone held", palette::held}}};
    constexpr Legend bones{{{"driven bone", palette::tracked},
                            {"not driven", palette::invalid},
                            {"unmapped", palette::stale},
                            {"held", palette::held}}};
    ImGui::GetWindowDrawList()->AddRectFilled({corner_.x, corner_.y + size_.y - em(1.8F)}, to_imgui(corner_ + size_),
                                              packed(plot_color, 0.8F));
    ImGui::SetCursorScreenPos({corner_.x + em(0.5F), corner_.y + size_.y - em(1.4F)});
    for (const auto& [meaning, color] : context.tools().show_model_bones ? bones : joints) {
        ImGui::GetWindowDrawList()->AddCircleFilled(to_imgui(to_glm(ImGui::GetCursorScreenPos()) + em(0.5F)), em(0.25F),
                                                    packed(color));
        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em(1.1F));
        text(meaning, dim_text);
        ImGui::SameLine();
    }
    ImGui::NewLine();
}

render::Picture ViewPane::draw(Context& context) {
    const WidgetScope scope{"view"};
    const Inspection& inspection = context.workspace.inspection();
    corner_ = to_glm(ImGui::GetCursorScreenPos());
    size_ = glm::max(to_glm(ImGui::GetContentRegionAvail()), 1.0F);
    const float aspect = size_.x / size_.y;
    stage_.compose(inspection, orbit_.orientation() * glm::vec3{1, 0, 0});
    handle_mouse(context);
    orbit_.track(stage_, aspect, ImGui::GetIO().DeltaTime);
    const render::Camera camera = choose_camera(context.workspace, aspect);
    to_clip_ = camera.view_projection();
    if (WidgetMap::current() != nullptr) {
        note_pickables(context.workspace);
    }
    draw_labels();
    draw_controls(context);
    const glm::vec2 to_pixels = to_glm(ImGui::GetIO().DisplayFramebufferScale);
    return {&stage_.scene, camera, {corner_ * to_pixels, size_ * to_pixels}};
}

} // namespace handscope::ui
