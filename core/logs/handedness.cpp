#include "core/logs/handedness.hpp"

#include "core/logs/placement.hpp"

namespace handscope::logs {

namespace {

/// Of the palm's length.
constexpr float least_depth = 0.04F;
/// Real devices are within 12 degrees of their bones.
constexpr float least_agreement = 0.8F;

/// The side that the hands seem to be of, if their numbers are taken as right-handed. Empty for flat ones.
std::optional<Side> look_of(std::span<const SampledHand> hands, JointSet unrecorded) {
    const HandCompleter completer{{unrecorded, {}}};
    float sum = 0;
    float count = 0;
    for (const SampledHand& each : hands) {
        // Both ways, since joints that are made up lean towards the side that they are made for.
        for (const Side side : both_sides) {
            Hand hand = each.hand;
            completer.complete(hand, side);
            const auto [known, at] = positions_of(hand);
            const float depth = palm_side_depth(at, palm_axes(at, side)) /
                                (1.5F * glm::distance(at[Joint::middle_metacarpal], at[Joint::middle_proximal]));
            if (known.has_all(knuckles | tips | JointSet{Joint::middle_metacarpal, Joint::thumb_proximal}) &&
                std::isfinite(depth)) {
                sum += side == Side::right ? depth : -depth;
                ++count;
            }
        }
    }
    return std::abs(sum) <= least_depth * count ? std::nullopt : std::optional{sum > 0 ? Side::right : Side::left};
}

Side as_seen_in(World world, Side side) {
    return world == World::openxr ? side : opposite(side);
}

/// One place in the sample: a named side, or the first or second hand that has none.
struct Evidence {
    Side place = Side::left;
    std::optional<Side> look;
    /// For each side that the hand could look like. Empty without usable orientations.
    std::optional<PerSide<BoneAxes>> bones;
};

class Inquiry {
public:
    Inquiry(const HandSample& sample, const RowLayout& layout, const ImportOptions& options, Unit unit);
    Handedness run();

private:
    /// `first` is the side of the hand that the sample has on the left.
    static Side side_of(const Evidence& hand, Side first) { return hand.place == Side::left ? first : opposite(first); }
    bool looks_fit(World world, Side first) const;
    bool bones_fit(const Convention& convention, Side first) const;
    bool has_looks() const {
        return std::ranges::any_of(hands_, [](const Evidence& hand) { return hand.look.has_value(); });
    }
    bool has_bones() const {
        return std::ranges::any_of(hands_, [](const Evidence& hand) { return hand.bones.has_value(); });
    }
    std::vector<Side> possible_firsts() const {
        return given_first_ ? std::vector{*given_first_} : std::vector{Side::left, Side::right};
    }

    void take_stated(Axes axes);
    bool try_known_conventions();
    void go_by_shape();
    World mirrored_world();
    void measure_own_bones(Side first);
    void settle_side(std::optional<Side> first, std::string_view reason);

