#include "core/health/bone_lengths.hpp"

#include <algorithm>

namespace handscope {

namespace {

constexpr int frames_to_settle = 12;
/// With wandering bones in this many digits, it is the device's way.
constexpr int digits_of_an_elastic_hand = 3;

struct LengthRange {
    float shortest;
    float longest;
};
/// Devices disagree most about where the metacarpals start and the tips end.
constexpr PerJoint<LengthRange> length_ranges = [] {
    PerJoint<LengthRange> table{};
    for (const Joint joint : all_joints) {
        const float usual = usual_lengths[joint];
        table[joint] = metacarpals.has(joint) ? LengthRange{0, 0.085F}
                                              : LengthRange{usual * (tips.has(joint) ? 0.15F : 0.4F), usual * 1.8F};
    }
    return table;
}();

} // namespace

std::pair<float, float> LengthCheck::expectation(Joint joint) const {
    const Bone& bone = bones_[joint];
    const float least = metacarpals.has(joint) ? 0.015F : 0.0045F;
    if (is_elastic_) {
        const float spread = std::sqrt(bone.variance);
        return {bone.mean, std::max({2 * least, 0.3F * bone.mean, 3 * spread}) + 2.5F * spread};
    }
    return {bone.settled, metacarpals.has(joint) ? least : std::max(least, 0.18F * bone.settled)};
}

void LengthCheck::learn(const Reading& reading, JointSet bones) {
    constexpr float longest_memory = 10'000;
    for (const Joint joint : bones) {
        Bone& bone = bones_[joint];
        const float length = reading.lengths[joint];
        if (int& frames = frames_since_found_[joint]; frames < frames_to_settle) {
            bone.settled += (length - bone.settled) / static_cast<float>(++frames);
        }
        bone.count = std::min(bone.count + 1, longest_memory);
        const float share = 1 / bone.count;
        const float off = length - bone.mean;
        bone.mean += share * off;
        bone.variance += share * (off * (length - bone.mean) - bone.variance);
    }
}

void LengthCheck::notice_elasticity(const Reading& reading, JointSet bones, FaultLog& log) {
    JointSet strayed;
    float lengths = 0;
    float settled_lengths = 0;
    for (const Joint joint : bones) {
        const float settled = bones_[joint].settled;
        lengths += reading.lengths[joint];
        settled_lengths += settled;
        strayed.add(joint, std::abs(reading.lengths[joint] - settled) > std::max(0.0025F, 0.07F * settled));
    }
    for (const Joint joint : strayed) {
        const float with_the_hand = bones_[joint].settled * lengths / settled_lengths;
        wandering_.add(joint,
                       std::abs(reading.lengths[joint] - with_the_hand) > std::max(0.002F, 0.05F * with_the_hand));
    }
    const auto wanders = [&](Digit digit) {
        return std::ranges::any_of(joints_of(digit), [&](Joint joint) { return wandering_.has(joint); });
    };
    if (!strayed.empty() && std::ranges::count_if(all_digits, wanders) >= digits_of_an_elastic_hand) {
        is_elastic_ = true;
        log.withdraw(Symptom::drifting_bone, 2);
    }
}

JointSet LengthCheck::check(const Reading& reading, JointSet bones, FaultLog& log) {
    JointSet sound = bones;
    JointSet settled;
    const auto raise = [&](Symptom symptom, Joint joint, float expected, float allowance) {
        const float length = reading.lengths[joint];
        log.raise({symptom,
                   {parents[joint], joint},
                   1000 * length,
                   1000 * expected,
                   std::abs(length - expected) / allowance});
        sound = sound & ~JointSet{joint};
    };
    for (const Joint joint : bones & ~reading.derived_bones) {
        const float length = reading.lengths[joint];
        const auto [shortest, longest] = length_ranges[joint];
        const auto [expected, allowance] = expectation(joint);
        if (length < shortest * reading.scale || length > longest * reading.scale) {
            raise(Symptom::implausible_bone, joint, usual_lengths[joint] * reading.scale, allowance * reading.scale);
        } else if (reading.scale == 1 && frames_since_found_[joint] == frames_to_settle) {
            settled.add(joint);
            if (std::abs(length - expected) > allowance) {
                raise(Symptom::drifting_bone, joint, expected, allowance);
            }
        }
    }
    if (reading.scale == 1) {
        learn(reading, sound & ~reading.derived_bones);
    }
    if (!is_elastic_) {
        notice_elasticity(reading, settled & sound & ~metacarpals, log);
    }
    return sound;
}

} // namespace handscope
