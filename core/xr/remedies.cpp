#include "core/xr/remedies.hpp"

#include "core/base/text.hpp"

namespace handscope::xr {

namespace {

constexpr const char* meta_advice =
    "On Meta Link, switch hand tracking on in the headset, enable Developer Runtime Features in the PC app's Beta "
    "settings (this needs developer mode), and make Meta the active runtime.";

/// By a word in the runtime's name. WiVRn comes before Monado, on which it is built.
constexpr std::array<std::pair<std::string_view, std::string_view>, 7> hand_tracking_advice{{
    {"steamvr",
     "On SteamVR, optical hands need Steam Link or ALVR with hand tracking on; Meta Link into SteamVR carries none."},
    {"oculus", meta_advice},
    {"meta", meta_advice},
    {"virtualdesktop", "In Virtual Desktop, choose VDXR as the OpenXR runtime and tick \"Forward tracking data\"."},
    {"wivrn",
     "On WiVRn, grant the headset's hand tracking permission and switch its toggle on before the stream starts."},
    {"monado", "On Monado, use a driver that tracks hands."},
    {"windows mixed reality", "Windows Mixed Reality has no Vulkan support; use the headset through SteamVR."},
}};

std::string switch_hands_on(const Status& status) {
    const auto is_ultraleap = [](const std::string& layer) { return lower_case(layer).contains("ultraleap"); };
    const std::string layer_advice =
        std::ranges::any_of(status.layers, is_ultraleap)
            ? " Ultraleap's layer overrides the runtime's own hands: check that its tracking service runs."
            : "";
    for (const auto& [word, advice] : hand_tracking_advice) {
        if (lower_case(status.runtime).contains(word)) {
            return std::string{advice} + layer_advice;
        }
    }
    return "Switch hand tracking on in the headset and in the runtime's settings." + layer_advice;
}

} // namespace

std::string remedy_for(Step step, const Status& status) {
    switch (step) {
    case Step::runtime:
        return status.offered_extensions.empty()
                   ? "Install an OpenXR runtime (SteamVR, Meta Link, Virtual Desktop, Monado or WiVRn) and make it the "
                     "active one "
                     "in its settings, or point XR_RUNTIME_JSON at its manifest."
                   : "The active runtime is installed but does not answer. Start it, or restart it, and then choose "
                     "Reconnect or run the command again.";
    case Step::headset: return "Connect and wake the headset, and start Link or the stream if it uses one.";
    case Step::session: return "Put the headset on, and close any other VR app. If this lasts, restart the runtime.";
    case Step::focus: return "Put the headset on and close the runtime's dashboard or menu.";
    case Step::hand:
        return "Put the controllers down and hold a hand in front of the headset. " + switch_hands_on(status);
    case Step::joints:
        return "The runtime calls a hand active without valid joints, which the specification forbids. Bring the whole "
               "hand into "
               "view; if it lasts, send this report to the runtime's maker. " +
               switch_hands_on(status);
    case Step::extension:
    case Step::system:
    case Step::tracker:
    case Step::model: break;
    }
    return switch_hands_on(status);
}

} // namespace handscope::xr