    const HandSample& sample_;
    const RowLayout& layout_;
    const ImportOptions& options_;
    Unit unit_;
    std::vector<Evidence> hands_;
    /// Named sides stand in their own places, which makes it the left.
    std::optional<Side> given_first_;
    Handedness result_;
};

Inquiry::Inquiry(const HandSample& sample, const RowLayout& layout, const ImportOptions& options, Unit unit)
    : sample_{sample}, layout_{layout}, options_{options}, unit_{unit} {
    const JointSet unrecorded = sample.unrecorded().positions;
    for (const Side place : both_sides) {
        if (const std::vector<SampledHand>& hands = sample.hands[place]; !hands.empty()) {
            const PerSide<BoneAxesMeter> meters{
                {measure_bone_axes(hands, Side::left), measure_bone_axes(hands, Side::right)}};
            Evidence& hand = hands_.emplace_back(place, look_of(hands, unrecorded));
            if (meters[place].agreement() >= least_agreement) {
                hand.bones = {{meters[Side::left].axes(), meters[Side::right].axes()}};
            }
            result_.has_useless_orientations = result_.has_useless_orientations || !meters[place].is_empty();
        }
    }
    result_.has_useless_orientations = result_.has_useless_orientations && !has_bones();
    given_first_ = layout.names_sides() ? Side::left : options.hand;
}

bool Inquiry::looks_fit(World world, Side first) const {
    return std::ranges::all_of(hands_, [&](const Evidence& hand) {
        return !hand.look || hand.look == as_seen_in(world, side_of(hand, first));
    });
}

bool Inquiry::bones_fit(const Convention& convention, Side first) const {
    return std::ranges::all_of(hands_, [&](const Evidence& hand) {
        const Side side = side_of(hand, first);
        return !hand.bones || (*hand.bones)[as_seen_in(convention.world, side)] == convention.bones[side];
    });
}

void Inquiry::settle_side(std::optional<Side> first, std::string_view reason) {
    result_.first_side = given_first_ ? given_first_ : first;
    if (first && !given_first_) {
        const bool has_two = layout_.has(Owner::second) || hands_.size() > 1;
        result_.side_note = fmt::format("the {} is taken for the {}, by {}",
                                        has_two ? "first of the two hands" : "hand", side_names[*first], reason);
    }
}

void Inquiry::take_stated(Axes axes) {
    result_.convention = convention_of(axes);
    result_.has_useless_orientations = false;
    std::vector<Side> firsts = possible_firsts();
    std::erase_if(firsts, [&](Side first) {
        return has_looks() ? !looks_fit(result_.convention.world, first) : !bones_fit(result_.convention, first);
    });
    settle_side(firsts.size() == 1 ? std::optional{firsts.front()} : std::nullopt, "its shape");
}

bool Inquiry::try_known_conventions() {
    std::vector<std::pair<Axes, Side>> fitting;
    for (const auto [axes, first] : std::views::cartesian_product(all_axes, possible_firsts())) {
        if (const Convention convention = convention_of(axes);
            looks_fit(convention.world, first) && bones_fit(convention, first)) {
            fitting.emplace_back(axes, first);
        }
    }
    if (std::ranges::contains(fitting, layout_.toolkit, &std::pair<Axes, Side>::first)) {
        std::erase_if(fitting, [&](const auto& each) { return each.first != layout_.toolkit; });
    }
    // No other toolkit has -Z along the bone. A hand that is mirrored there is a fault to report.
    const bool is_openxr = std::ranges::all_of(hands_, [](const Evidence& hand) {
        return !hand.bones || (*hand.bones)[Side::left].along == BoneAxes{}.along;
    });
    if (fitting.size() != 1 && !is_openxr) {
        return false;
    }
    const Axes axes = is_openxr ? Axes::openxr : fitting.front().first;
    take_stated(axes);
    result_.axes_note = fmt::format("the axes are taken for {}'s, by the directions of the bones", axes_titles[axes]);
    return true;
}

/// Unreal measures in centimetres and has a hand's height in Z, where Unity has it in Y.
World Inquiry::mirrored_world() {
    glm::vec3 sum{0};
    for (const SampledHand& each : sample_.all()) {
        sum += each.hand.joints[Joint::middle_proximal].position().value_or(glm::vec3{0});
    }
    if (const bool has_its_names = layout_.toolkit == Axes::unreal; has_its_names == (unit_ == Unit::cm)) {
        return has_its_names ? World::unreal : World::unity;
    }
    result_.is_up_unknown = sum.z <= std::abs(sum.y) && sum.y <= 3 * std::abs(sum.z);
    return sum.z > std::abs(sum.y) ? World::unreal : World::unity;
}

void Inquiry::measure_own_bones(Side first) {
    Convention& convention = result_.convention;
    for (bool is_first = true; const Evidence& hand : hands_) {
        if (hand.bones) {
            const Side side = side_of(hand, first);
            const BoneAxes bones = convention.bones[side] = (*hand.bones)[as_seen_in(convention.world, side)];
            // Rigs with X along the bone mirror it for the other hand.
            if (std::exchange(is_first, false)) {
                convention.bones[opposite(side)] = bones.along.x != 0 ? BoneAxes{-bones.along, -bones.back} : bones;
                result_.axes_note += fmt::format("; the {} hand's joints have {}", side_names[side], describe(bones));
            }
        }
    }
}

void Inquiry::go_by_shape() {
    const std::string spelling =
        layout_.toolkit ? fmt::format("{}'s spelling of the joints", axes_titles[*layout_.toolkit]) : "";
    World& world = result_.convention.world;
    world = convention_of(layout_.toolkit.value_or(Axes::openxr)).world;
    std::optional<Side> first = given_first_;
    if (!first && layout_.toolkit && has_looks() && looks_fit(world, Side::left) != looks_fit(world, Side::right)) {
        first = looks_fit(world, Side::left) ? Side::left : Side::right;
    }
    settle_side(first, "its shape and " + spelling);
    const bool goes_by_looks = result_.first_side && has_looks() && result_.side_note.empty();
    if (goes_by_looks) {
        world = looks_fit(World::unity, *result_.first_side) ? mirrored_world() : World::openxr;
    }
    constexpr EnumNames<World> worlds{
        {"right-handed ones", "Unity's, left-handed with +Y up", "Unreal's, left-handed with +Z up"}};
    if (goes_by_looks || layout_.toolkit) {
        result_.axes_note = fmt::format("the axes are taken for {}, by {}", worlds[world],
                                        goes_by_looks ? "the shape of the hand" : spelling);
    } else if (can_be_completed(~sample_.unrecorded().positions)) {
        result_.axes_note = "the axes are taken as they stand, since nothing shows them to be mirrored";
    }
    measure_own_bones(result_.first_side.value_or(Side::right));
}

Handedness Inquiry::run() {
    if (options_.axes || layout_.is_ours) {
        take_stated(options_.axes.value_or(Axes::openxr));
    } else if (!has_bones() || !try_known_conventions()) {
        go_by_shape();
    }
    return result_;
}

} // namespace

Handedness infer_handedness(const HandSample& sample, const RowLayout& layout, const ImportOptions& options,
                            Unit unit) {
    return Inquiry{sample, layout, options, unit}.run();
}

} // namespace handscope::logs
