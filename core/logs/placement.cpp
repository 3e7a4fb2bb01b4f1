#include "core/logs/placement.hpp"

namespace handscope::logs {

namespace {

using Base = Placement::Base;

/// What has been read as x, y, z and w was w, x, y and z.
glm::quat with_w_first(const glm::quat& q) {
    return glm::quat::wxyz(q.x, q.y, q.z, q.w);
}

Base find_base(const HandSample& sample) {
    const auto is_anchored = [](const SampledHand& each) {
        const JointSample& wrist = each.hand.joints[Joint::wrist];
        const float reach = glm::length(each.hand.joints[Joint::middle_proximal].pose.position);
        return each.anchor.has_position() && wrist.has_position() && glm::length(wrist.pose.position) < 0.02F * reach;
    };
    if (std::ranges::all_of(sample.all(), is_anchored)) {
        return Base::anchor;
    }
    const auto misfit = measure_misfit(sample);
    // A wrist that is near the origin fits about as well at it, and must then fit clearly better.
    const auto is_far = [](const SampledHand& each) {
        const auto at = positions_of(each.hand).second;
        return glm::length(at[Joint::wrist]) > glm::distance(at[Joint::index_proximal], at[Joint::little_proximal]);
    };
    const float margin = std::ranges::all_of(sample.all(), is_far) ? 0 : 0.02F;
    return misfit && misfit->with_wrist_at_zero + margin < misfit->as_it_stands ? Base::wrist : Base::none;
}

/// Up to 1 where a direction is always that one of the base's own axes, or with none given, the same one. Steadiness
/// counts most.
float steadiness(const glm::vec3& mean, const std::optional<glm::vec3>& axis) {
    const glm::vec3 size = glm::abs(mean);
    return (axis ? glm::dot(mean, *axis) : std::max({size.x, size.y, size.z})) - 8 * (1 - glm::length(mean));
}

/// How well the orientations go with the positions.
float score_of(const HandSample& sample, Base base) {
    float score = 0;
    for (const std::vector<SampledHand>& hands : sample.hands) {
        glm::vec3 forward{0};
        glm::vec3 across{0};
        float count = 0;
        for (const SampledHand& each : hands) {
            const auto [known, at] = positions_of(each.hand);
            const auto turn =
                base == Base::anchor ? each.anchor.orientation() : each.hand.joints[Joint::wrist].orientation();
            if (turn && known.has_all(knuckles | JointSet{Joint::wrist})) {
                forward += glm::conjugate(*turn) * glm::normalize(at[Joint::middle_proximal] - at[Joint::wrist]);
                across +=
                    glm::conjugate(*turn) * glm::normalize(at[Joint::little_proximal] - at[Joint::index_proximal]);
                ++count;
            }
        }
        // The wrist has the axes that the fingers have.
        const BoneAxesMeter fingers = measure_bone_axes(hands, Side::right);
        const auto along = fingers.is_empty() ? std::nullopt : std::optional{fingers.axes().along};
        const auto sideways =
            along.transform([&](const glm::vec3& axis) { return glm::cross(axis, fingers.axes().back); });
        const float of_the_wrist =
            count > 0 ? steadiness(forward / count, along) + steadiness(across / count, sideways) : 0;
        score += 10 * fingers.agreement() + (std::isfinite(of_the_wrist) ? of_the_wrist : 0);
    }
    return score;
}

void apply(const PoseReading& reading, bool has_matrices, HandSample& sample) {
    const auto reorder = [&](Location& location) {
        glm::quat& turn = location.pose.orientation;
        turn = !reading.has_other_order ? turn : has_matrices ? glm::conjugate(turn) : with_w_first(turn);
    };
    for (SampledHand& each : sample.all()) {
        std::ranges::for_each(each.hand.joints, reorder);
        reorder(each.anchor);
        reading.placement.apply(each.hand, each.anchor);
    }
}

} // namespace

void Placement::apply(Hand& hand, const Location& anchor) const {
    if (base == Base::none) {
        return;
    }
    const Location origin = base == Base::wrist ? static_cast<const Location&>(hand.joints[Joint::wrist]) : anchor;
    const glm::quat turn = origin.orientation().value_or(no_rotation);
    const bool is_known = origin.has_position() && (origin.has_orientation() || !turns_positions);
    for (const Joint joint : base == Base::wrist ? ~JointSet{Joint::wrist} : JointSet::all()) {
        auto& [position, orientation] = hand.joints[joint].pose;
        position = origin.pose.position + (turns_positions ? turn * position : position);
        orientation = turns_orientations ? turn * orientation : orientation;
        hand.joints[joint].flags = is_known ? hand.joints[joint].flags : Flags{};
    }
}

BoneAxesMeter measure_bone_axes(std::span<const SampledHand> hands, Side looks_like) {
    BoneAxesMeter meter;
    for (const SampledHand& each : hands) {
        const auto [known, at] = positions_of(each.hand);
        const Joint root = known.has(Joint::wrist) ? Joint::wrist : Joint::middle_metacarpal;
        if (known.has_all(knuckles | JointSet{root})) {
            JointPositions palm = at;
            palm[Joint::middle_metacarpal] = at[root];
            meter.add(each.hand, palm_axes(palm, looks_like));
        }
    }
    return meter;
}

PoseReading infer_pose_reading(HandSample& sample, const RowLayout& layout) {
    const Base base = find_base(sample);
    const bool has_matrices = layout.column_of(Field::m00).has_value();
    const bool can_turn = base != Base::none && std::ranges::any_of(sample.all(), [&](const SampledHand& each) {
                              return base == Base::anchor ? each.anchor.has_orientation()
                                                          : each.hand.joints[Joint::wrist].has_orientation();
                          });
    std::vector<PoseReading> readings;
    for (const bool has_other_order : {false, true}) {
        if (!has_other_order || layout.is_rotation_order_unsaid) {
            if (can_turn) {
                readings.push_back({{base, true, true}, has_other_order});
                readings.push_back({{base, true, false}, has_other_order});
            }
            readings.push_back({{base}, has_other_order});
        }
    }
    PoseReading best = readings.front();
    float best_score = -INFINITY;
    for (const PoseReading& reading : readings.size() > 1 ? readings : std::vector<PoseReading>{}) {
        HandSample tried = sample;
        apply(reading, has_matrices, tried);
        if (const float score = score_of(tried, base); score > best_score + 1e-3F) {
            best = reading;
            best_score = score;
        }
    }
    apply(best, has_matrices, sample);
    return best;
}

void take_other_order(RowLayout& layout) {
    for (std::optional<ColumnRole>& role : layout.roles) {
        if (role && is_rotation(role->field)) {
            const auto index =
                static_cast<std::size_t>(std::to_underlying(role->field) -
                                         std::to_underlying(role->field < Field::m00 ? Field::qx : Field::m00));
            role->field =
                role->field < Field::m00 ? Field::qx + (index + 3) % 4 : Field::m00 + (index % 3 * 3 + index / 3);
        }
    }
}

} // namespace handscope::logs
