#include "app/stage/palette.hpp"
#include "app/stage/stage.hpp"

namespace handscope {

namespace {

constexpr float dot_radius = 0.0022F;
constexpr double ripple_s = 0.35;

glm::vec3 color_of(const JointSample& joint) {
    if (!joint.orientation()) {
        return palette::invalid;
    }
    return joint.flags == fully_tracked ? palette::tracked : palette::estimated;
}

void add_joint(Stage& stage, const Settings& settings, const Hand& hand, Side side, Joint joint,
               const glm::vec3& shift) {
    const JointSample& sample = hand.joints[joint];
    const glm::vec3 at = *sample.position() + shift;
    const bool is_chosen = side == settings.selection.side &&
                           (joint == settings.selection.joint || settings.selection.marked_joints.has(joint));
    const glm::vec3 color = is_chosen ? palette::chosen : color_of(sample);
    if (settings.preferences.layers.spheres || is_chosen) {
        stage.add_rod(at, at, dot_radius * (is_chosen ? 1.8F : 1.0F), color);
        // An unknown radius gets no sphere: any size would be made up.
        if (sample.radius()) {
            stage.add_bubble(at, *sample.radius(), color, is_chosen ? 1.0F : 0.6F);
        }
    }
    const auto parent = joint != Joint::palm ? parent_of(joint) : std::nullopt;
    if (settings.preferences.layers.bones && parent && hand.joints[*parent].position()) {
        stage.add_rod(*hand.joints[*parent].position() + shift, at, 0.0007F, palette::plain, 0.7F);
    }
    if (const auto turn = sample.orientation(); turn && (settings.preferences.layers.axes || is_chosen)) {
        stage.add_axes({at, settings.preferences.humanoid_axes ? to_humanoid_axes(*turn) : *turn},
                       is_chosen ? 0.026F : 0.013F);
    }
    stage.pickables.push_back({at, side, joint});
}

void add_pinch(Stage& stage, const Inspection& inspection, Side side, const glm::vec3& shift) {
    const PinchSettings& settings = inspection.settings().pinch[side];
    const PinchState& pinch = inspection.pinch(side);
    const auto thumb = inspection.frame().hands[side].joints[Joint::thumb_tip].position();
    const auto finger = inspection.frame().hands[side].joints[joints_of(settings.finger).back()].position();
    if (!pinch.distance || !thumb || !finger) {
        return;
    }
    const glm::vec3 color = pinch.held ? palette::pinched : palette::plain;
    const glm::vec3 middle = (*thumb + *finger) / 2.0F + shift;
    stage.add_rod(*thumb + shift, *finger + shift, pinch.held ? 0.002F : 0.0009F, color);
    // As the tips close, the label moves out beyond them, so that it hides neither.
    const float clearance = 0.035F * (1 - glm::smoothstep(0.03F, 0.08F, glm::distance(*thumb, *finger)));
    const glm::vec3 outwards = glm::normalize(
        middle - shift - inspection.frame().hands[side].joints[Joint::middle_proximal].position().value_or(*finger));
    stage.labels.push_back({StageLabel::Kind::distance,
                            middle + (is_finite(outwards) ? clearance * outwards : glm::vec3{0}),
                            format_distance(*pinch.distance, settings.metric), color});
    if (const auto event = inspection.last_pinch_event(side)) {
        // A ripple closes in on a press and spreads out on a release.
        const auto age = static_cast<float>(to_seconds(inspection.frame().time - *event) / ripple_s);
        if (age < 1) {
            stage.add_bubble(middle, glm::mix(0.012F, 0.035F, pinch.held ? 1 - age : age), color, 1 - age);
        }
    }
}

} // namespace

void add_tracking(Stage& stage, const Inspection& inspection, Side side, const glm::vec3& shift) {
    const Hand& hand = inspection.frame().hands[side];
    if (!hand.active) {
        return;
    }
    for (const Joint joint : all_joints) {
        if (hand.joints[joint].position()) {
            add_joint(stage, inspection.settings(), hand, side, joint, shift);
        }
    }
    if (inspection.settings().preferences.layers.pinch_line) {
        add_pinch(stage, inspection, side, shift);
    }
    if (const auto centre = hand.joints[Joint::middle_proximal].position()) {
        stage.centres[side] = centre;
        stage.is_placed[side] = true;
    }
}

} // namespace handscope
