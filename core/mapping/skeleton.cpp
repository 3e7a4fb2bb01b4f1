#include "core/mapping/skeleton.hpp"

#include "core/base/text.hpp"
#include "core/rig/engine_rules.hpp"

namespace handscope {

namespace {

/// Nodes closer than this share of their chain's length stand for the same joint.
constexpr float same_joint = 0.03F;

BoneMaps stated_maps(const Model& model) {
    BoneMaps maps;
    for (const Side side : both_sides) {
        for (const Joint joint : all_joints) {
            std::string name = engine::bone_name(side, joint);
            if (model.humanoid_bones.empty()) {
                const auto is_named = [&](const Node& node) { return node.name == name && !node.has_mesh; };
                if (const auto node = std::ranges::find_if(model.nodes, is_named); node != model.nodes.end()) {
                    maps[side][joint] = node - model.nodes.begin();
                }
                continue;
            }
            // VRM's roles are the engine's names with a small first letter.
            name.front() = side_names[side].front();
            if (const auto row = std::ranges::find(model.humanoid_bones, name, &HumanoidBone::role);
                row != model.humanoid_bones.end() && !joint_of(maps[Side::left], row->node) &&
                !joint_of(maps[Side::right], row->node)) {
                maps[side][joint] = row->node;
            }
        }
    }
    return maps;
}

} // namespace

Skeleton::Skeleton(const Model& model)
    : model_{model}, children_{children_by_node(model)}, depths_(model.nodes.size()), hints_(model.nodes.size()),
      stated_{stated_maps(model)} {
    const bool has_bones = std::ranges::any_of(model.nodes, &Node::is_bone);
    for (NodeIndex index = model.nodes.size(); index-- > 0;) {
        std::erase_if(children_[index], [&](NodeIndex child) {
            return node(child).has_mesh && !node(child).is_bone && children_[child].empty() &&
                   (has_bones || !node(index).has_mesh);
        });
        measure(index);
    }
}

void Skeleton::measure(NodeIndex index) {
    Depth& depth = depths_[index];
    depth.far_end = index;
    for (const NodeIndex child : children_[index]) {
        const Depth& below = depths_[child];
        const float step = distance(index, child);
        depth.joints = std::max(depth.joints, below.joints + (step > same_joint * below.length ? 1 : 0));
        depth.weighted = std::max(depth.weighted, below.weighted);
        if (step + below.length > depth.length) {
            depth.length = step + below.length;
            depth.far_end = below.far_end;
        }
    }
    depth.weighted += node(index).is_weighted ? 1 : 0;
}

const NameHints& Skeleton::hints(NodeIndex index) const {
    if (!hints_[index]) {
        hints_[index] = read_name(node(index).name);
    }
    return *hints_[index];
}

bool Skeleton::is_end_marker(NodeIndex index, NodeIndex before) const {
    if (node(before).is_bone && !node(index).is_bone) {
        return true;
    }
    const bool loses_weight = node(before).is_weighted && !node(index).is_weighted;
    return (hints(index).end && !hints(before).end && (loses_weight || children_[index].empty())) ||
           (loses_weight && !hints(index).distal);
}

/// The children that start a limb, as opposed to a marker, a corrective bone or a control rig's copy.
std::vector<NodeIndex> Skeleton::long_branches(NodeIndex index) const {
    std::vector<NodeIndex> branches;
    const auto reach = [&](NodeIndex child) { return distance(index, child) + depths_[child].length; };
    float longest = 0;
    for (const NodeIndex child : children_[index]) {
        // A lone bone with its end marker is a socket or a helper.
        const bool is_marked_bone = depths_[child].joints == 2 && children_[child].size() == 1 &&
                                    (is_end_marker(children_[child].front(), child) ||
                                     (depths_[child].weighted == 0 && depths_[index].weighted > 2)) &&
                                    !hints(child).digit;
        if (depths_[child].joints >= 2 && !is_marked_bone) {
            branches.push_back(child);
            longest = std::max(longest, depths_[child].joints > 2 ? reach(child) : 0);
        }
    }
    std::erase_if(branches,
                  [&](NodeIndex child) { return reach(child) < (depths_[child].joints > 2 ? 0.15F : 0.4F) * longest; });
    return branches;
}

std::optional<NodeIndex> Skeleton::continuation(NodeIndex index) const {
    if (children_[index].size() < 2) {
        return children_[index].empty() ? std::nullopt : std::optional{children_[index].front()};
    }
    const glm::vec3 heading = at(index) - at(node(index).parent.value_or(index));
    return std::ranges::max(children_[index], {}, [&](NodeIndex child) {
        const bool is_onward = distance(index, child) > same_joint * glm::length(heading) || depths_[child].joints > 2;
        return std::tuple{is_onward, depths_[child].joints, hints(child).end, depths_[child].weighted,
                          glm::dot(at(child) - at(index), heading)};
    });
}

void Skeleton::follow(NodeIndex start, std::size_t most_chains, std::vector<Chain>& chains) const {
    Chain chain;
    for (std::optional<NodeIndex> next = start; next && chains.size() <= most_chains;) {
        chain.push_back(*next);
        std::vector<NodeIndex> branches = children_[*next].size() > 1 ? long_branches(*next) : std::vector<NodeIndex>{};
        std::ranges::stable_sort(branches, std::greater{}, [&](NodeIndex child) { return depths_[child].weighted; });
        // Branches that end together are copies of one digit, and a branch with only two joints
        // beside a longer one is a helper.
        const auto is_another_digit = [&](NodeIndex child) {
            const Depth& first = depths_[branches.front()];
            return distance(depths_[child].far_end, first.far_end) > 0.12F * first.length &&
                   (depths_[child].joints > 2 || first.joints == 2) &&
                   distance(*next, child) > same_joint * first.length;
        };
        if (branches.size() > 1 && std::ranges::any_of(std::span{branches}.subspan(1), is_another_digit)) {
            for (const NodeIndex branch : branches) {
                follow(branch, most_chains, chains);
            }
            return;
        }
        next = !branches.empty() && depths_[branches.front()].joints > 2 ? branches.front() : continuation(*next);
    }
    chains.push_back(without_doubles(chain));
}

/// Of nodes at one place, keeps the first that moves the skin.
Chain Skeleton::without_doubles(const Chain& chain) const {
    Chain distinct;
    for (const NodeIndex index : chain) {
        if (distinct.empty() || distance(distinct.back(), index) > same_joint * depths_[chain.front()].length) {
            distinct.push_back(index);
        } else if (node(index).is_weighted && !node(distinct.back()).is_weighted) {
            distinct.back() = index;
        }
    }
    return distinct;
}

std::vector<Chain> Skeleton::fan(NodeIndex hub, std::size_t most_chains) const {
    std::vector<Chain> chains;
    std::vector<NodeIndex> branches = children_[hub].size() > 1 ? long_branches(hub) : std::vector<NodeIndex>{};
    if (branches.size() < 2) {
        return {};
    }
    std::ranges::stable_sort(branches, std::greater{}, [&](NodeIndex child) { return depths_[child].weighted; });
    for (const NodeIndex branch : branches) {
        follow(branch, most_chains, chains);
    }
    if (chains.size() > most_chains) {
        return {};
    }
    std::vector<Chain> distinct;
    for (Chain& chain : chains) {
        const auto is_copy = [&](const Chain& kept) {
            return std::ranges::count_if(chain, [&](NodeIndex index) {
                       return std::ranges::any_of(kept, [&](NodeIndex other) {
                           return distance(index, other) < same_joint * depths_[kept.front()].length;
                       });
                   }) >= 2;
        };
        if (chain.size() >= 2 && std::ranges::none_of(distinct, is_copy)) {
            distinct.push_back(std::move(chain));
        }
    }
    return distinct.size() >= 2 ? distinct : std::vector<Chain>{};
}

} // namespace handscope
