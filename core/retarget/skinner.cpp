#include "core/retarget/skinner.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <xsimd/xsimd.hpp>

#include <algorithm>

namespace handscope {

namespace {

using Lanes = xsimd::make_sized_batch_t<float, 4>;
using Square = std::array<Lanes, 4>;

Square transposed(Square rows) {
    xsimd::transpose(rows.data(), rows.data() + rows.size());
    return rows;
}

/// A pose is seven floats: x y z, then the quaternion's x y z w.
Lanes four_floats(const Pose& pose, std::size_t first) {
    static_assert(sizeof(Pose) == 7 * sizeof(float) && offsetof(glm::quat, w) == 3 * sizeof(float));
    return Lanes::load_unaligned(reinterpret_cast<const float*>(&pose) + first);
}

} // namespace

Skinner::Skinner(std::span<const Attachment> attachments) : groups_((attachments.size() + lanes - 1) / lanes) {
    for (std::size_t place = 0; place < groups_.size() * lanes; ++place) {
        // Spare lanes repeat the last node.
        const std::size_t node = std::min(place, attachments.size() - 1);
        const auto& [joint, offset] = attachments[node];
        Group& group = groups_[place / lanes];
        group.nodes[place % lanes] = node;
        group.joints[place % lanes] = joint;
        for (int column = 0; column < 4; ++column) {
            for (int row = 0; row < 3; ++row) {
                group.offsets[column][row][place % lanes] = offset[column][row];
            }
        }
        if (!std::ranges::contains(joints_in_use_, joint)) {
            joints_in_use_.push_back(joint);
        }
    }
}

bool Skinner::write_groups(const auto& pose_of, std::span<glm::mat4> skin) const {
    Lanes::batch_bool_type are_ordinary{true};
    for (const Group& group : groups_) {
        const auto gather = [&](std::size_t first) {
            const auto lane = [&](std::size_t index) { return four_floats(pose_of(group.joints[index]), first); };
            return transposed({lane(0), lane(1), lane(2), lane(3)});
        };
        const Square at = gather(0);
        const auto [x, y, z, w] = gather(3);
        const Lanes squared = (x * x + y * y) + (z * z + w * w);
        // Written so that a NaN fails.
        are_ordinary &= (xsimd::abs(squared - 1) < 0.5F) & (at[0] * at[0] + at[1] * at[1] + at[2] * at[2] < 1e30F);

        // Dividing by the squared length here does the work of normalising the quaternion.
        const Lanes twice = 2 / squared;
        const Lanes x2 = x * twice;
        const Lanes y2 = y * twice;
        const Lanes z2 = z * twice;
        const std::array<std::array<Lanes, 3>, 3> turn{{{1 - y * y2 - z * z2, x * y2 - w * z2, x * z2 + w * y2},
                                                        {x * y2 + w * z2, 1 - x * x2 - z * z2, y * z2 - w * x2},
                                                        {x * z2 - w * y2, y * z2 + w * x2, 1 - x * x2 - y * y2}}};
        const auto turned = [&](int column, int row) {
            const auto term = [&](int k) {
                return turn[row][k] * Lanes::load_aligned(group.offsets[column][k].data());
            };
            return term(0) + term(1) + term(2);
        };
        const auto scatter = [&](int column, const Square& rows) {
            const Square by_lane = transposed(rows);
            for (std::size_t lane = 0; lane < lanes; ++lane) {
                by_lane[lane].store_unaligned(glm::value_ptr(skin[group.nodes[lane]][column]));
            }
        };
        for (int column = 0; column < 3; ++column) {
            scatter(column, {turned(column, 0), turned(column, 1), turned(column, 2), Lanes{0.0F}});
        }
        scatter(3, {turned(3, 0) + at[0], turned(3, 1) + at[1], turned(3, 2) + at[2], Lanes{1.0F}});
    }
    return xsimd::all(are_ordinary);
}

bool Skinner::try_write(const PerJoint<JointSample>& joints, std::span<glm::mat4> skin) const {
    unsigned shared_flags = estimated.bits;
    for (const Joint joint : joints_in_use_) {
        shared_flags &= joints[joint].flags.bits;
    }
    return shared_flags == estimated.bits &&
           write_groups([&](Joint joint) -> const Pose& { return joints[joint].pose; }, skin);
}

void Skinner::write(const PerJoint<Pose>& joints, std::span<glm::mat4> skin) const {
    write_groups([&](Joint joint) -> const Pose& { return joints[joint]; }, skin);
}

} // namespace handscope
