#include "core/mapping/evidence.hpp"

#include <fmt/format.h>

namespace handscope {

namespace {

std::string structural_reason(Joint joint) {
    if (joint == Joint::wrist) {
        return "It lies a palm's length behind the knuckles";
    }
    if (joint == Joint::palm) {
        return "It is named as a palm and is no part of a digit";
    }
    const Digit digit = *digit_of(joint);
    constexpr EnumNames<Digit> chains{{"the chain that starts behind and beside the knuckles",
                                       "the finger next to the thumb", "the second finger from the thumb",
                                       "the third finger from the thumb", "the finger farthest from the thumb"}};
    constexpr std::array finger_places{"The bone before the knuckle", "The knuckle", "One past the knuckle",
                                       "Two past the knuckle", "The end"};
    constexpr std::array thumb_places{"The third last bone", "The second last bone", "The last bone", "The end"};
    const auto place =
        static_cast<std::size_t>(std::to_underlying(joint) - std::to_underlying(joints_of(digit).front()));
    return fmt::format("{} of {}", digit == Digit::thumb ? thumb_places[place] : finger_places[place], chains[digit]);
}

} // namespace

PerJoint<Evidence> explain(const Skeleton& skeleton, Side side, const BoneMap& bones, float shape) {
    const float from_shape = std::clamp(0.45F + shape / 50, 0.3F, 0.85F);
    const bool lacks_a_finger =
        std::ranges::any_of(all_fingers, [&](Digit finger) { return !bones[joints_of(finger)[1]]; });
    PerJoint<Evidence> all;
    for (const Joint joint : all_joints) {
        if (!bones[joint]) {
            all[joint].reason = "No bone lies where this joint would be";
            continue;
        }
        Evidence& evidence = all[joint] = {from_shape, structural_reason(joint)};
        const NameHints& hints = skeleton.hints(*bones[joint]);
        const auto weigh = [&](float confidence, std::string_view why) {
            evidence.confidence = confidence;
            evidence.reason += why;
        };
        if (skeleton.stated()[side][joint] == bones[joint]) {
            weigh(0.99F, skeleton.has_vrm_table() ? "; the VRM table agrees" : "; it has the engine's name");
        } else if (digit_of(joint) ? hints.digit == digit_of(joint) : hints.wrist || joint == Joint::palm) {
            weigh((1 + from_shape) / 2, digit_of(joint)         ? "; its name gives the same digit"
                                        : joint == Joint::wrist ? "; its name agrees"
                                                                : "");
        } else if (hints.digit) {
            weigh(from_shape - 0.2F, fmt::format(", although its name says {}", digit_names[*hints.digit]));
        } else if (lacks_a_finger && digit_of(joint) > Digit::index) {
            weigh(from_shape - 0.2F, "; a finger is missing, and nothing says which");
        }
    }
    return all;
}

} // namespace handscope
