#pragma once

#include "core/hand/joint.hpp"

#include <bit>
#include <initializer_list>

namespace handscope {

class JointSet {
public:
    constexpr JointSet() = default;
    constexpr JointSet(std::initializer_list<Joint> joints) {
        for (const Joint joint : joints) {
            add(joint);
        }
    }
    static constexpr JointSet all() { return ~JointSet{}; }

    constexpr void add(Joint joint, bool wanted = true) {
        bits_ |= static_cast<std::uint32_t>(wanted) << std::to_underlying(joint);
    }
    constexpr bool has(Joint joint) const { return ((bits_ >> std::to_underlying(joint)) & 1U) != 0; }
    constexpr bool has_all(JointSet joints) const { return (*this & joints) == joints; }
    constexpr bool empty() const { return bits_ == 0; }
    constexpr int size() const { return std::popcount(bits_); }

    constexpr JointSet operator~() const { return with_bits(~bits_ & ((1U << joint_count) - 1)); }
    constexpr JointSet operator&(JointSet other) const { return with_bits(bits_ & other.bits_); }
    constexpr JointSet operator|(JointSet other) const { return with_bits(bits_ | other.bits_); }
    bool operator==(const JointSet&) const = default;

    struct Iterator {
        std::uint32_t rest;

        constexpr Joint operator*() const { return static_cast<Joint>(std::countr_zero(rest)); }
        constexpr void operator++() { rest &= rest - 1; }
        bool operator==(const Iterator&) const = default;
    };
    constexpr Iterator begin() const { return {bits_}; }
    constexpr Iterator end() const { return {0}; }

private:
    static constexpr JointSet with_bits(std::uint32_t bits) {
        JointSet set;
        set.bits_ = bits;
        return set;
    }

    std::uint32_t bits_ = 0;
};

/// The wrist is its own.
inline constexpr PerJoint<Joint> parents = [] {
    PerJoint<Joint> table;
    for (const Joint joint : all_joints) {
        table[joint] = parent_of(joint).value_or(joint);
    }
    return table;
}();

inline constexpr JointSet metacarpals{Joint::thumb_metacarpal, Joint::index_metacarpal, Joint::middle_metacarpal,
                                      Joint::ring_metacarpal, Joint::little_metacarpal};
inline constexpr JointSet knuckles{Joint::index_proximal, Joint::middle_proximal, Joint::ring_proximal,
                                   Joint::little_proximal};
inline constexpr JointSet tips{Joint::thumb_tip, Joint::index_tip, Joint::middle_tip, Joint::ring_tip,
                               Joint::little_tip};
inline constexpr JointSet digit_joints = ~JointSet{Joint::palm, Joint::wrist};

} // namespace handscope
