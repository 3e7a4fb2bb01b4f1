#include "core/logs/hand_sample.hpp"

#include "core/hand/anatomy.hpp"
#include "core/hand/geometry.hpp"
#include "core/hand/proportions.hpp"
#include "core/logs/joint_orders.hpp"
#include "core/logs/row_decoder.hpp"

namespace handscope::logs {

namespace {

/// Two joints that keep their distance in any pose.
struct Span {
    Joint from;
    Joint to;
    float usual = 0;
};

std::vector<Span> rigid_spans() {
    using enum Joint;
    std::vector<Span> spans{{index_proximal, middle_proximal}, {middle_proximal, ring_proximal},
                            {ring_proximal, little_proximal},  {index_proximal, little_proximal},
                            {palm, middle_proximal},           {palm, wrist},
                            {wrist, thumb_proximal},           {wrist, thumb_metacarpal}};
    for (const Joint joint : digit_joints & ~metacarpals) {
        spans.push_back({parents[joint], joint});
    }
    for (const Joint knuckle : knuckles) {
        spans.push_back({wrist, knuckle});
    }
    const PerJoint<Pose> average = pose_hand(shapes::open(), Side::right);
    for (Span& span : spans) {
        span.usual = glm::distance(average[span.from].position, average[span.to].position);
    }
    return spans;
}

std::optional<float> misfit_of(JointSet known, const JointPositions& at, std::span<const Span> spans) {
    std::vector<std::pair<float, float>> lengths;
    for (const Span& span : spans) {
        if (known.has_all({span.from, span.to})) {
            lengths.emplace_back(glm::distance(at[span.from], at[span.to]), span.usual);
        }
    }
    if (std::ssize(lengths) < fewest_bones_to_measure) {
        return std::nullopt;
    }
    const auto ratio = [](const std::pair<float, float>& length) { return length.first / length.second; };
    const auto middle = lengths.begin() + std::ssize(lengths) / 2;
    std::ranges::nth_element(lengths, middle, {}, ratio);
    const float scale = ratio(*middle);
    float sum = 0;
    for (const auto& [length, usual] : lengths) {
        const float miss = std::abs(length / scale - usual) / (usual + 0.005F);
        sum += miss < 2 ? miss : 2;
    }
    return sum / static_cast<float>(lengths.size());
}

std::pair<JointSet, JointPositions> reordered(const Hand& hand, std::span<const std::optional<Joint>> joints) {
    const auto numbered = positions_of(hand);
    std::pair<JointSet, JointPositions> found{};
    for (const Joint number : numbered.first) {
        if (const auto joint =
                std::to_underlying(number) < joints.size() ? joints[std::to_underlying(number)] : std::nullopt) {
            found.first.add(*joint);
            found.second[*joint] = numbered.second[number];
        }
    }
    return found;
}

} // namespace

Unrecorded HandSample::unrecorded() const {
    Unrecorded recorded;
    for (const SampledHand& each : all()) {
        for (const Joint joint : all_joints) {
            recorded.positions.add(joint, each.hand.joints[joint].flags.has(Flag::position_valid));
            recorded.orientations.add(joint, each.hand.joints[joint].flags.has(Flag::orientation_valid));
        }
    }
    return {~recorded.positions, ~recorded.orientations};
}

HandSample sample_hands(const Table& table, const RowLayout& layout, std::size_t frames, std::size_t stride) {
    HandSample sample;
    RowDecoder decoder{table.from_start(), layout, {}};
    const auto rows = std::make_unique<StampedRows>();
    PerSide<std::size_t> seen;
    for (std::size_t with_a_hand = 0; with_a_hand < frames; ++sample.frames) {
        if (*rows = {}; !decoder.read(*rows)) {
            sample.is_whole_file = true;
            break;
        }
        int count = 0;
        for (const Side side : both_sides) {
            const Hand& hand = rows->frame.hands[side];
            if (rows->active[side] != false && !positions_of(hand).first.empty() && !is_placeholder(hand)) {
                ++count;
                if (seen[side]++ % stride == 0) {
                    sample.hands[side].push_back({hand, rows->anchors[side]});
                }
            }
        }
        with_a_hand += count > 0 ? 1 : 0;
        sample.frames_with_both += count == 2 ? 1 : 0;
    }
    return sample;
}

std::optional<Misfit> measure_misfit(const HandSample& sample, std::optional<JointOrder> order) {
    const std::vector<Span> spans = rigid_spans();
    const auto joints = joints_in(order.value_or(JointOrder::openxr));
    std::vector<float> plain;
    std::vector<float> relative;
    for (const SampledHand& each : sample.all()) {
        auto [known, at] = reordered(each.hand, joints);
        if (const auto misfit = misfit_of(known, at, spans)) {
            plain.push_back(*misfit);
            at[Joint::wrist] = {};
            relative.push_back(*misfit_of(known, at, spans));
        }
    }
    if (plain.empty()) {
        return std::nullopt;
    }
    const auto median = [](std::vector<float>& values) {
        std::ranges::sort(values);
        return values[values.size() / 2];
    };
    return Misfit{median(plain), median(relative)};
}

} // namespace handscope::logs
