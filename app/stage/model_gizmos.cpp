#include "app/stage/palette.hpp"
#include "app/stage/stage.hpp"
#include "core/base/text.hpp"

namespace handscope {

namespace {

/// In a body, bones farther than this from the hand are left out with the rest of it.
constexpr float hand_reach = 0.2F;

/// Where a model waits until it is tracked: held up in front of a standing user.
glm::vec3 parking_place(Side side, Space space) {
    return {side == Side::left ? -0.14F : 0.14F, space == Space::local ? -0.2F : 1.4F, -0.4F};
}

/// Shows a model with no hand in its bind pose, at a size that fits the view.
glm::mat4 fit_into_view(const Model& model) {
    glm::vec3 least = bind_position(model, model.nodes.size() - 1);
    glm::vec3 most = least;
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        least = glm::min(least, bind_position(model, node));
        most = glm::max(most, bind_position(model, node));
    }
    for (const Mesh& mesh : model.meshes) {
        for (std::size_t vertex = 0; vertex < mesh.vertices.size(); vertex += 1 + mesh.vertices.size() / 500) {
            least = glm::min(least, mesh.vertices[vertex].position);
            most = glm::max(most, mesh.vertices[vertex].position);
        }
    }
    return uniform_scaling(0.3F / std::max(glm::distance(least, most), 1e-6F)) *
           to_matrix(Pose{-(least + most) / 2.0F});
}

struct Posed {
    const LoadedModel& loaded;
    const Retargeter* retargeter;
    std::span<const glm::mat4> skin;
    glm::vec3 shift;

    glm::mat4 world(NodeIndex node) const {
        return to_matrix(Pose{shift}) * skin[node] * loaded.model().nodes[node].bind;
    }
};

void add_bones(Stage& stage, const Settings& settings, const Posed& posed, Side side) {
    const Model& model = posed.loaded.model();
    const auto& fit = posed.loaded.rig.hands[side];
    const auto is_shown = [&](NodeIndex node) {
        const bool is_near = !fit || glm::distance(bind_position(model, node) * fit->scale,
                                                   fit->frames[Joint::palm].position) < hand_reach;
        return (fit && fit->owners[node] && !model.nodes[node].has_mesh) ||
               (is_near && (model.nodes[node].is_bone || (!fit && !model.nodes[node].has_mesh)));
    };
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        const auto joint = joint_of(posed.loaded.mapping.bones[side], node);
        const bool is_chosen =
            side == settings.selection.side && node == settings.selection.bone && settings.tools.show_model_bones;
        const bool is_marked =
            side == settings.selection.side && std::ranges::contains(settings.selection.marked_bones, node);
        const bool is_held = joint && posed.retargeter != nullptr && posed.retargeter->is_held(*joint);
        if (!(settings.tools.show_model_bones || is_held) || !(joint || is_shown(node))) {
            continue;
        }
        const glm::vec3 at = posed.world(node)[3];
        const bool is_driven = joint && posed.retargeter != nullptr && joint_of(posed.retargeter->driven(), node);
        const glm::vec3 color = is_chosen   ? palette::chosen
                                : is_held   ? palette::held
                                : is_driven ? palette::tracked
                                : joint     ? palette::invalid
                                            : palette::stale;
        stage.add_rod(at, at, is_chosen ? 0.004F : 0.0025F, color);
        if (is_marked) {
            stage.add_bubble(at, 0.008F, palette::pinched);
        }
        if (const auto parent = model.nodes[node].parent;
            parent && settings.tools.show_model_bones && settings.preferences.layers.bones && is_shown(*parent)) {
            stage.add_rod(posed.world(*parent)[3], at, 0.0007F, palette::plain, 0.7F);
        }
        if (is_chosen || (settings.tools.show_model_bones && settings.preferences.layers.axes)) {
            stage.add_axes(decompose(posed.world(node)).pose, is_chosen ? 0.026F : 0.013F);
        }
        if (settings.tools.show_model_bones) {
            stage.pickables.push_back({at, side, std::nullopt, node});
        }
    }
}

std::string caption(const Settings& settings, const Retargeter* retargeter, Side side, RetargetMethod method) {
    constexpr EnumNames<PoseState> states{
        {"not seen yet: rest pose", "", "stale: no tracking data", "frame skipped: palm orientation invalid"}};
    const std::string_view state = retargeter != nullptr ? states[retargeter->state()] : "no hand mapped";
    if (settings.tools.side_by_side) {
        return fmt::format("{}{}{}", method == RetargetMethod::engine ? "What the engine will do" : "What you wanted",
                           state.empty() ? "" : "\n", state);
    }
    return state.empty() ? "" : fmt::format("{}, {}", side_titles[side], state);
}

} // namespace

void add_model(Stage& stage, const Inspection& inspection, Side side, RetargetMethod method, const glm::vec3& shift) {
    const Settings& settings = inspection.settings();
    const LoadedModel& loaded = *inspection.models()[side];
    const Retargeter* retargeter = inspection.retargeter(side, method);
    const PoseState state = retargeter != nullptr ? retargeter->state() : PoseState::rest;
    if (settings.preferences.show_when_tracked && (state == PoseState::rest || state == PoseState::stale)) {
        return;
    }
    if (retargeter == nullptr) {
        stage.still_skins[side].assign(loaded.model().nodes.size(), fit_into_view(loaded.model()));
    }
    Posed posed{loaded, retargeter, retargeter != nullptr ? retargeter->skin_matrices() : stage.still_skins[side],
                shift};

    // The adaptive pose says where the hand is, even when the engine throws the model far away.
    const auto centre_under = [&](const Retargeter& poser) {
        const HandFit& fit = inspection.fit(side, method);
        const NodeIndex anchor = fit.bones[Joint::wrist].value_or(0);
        return glm::vec3{poser.skin_matrices()[anchor] *
                         glm::vec4{fit.frames[Joint::middle_proximal].position / fit.scale, 1}};
    };
    stage.is_placed[side] = state != PoseState::rest;
    if (stage.is_placed[side]) {
        const Retargeter* adaptive = inspection.retargeter(side, RetargetMethod::adaptive);
        stage.centres[side] =
            centre_under(adaptive == nullptr || adaptive->state() == PoseState::rest ? *retargeter : *adaptive);
        stage.extra_width += settings.tools.side_by_side
                                 ? std::min(glm::distance(centre_under(*retargeter), *stage.centres[side]), 0.1F)
                                 : 0;
    } else {
        stage.centres[side] = parking_place(side, inspection.frame().space);
        posed.shift += *stage.centres[side] - (retargeter != nullptr ? centre_under(*retargeter) : glm::vec3{0});
    }
    if (settings.preferences.layers.mesh) {
        const bool is_idle = retargeter != nullptr && state != PoseState::tracked;
        stage.scene.meshes.push_back(
            {loaded.surfaces[side],
             posed.skin,
             to_matrix(Pose{posed.shift}),
             {0.07F, 0.075F, 0.09F, is_idle ? 0.88F : 0},
             settings.tools.show_weights && settings.tools.show_model_bones && side == settings.selection.side
                 ? settings.selection.bone
                 : std::nullopt});
    }
    add_bones(stage, settings, posed, side);
    if (std::string text = caption(settings, retargeter, side, method); !text.empty()) {
        stage.labels.push_back(
            {StageLabel::Kind::caption, *stage.centres[side] + shift, std::move(text), palette::plain});
    }
}

} // namespace handscope
