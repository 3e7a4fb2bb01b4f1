#include "core/retarget/animation_reader.hpp"

#include "core/base/text.hpp"
#include "core/import/import.hpp"
#include "core/mapping/mapper.hpp"
#include "core/rig/rig.hpp"

#include <ranges>

namespace handscope {

namespace {

/// For an animation that has a few key poses, and no key for each frame.
constexpr double sampling_rate_hz = 60;
constexpr double longest_animation_s = 36'000;

/// How far the fingers' bones turn in all, in parts of a quaternion.
float finger_movement(const Animation& animation, const BoneMaps& maps) {
    float sum = 0;
    for (const auto [map, joint] : std::views::cartesian_product(maps.values, all_joints)) {
        const auto bone = digit_of(joint) ? map[joint] : std::nullopt;
        const std::optional<Keyframes>* track = bone ? &animation.nodes[*bone].tracks[1] : nullptr;
        for (std::size_t at = 4; track != nullptr && *track && at < (*track)->values.size(); ++at) {
            sum += std::abs((*track)->values[at] - (*track)->values[at - 4]);
        }
    }
    return std::isfinite(sum) ? sum : 0;
}

const Animation& choose_animation(const Model& model, const BoneMaps& maps, const std::string& name) {
    if (model.animations.empty()) {
        fail("the model has no animation to read as a recording");
    }
    const auto chosen =
        name.empty() ? std::ranges::max_element(model.animations, {},
                                                [&](const Animation& each) { return finger_movement(each, maps); })
                     : std::ranges::find(model.animations, name, &Animation::name);
    if (chosen == model.animations.end()) {
        fail("the model has no animation '{}'; it has {}", printable(name),
             printable(fmt::to_string(fmt::join(model.animations | std::views::transform(&Animation::name), ", "))
                           .substr(0, 1000)));
    }
    return *chosen;
}

class AnimationReader final : public FrameReader {
public:
    AnimationReader(Model model, const std::filesystem::path& path, const std::string& name);

    const Frame* next() override;
    double progress() const override { return static_cast<double>(next_) / static_cast<double>(count_); }
    const Details& details() const override { return details_; }

private:
    void find_moving_nodes();
    void choose_times();
    void note_derivations();
    JointSample sample_of(const HandFit& fit, Joint joint) const;

