#include "core/rig/hand_fit.hpp"

#include "core/hand/anatomy.hpp"
#include "core/rig/axes.hpp"
#include "core/rig/engine_rules.hpp"

namespace handscope {

namespace {

/// Joints closer than this, in metres, give no direction.
constexpr float shortest_bone = 0.001F;

using Positions = PerJoint<std::optional<glm::vec3>>;

/// Takes directions and lengths of the average hand to the model's.
struct Likeness {
    glm::quat turn = no_rotation;
    float size = 1;

    glm::vec3 operator*(const glm::vec3& offset) const { return turn * offset * size; }
};

std::optional<glm::quat> basis(const glm::vec3& along, const glm::vec3& across) {
    const glm::vec3 y = glm::normalize(along);
    const glm::vec3 z = glm::normalize(glm::cross(across, y));
    return is_finite(z) ? std::optional{glm::quat_cast(glm::mat3{glm::cross(y, z), y, z})} : std::nullopt;
}

/// The palm's frame from whichever of the joints in `present` exist, measured on `at`.
template <class At>
std::optional<glm::quat> palm_basis(const Positions& present, At at) {
    std::vector<Joint> knuckles;
    glm::vec3 along{0};
    for (const Digit finger : all_fingers) {
        const auto joints = joints_of(finger);
        const auto root = present[Joint::wrist] ? Joint::wrist : joints[0];
        if (present[joints[1]]) {
            knuckles.push_back(joints[1]);
            along += present[root]        ? at(joints[1]) - at(root)
                     : present[joints[2]] ? at(joints[2]) - at(joints[1])
                                          : glm::vec3{0};
        }
    }
    if (knuckles.size() == 1 && present[Joint::thumb_proximal]) {
        knuckles.insert(knuckles.begin(), Joint::thumb_proximal);
    }
    return knuckles.size() < 2 ? std::nullopt : basis(along, at(knuckles.back()) - at(knuckles.front()));
}

class Fitter {
public:
    Fitter(const Model& model, HandFit& fit) : model_{model}, fit_{fit}, average_{pose_hand(shapes::open(), fit.side)} {
        for (const Joint joint : all_joints) {
            average_[joint] = to_humanoid_axes(average_[joint]);
            if (fit.bones[joint]) {
                positions_[joint] = bind_position(model, *fit.bones[joint]) * fit.scale;
            }
        }
        palm_.size = relative_size(model, fit.bones).value_or(1 / fit.scale) * fit.scale;
        const auto ours = palm_basis(positions_, [&](Joint joint) { return *positions_[joint]; });
        const auto theirs = palm_basis(positions_, [&](Joint joint) { return average_[joint].position; });
        if (ours && theirs) {
            palm_.turn = *ours * glm::conjugate(*theirs);
        } else if (const auto wrist = fit.bones[Joint::wrist]) {
            palm_.turn = authored_axes(model, *wrist) * glm::conjugate(average_[Joint::wrist].orientation);
        }
    }

    void run() {
        place(Joint::wrist, estimate_wrist(), palm_.turn);
        for (const Digit digit : all_digits) {
            fit_digit(digit);
        }
        if (has_fanned_metacarpals()) {
            // Turned parallel like the tracked ones, they would bunch the knuckles together.
            for (const Digit finger : all_fingers) {
                const Joint joint = joints_of(finger).front();
                place(joint, fit_.frames[joint].position, palm_.turn);
                if (!has_engine_name(joint)) {
                    fit_.frames[joint].orientation = fit_.geometric_axes[joint];
                }
            }
        }
        place(Joint::palm, fit_.frames[Joint::wrist].position + palm_ * average_[Joint::palm].position, palm_.turn);
    }

private:
    /// Whether they all start at one point, as no real ones do.
    bool has_fanned_metacarpals() const {
        const auto apart = [&](Joint a, Joint b) {
            return glm::distance(fit_.frames[a].position, fit_.frames[b].position);
        };
        return apart(Joint::index_metacarpal, Joint::middle_metacarpal) <
               0.15F * apart(Joint::index_proximal, Joint::middle_proximal);
    }

    bool has_engine_name(Joint joint) const {
        return fit_.bones[joint] && model_.nodes[*fit_.bones[joint]].name == engine::bone_name(fit_.side, joint);
    }

    glm::vec3 estimate_wrist() const {
        glm::vec4 sum{0};
        for (const Joint joint : all_joints) {
            if (positions_[joint]) {
                const float weight = parent_of(joint) && is_metacarpal(*parent_of(joint)) ? 1.0F : 1e-4F;
                sum += weight * glm::vec4{*positions_[joint] - palm_ * average_[joint].position, 1};
            }
        }
        return glm::vec3{sum} / sum.w;
    }