    Rig rig_;
    const Animation* animation_ = nullptr;
    /// Those that carry a hand's bone, parents first, with their saved poses.
    std::vector<std::pair<NodeIndex, Transform>> nodes_;
    std::vector<glm::mat4> poses_;
    /// Empty for even steps from `start_s_`.
    std::span<const float> key_times_;
    double start_s_ = 0;
    std::size_t count_ = 0;
    std::size_t next_ = 0;
    Frame frame_{.focused = true};
    Details details_;
};

AnimationReader::AnimationReader(Model model, const std::filesystem::path& path, const std::string& name) {
    const BoneMaps maps = map_hands(model).bones;
    if (maps == BoneMaps{}) {
        fail("no hand was found among the model's bones; handscope rig says why");
    }
    rig_ = make_rig(std::make_shared<Model>(std::move(model)), maps);
    animation_ = &choose_animation(*rig_.model, maps, name);
    details_.facts[key_of(Fact::source)] =
        fmt::format("The animation '{}' of {}", animation_->name, to_utf8(path.filename()));
    find_moving_nodes();
    choose_times();
    note_derivations();
}

void AnimationReader::find_moving_nodes() {
    const Model& model = *rig_.model;
    std::vector<bool> is_needed(model.nodes.size());
    for (const BoneMap& map : rig_.maps()) {
        for (std::optional<NodeIndex> node : map) {
            for (; node; node = model.nodes[*node].parent) {
                is_needed[*node] = true;
            }
        }
    }
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        if (is_needed[node]) {
            nodes_.emplace_back(node, decompose(model.nodes[node].local));
        }
    }
    poses_.resize(model.nodes.size());
}

void AnimationReader::choose_times() {
    float first = INFINITY;
    float last = -INFINITY;
    for (const NodeIndex node : std::views::keys(nodes_)) {
        for (const std::optional<Keyframes>& track : animation_->nodes[node].tracks) {
            if (track) {
                first = std::min(first, track->times.front());
                last = std::max(last, track->times.back());
                key_times_ = track->times.size() > key_times_.size() ? track->times : key_times_;
            }
        }
    }
    if (key_times_.empty()) {
        fail("the animation '{}' does not move the hands", printable(animation_->name));
    }
    if (double{last} - first > longest_animation_s) {
        fail("the animation '{}' is longer than the limit of {} hours", printable(animation_->name),
             longest_animation_s / 3600);
    }
    start_s_ = first;
    constexpr float longest_step_s = 0.11F;
    const auto is_long_step = [](float before, float after) { return after - before > longest_step_s; };
    if (key_times_.front() > first || key_times_.back() < last ||
        std::ranges::adjacent_find(key_times_, is_long_step) != key_times_.end()) {
        key_times_ = {};
        note_derived(details_, Derived::time,
                     fmt::format("the frames are sampled between the animation's keys, at {} Hz", sampling_rate_hz));
    }
    count_ = key_times_.empty() ? static_cast<std::size_t>(std::ceil((last - start_s_) * sampling_rate_hz - 1e-3)) + 1
                                : key_times_.size();
}

void AnimationReader::note_derivations() {
    JointSet unmapped;
    std::vector<std::string_view> names;
    for (const Joint joint : all_joints) {
        if (std::ranges::any_of(rig_.hands, [&](const auto& fit) { return fit && !fit->bones[joint]; })) {
            unmapped.add(joint);
            names.push_back(joint_names[joint]);
        }
    }
    // A model's own palm bone can be anywhere.
    unmapped.add(Joint::palm);
    details_.unrecorded = {unmapped, unmapped};
    for (const Derived part : {Derived::palm, Derived::flags, Derived::active, Derived::focused}) {
        details_.derived[part] = true;
    }
    std::erase(names, joint_names[Joint::palm]);
    if (!names.empty()) {
        note_derived(
            details_, Derived::joints,
            fmt::format("these joints have no bone, and move with the one before them: {}", fmt::join(names, ", ")));
    }
    note_derived(details_, Derived::joint_order, "the bones are mapped to joints as handscope rig shows");
    note_derived(details_, Derived::axes, "each bone's axes are turned to OpenXR's, by its bind pose");
    if (rig_.scale != 1) {
        note_derived(
            details_, Derived::unit,
            fmt::format("the model's lengths are multiplied by {:.4g}, which gives a hand of human size", rig_.scale));
    }
}

JointSample AnimationReader::sample_of(const HandFit& fit, Joint joint) const {
    auto bone = fit.bones[joint].or_else([&] { return fit.bones[mapped_parent_of(fit.bones, joint)]; });
    if (!bone) {
        // With no wrist, what carries the first bone carries the hand.
        const NodeIndex first = **std::ranges::find_if(fit.bones, [](const auto& each) { return each.has_value(); });
        bone = rig_.model->nodes[first].parent.value_or(first);
    }
    const glm::mat4 moved = poses_[*bone] * affine_inverse(rig_.model->nodes[*bone].bind);
    const glm::vec3 position = glm::vec3{moved * glm::vec4{fit.frames[joint].position / fit.scale, 1}} * fit.scale;
    const glm::quat humanoid = decompose(moved).pose.orientation * fit.frames[joint].orientation;
    return {{{position, humanoid * glm::conjugate(to_humanoid_axes(no_rotation))}, fully_tracked}};
}

const Frame* AnimationReader::next() {
    if (next_ == count_) {
        return nullptr;
    }
    const double seconds =
        key_times_.empty() ? start_s_ + static_cast<double>(next_) / sampling_rate_hz : key_times_[next_];
    ++next_;
    for (const auto& [node, rest] : nodes_) {
        const Node& source = rig_.model->nodes[node];
        const NodeTracks& tracks = animation_->nodes[node];
        const bool is_moved = std::ranges::any_of(tracks.tracks, [](const auto& track) { return track.has_value(); });
        const glm::mat4 local = is_moved ? to_matrix(tracks.at(static_cast<float>(seconds), rest)) : source.local;
        poses_[node] = source.parent ? poses_[*source.parent] * local : local;
    }
    frame_.time = from_seconds(seconds - start_s_);
    for (const Side side : both_sides) {
        if (Hand& hand = frame_.hands[side]; rig_.hands[side]) {
            hand.active = true;
            for (const Joint joint : ~JointSet{Joint::palm}) {
                hand.joints[joint] = sample_of(*rig_.hands[side], joint);
            }
            hand.joints[Joint::palm] = derive_palm(hand);
        }
    }
    return &frame_;
}

} // namespace

std::unique_ptr<FrameReader> read_animation_of(Model model, const std::filesystem::path& path,
                                               const ImportOptions& options) try {
    return std::make_unique<AnimationReader>(std::move(model), path, options.animation);
} catch (const Error& error) {
    fail("{}: {}", to_utf8(path), error.what());
}

std::unique_ptr<FrameReader> read_animation(const std::filesystem::path& path, const ImportOptions& options) {
    return read_animation_of(import_model(path, {.pixels = Pixels::skipped, .reads_keyframes = true}), path, options);
}

} // namespace handscope