    void place(Joint joint, const glm::vec3& estimate, const glm::quat& turn) {
        const glm::quat geometric = glm::normalize(turn * average_[joint].orientation);
        const auto bone = fit_.bones[joint];
        fit_.geometric_axes[joint] = geometric;
        fit_.frames[joint] = {positions_[joint].value_or(estimate),
                              bone ? choose_axes(authored_axes(model_, *bone), geometric, has_engine_name(joint))
                                   : geometric};
    }

    /// The way from a joint to the next mapped one, and the same on the average hand.
    std::optional<std::pair<glm::vec3, glm::vec3>> directions(Joint joint, const glm::vec3& position) const {
        auto next = child_of(joint);
        while (next && !positions_[*next]) {
            next = child_of(*next);
        }
        if (!next || glm::distance(*positions_[*next], position) < shortest_bone) {
            return std::nullopt;
        }
        return std::pair{*positions_[*next] - position, average_[*next].position - average_[joint].position};
    }

    /// A last bone points at nothing, but its authored axes show how far it bends from its parent.
    glm::quat bend_of_last_bone(Joint joint, const glm::quat& turn) const {
        const Joint parent = *parent_of(joint);
        if (!fit_.bones[joint] || !fit_.bones[parent] || is_tip(joint)) {
            return turn;
        }
        constexpr glm::vec3 along{0, 1, 0};
        const glm::quat step =
            authored_axes(model_, *fit_.bones[joint]) * glm::conjugate(authored_axes(model_, *fit_.bones[parent]));
        const glm::vec3 aim = step * fit_.geometric_axes[parent] * along;
        const glm::vec3 seen = glm::conjugate(fit_.geometric_axes[parent]) * aim;
        const bool is_a_bend = std::abs(seen.x) < 0.35F && seen.y > 0.1F && seen.z > -0.5F;
        return is_a_bend ? swing(turn * average_[joint].orientation * along, aim) * turn : turn;
    }

    /// Carries the palm's turn down the digit, swinging it onto each bone, so no roll creeps in.
    void fit_digit(Digit digit) {
        Likeness likeness = palm_;
        for (const Joint joint : joints_of(digit)) {
            const Joint parent = *parent_of(joint);
            const glm::vec3 estimate =
                fit_.frames[parent].position + likeness * (average_[joint].position - average_[parent].position);
            // A missing phalanx lies on its parent's bone, and has no direction of its own.
            const bool has_direction = positions_[joint] || is_metacarpal(joint);
            if (const auto way =
                    has_direction ? directions(joint, positions_[joint].value_or(estimate)) : std::nullopt) {
                likeness.turn = swing(likeness.turn * way->second, way->first) * likeness.turn;
            } else {
                likeness.turn = bend_of_last_bone(joint, likeness.turn);
            }
            place(joint, estimate, likeness.turn);
        }
    }

    const Model& model_;
    HandFit& fit_;
    PerJoint<Pose> average_;
    Positions positions_;
    Likeness palm_;
};

} // namespace

std::optional<float> relative_size(const Model& model, const BoneMap& bones) {
    const PerJoint<Pose> average = pose_hand(shapes::open(), Side::right);
    std::vector<float> ratios;
    // Tips and metacarpals are left out: artists put them anywhere, and repair adds them.
    for (const Digit finger : all_fingers) {
        std::optional<Joint> previous = bones[Joint::wrist] ? std::optional{Joint::wrist} : std::nullopt;
        for (const Joint joint : joints_of(finger).subspan(1, 3)) {
            if (bones[joint] && previous) {
                ratios.push_back(
                    glm::distance(bind_position(model, *bones[joint]), bind_position(model, *bones[*previous])) /
                    glm::distance(average[joint].position, average[*previous].position));
            }
            if (bones[joint]) {
                previous = joint;
            }
        }
    }
    // The median, so that a wrist placed mid-palm does not count.
    std::erase_if(ratios, [](float ratio) { return !std::isnormal(ratio); });
    std::ranges::sort(ratios);
    return ratios.empty() ? std::nullopt : std::optional{ratios[ratios.size() / 2]};
}

std::optional<float> unit_of_human_hand(float size) {
    for (const float unit : {1.0F, 0.01F, 0.001F, 100.0F}) {
        if (size * unit >= smallest_hand && size * unit <= largest_hand) {
            return unit;
        }
    }
    return std::nullopt;
}

float hand_length(float size) {
    return size * glm::length(pose_hand(shapes::open(), Side::right)[Joint::middle_tip].position);
}

HandFit fit_hand(const Model& model, Side side, const BoneMap& bones, float scale) {
    HandFit fit{.side = side, .bones = bones, .scale = scale};
    Fitter{model, fit}.run();
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        const auto parent = model.nodes[node].parent;
        fit.owners.push_back(
            joint_of(bones, node).or_else([&] { return parent ? fit.owners[*parent] : std::nullopt; }));
    }
    return fit;
}

glm::quat authored_axes(const Model& model, NodeIndex node) {
    return decompose(model.nodes[node].bind).pose.orientation;
}

} // namespace handscope
