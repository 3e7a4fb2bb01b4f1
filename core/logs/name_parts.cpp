#include "core/logs/name_parts.hpp"

#include "core/base/text.hpp"
#include "core/recording/joint_spelling.hpp"

#include <array>
#include <charconv>
#include <ranges>
#include <unordered_map>

namespace handscope::logs {

namespace {

/// What a word adds to a name.
using Meaning = void (*)(NameParts&);

template <Kind Named>
void is_kind(NameParts& name) {
    // The most telling word wins, as in "pose_position" or "joints.frame.time". Among equals the last does.
    const auto rank = [](Kind kind) {
        return kind == Kind::none                           ? 0
               : kind == Kind::joint || kind == Kind::frame ? 1
               : kind == Kind::pose || kind == Kind::matrix ? 2
                                                            : 3;
    };
    const bool qualifies_it = (name.kind == Kind::angular_velocity && Named == Kind::velocity) ||
                              (name.kind == Kind::confidence && Named == Kind::tracked);
    if (rank(Named) >= rank(name.kind) && !qualifies_it) {
        name.kind = Named;
    }
}

template <std::size_t Letter, Kind Named = Kind::none>
void is_letter_of(NameParts& name) {
    name.letter = Letter;
    is_kind<Named>(name);
}

template <Side Named>
void is_side(NameParts& name) {
    name.side = Named;
}

template <Part Named>
void is_part(NameParts& name) {
    if (!name.digit) {
        return;
    }
    const bool is_bone = name.part >= Part::metacarpal && name.part <= Part::distal;
    if (name.part == Part::intermediate && (Named == Part::tip || Named == Part::intermediate_base)) {
        name.part = Named == Part::tip ? Part::intermediate_tip : Named;
    } else if (Named == Part::intermediate_base) {
        name.part = is_bone ? name.part : Part::knuckle;
    } else {
        name.part = Named;
    }
}

void is_end(NameParts& name) {
    name.is_bones_end = name.part >= Part::metacarpal && name.part <= Part::distal;
    if (!name.is_bones_end) {
        is_part<Part::tip>(name);
    }
}

template <Digit Named>
void is_digit_of_hand(NameParts& name) {
    if (Named == Digit::middle && name.digit) {
        name.part = Part::intermediate;
    } else {
        name.digit = Named;
    }
}

template <TimeUnit Named>
void is_time_in(NameParts& name) {
    name.time_unit = Named;
}

template <bool NameParts::* Flag>
void sets(NameParts& name) {
    name.*Flag = true;
}

struct Words {
    /// With spaces between them.
    std::string_view spellings;
    Meaning meaning;
};

// clang-format off
constexpr auto vocabulary = std::to_array<Words>({
    {"left l lh", is_side<Side::left>}, {"right r rh", is_side<Side::right>},
    {"thumb", is_digit_of_hand<Digit::thumb>}, {"index", is_digit_of_hand<Digit::index>},
    {"middle mid", is_digit_of_hand<Digit::middle>}, {"ring", is_digit_of_hand<Digit::ring>},
    {"little pinky pinkie", is_digit_of_hand<Digit::little>},
    // C# prints OVR's thumb tip as Hand_MaxSkinnable, which has the same number.
    {"skinnable", [](NameParts& name) { name.digit = Digit::thumb; name.part = Part::tip; }},
    {"wrist", [](NameParts& name) { name.joint = Joint::wrist; }},
    {"palm", [](NameParts& name) { name.joint = Joint::palm; }},
    {"metacarpal meta cmc carp", is_part<Part::metacarpal>}, {"proximal prox", is_part<Part::proximal>},
    {"intermediate inter medial pip", is_part<Part::intermediate>}, {"distal dist dip ip", is_part<Part::distal>},
    {"tip nub null", is_part<Part::tip>}, {"end next", is_end}, {"knuckle", is_part<Part::knuckle>},
    {"mcp", is_part<Part::mcp>}, {"base", is_part<Part::intermediate_base>},
    {"x", is_letter_of<0>}, {"y", is_letter_of<1>}, {"z", is_letter_of<2>}, {"w", is_letter_of<3>},
    {"px tx", is_letter_of<0, Kind::position>}, {"py ty", is_letter_of<1, Kind::position>},
    {"pz tz", is_letter_of<2, Kind::position>},
    {"qx rx ox", is_letter_of<0, Kind::rotation>}, {"qy ry oy", is_letter_of<1, Kind::rotation>},
    {"qz rz oz", is_letter_of<2, Kind::rotation>}, {"qw rw ow", is_letter_of<3, Kind::rotation>},
    {"vx", is_letter_of<0, Kind::velocity>}, {"vy", is_letter_of<1, Kind::velocity>},
    {"vz", is_letter_of<2, Kind::velocity>}, {"wx", is_letter_of<0, Kind::angular_velocity>},
    {"wy", is_letter_of<1, Kind::angular_velocity>}, {"wz", is_letter_of<2, Kind::angular_velocity>},
    {"p pos position positions translation translations trans loc location locations xyz coord coords coordinates",
     is_kind<Kind::position>},
    {"q rot rots rotation rotations quat quats quaternion quaternions orientation orientations orient ori basis",
     is_kind<Kind::rotation>},
    {"matrix matrices mat transform transforms", is_kind<Kind::matrix>}, {"pose poses", is_kind<Kind::pose>},
    {"velocity velocities vel", is_kind<Kind::velocity>}, {"angular ang", is_kind<Kind::angular_velocity>},
    {"radius radii", is_kind<Kind::radius>}, {"flags", is_kind<Kind::flags>},
    {"tracked detected present found seen visible", is_kind<Kind::tracked>}, {"valid", is_kind<Kind::valid>},
    {"active", is_kind<Kind::active>}, {"lost missing", is_kind<Kind::lost>},
    {"confidence confidences conf score", is_kind<Kind::confidence>}, {"focused focus", is_kind<Kind::focused>},
    {"time times timestamp timestamps stamp stamps ts date datetime clock elapsed ticks epoch unix utc",
     is_kind<Kind::time>},
    {"frame counter count seq sequence step", is_kind<Kind::frame>}, {"fps rate hz framerate frequency", is_kind<Kind::rate>},
    {"side handedness chirality", is_kind<Kind::side>},
    {"joint bone landmark keypoint point", is_kind<Kind::joint>},
    {"s sec secs seconds", is_time_in<TimeUnit::s>}, {"ms msec millis milliseconds", is_time_in<TimeUnit::ms>},
    {"us usec micros microseconds", is_time_in<TimeUnit::us>}, {"ns nsec nanos nanoseconds", is_time_in<TimeUnit::ns>},
    {"hand hands root anchor", sets<&NameParts::says_hand>}, {"is has", sets<&NameParts::says_is>},
    {"id idx number num no key", sets<&NameParts::says_id>}, {"head hmd headset", sets<&NameParts::is_head>},
    {"local relative rel", sets<&NameParts::is_local>}, {"world global", sets<&NameParts::is_world>},
    {"forearm elbow arm shoulder aux eye eyes gaze face controller aim ray grip pointer pinch gesture normal nx ny nz "
     "direction dir euler angle angles roll pitch yaw scale acceleration accel visibility presence delta dt duration "
     "latency dominant width length", sets<&NameParts::is_foreign>},
    {"t finger fingers phalanx joints bones landmarks keypoints points lm kp xr ext data frames items samples records "
     "max name type label category class value tracking state status linear start prev center centre origin from "
     "columns column col row c m mm cm d info header metadata", [](NameParts& /*name*/) {}},
});
// clang-format on

const std::unordered_map<std::string_view, Meaning>& meanings() {
    static const auto table = [] {
        std::unordered_map<std::string_view, Meaning> words;
        for (const auto& [spellings, meaning] : vocabulary) {
            for (const auto word : std::views::split(spellings, ' ')) {
                words[std::string_view{word}] = meaning;
            }
        }
        return words;
    }();
    return table;
}

enum class Character : std::uint8_t { other, digit, lower, upper };

Character class_of(char c) {
    return c >= '0' && c <= '9'                                              ? Character::digit
           : c >= 'A' && c <= 'Z'                                            ? Character::upper
           : (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80 ? Character::lower
                                                                             : Character::other;
}

/// In lower case: "XRHand_Index1Pos" gives xr, hand, index, 1 and pos.
std::vector<std::string> tokens_of(std::string_view name) {
    using enum Character;
    std::vector<std::string> tokens;
    Character before = other;
    for (std::size_t at = 0; at < name.size(); before = class_of(name[at++])) {
        const Character now = class_of(name[at]);
        const bool starts_a_word = now == upper && at + 1 < name.size() && class_of(name[at + 1]) == lower;
        if (now != other && ((now != before && !(before == upper && now == lower)) || starts_a_word)) {
            tokens.emplace_back();
        }
        if (now != other) {
            tokens.back() += lower_case(name.substr(at, 1));
        }
    }
    return tokens;
}

/// The fewest known words that make up a token such as "leftindextipx". Short ones count only where they are usual,
/// or most words would be made of them.
std::vector<std::string_view> words_of(std::string_view token) {
    constexpr std::size_t longest_token = 64;
    if (meanings().contains(token) || token.size() > longest_token) {
        return {token};
    }
    std::vector<std::vector<std::string_view>> best(token.size() + 1);
    for (std::size_t end = 1; end <= token.size(); ++end) {
        for (std::size_t start = 0; start < end; ++start) {
            const std::string_view word = token.substr(start, end - start);
            const bool is_usual = word.size() > 2 ||
                                  (start == 0 && (word == "l" || word == "r" || word == "is" || word == "xr")) ||
                                  (end == token.size() && (word.size() == 2 || word[0] >= 'w'));
            const bool is_shorter = best[end].empty() || best[start].size() + 1 < best[end].size();
            if (is_usual && (start == 0 || !best[start].empty()) && is_shorter && meanings().contains(word)) {
                best[end] = best[start];
                best[end].push_back(word);
            }
        }
    }
    return best.back().empty() ? std::vector{token} : best.back();
}

} // namespace

NameParts parse_name(std::string_view name) {
    NameParts parts;
    const std::vector<std::string> tokens = tokens_of(name);
    bool says_tracking = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string& token = tokens[at];
        const bool is_dimension = at + 1 < tokens.size() && tokens[at + 1] == "d";
        if (long number = 0; class_of(token[0]) == Character::digit) {
            std::from_chars(token.data(), token.data() + std::min<std::size_t>(token.size(), 9), number);
            if (is_dimension) {
                parts.is_foreign = parts.is_foreign || number == 2;
            } else if (parts.digit && parts.part == Part::none) {
                parts.part = Part::numbered;
                parts.part_number = number;
            } else {
                parts.numbers.push_back(number);
            }
            continue;
        }
        // In "left_wrist_r_x" the side has been said, and JSON's "t" and "r" are a pose.
        if (token == "r" && (parts.side || (at + 2 == tokens.size() && name.contains(".r.")))) {
            is_kind<Kind::rotation>(parts);
            continue;
        }
        for (const std::string_view word : words_of(token)) {
            says_tracking = says_tracking || word == "tracking" || word == "status" || word == "state";
            if (const auto known = meanings().find(word); known != meanings().end()) {
                known->second(parts);
            } else {
                parts.family.emplace(word);
            }
        }
    }
    if (parts.digit == Digit::index && parts.part == Part::none && tokens.size() > 1 && !parts.letter) {
        parts.digit.reset();
        parts.says_id = true;
    }
    const bool says_little = parts.kind == Kind::none || parts.kind == Kind::frame || parts.kind == Kind::joint;
    if (says_little && !parts.letter && parts.numbers.empty() &&
        (parts.time_unit || (!tokens.empty() && tokens.back() == "t"))) {
        parts.kind = Kind::time;
    } else if (says_little && says_tracking && !parts.letter) {
        parts.kind = Kind::tracked;
    }
    return parts;
}

void JointSpelling::learn(const NameParts& name) {
    if (name.digit) {
        parts_[*name.digit].insert(name.part);
        if (name.part == Part::numbered) {
            part_numbers_[*name.digit].insert(name.part_number);
        }
    }
}

std::optional<Joint> JointSpelling::joint_of(const NameParts& name) const {
    if (!name.spells_a_joint() || name.is_foreign || !name.digit) {
        return name.is_foreign || name.digit ? std::nullopt : name.joint;
    }
    const bool is_thumb = name.digit == Digit::thumb;
    const std::set<Part>& parts = parts_[*name.digit];
    // Mecanim's thumb has a proximal, an intermediate and a distal bone.
    const int shift = is_thumb && parts.contains(Part::intermediate) ? 1 : 0;
    long before_tip = 0;
    switch (name.part) {
    case Part::numbered: {
        const std::set<long>& numbers = part_numbers_[*name.digit];
        const bool counts_the_tip = !parts.contains(Part::tip) && part_numbers_[Digit::index].size() >= 4;
        before_tip = std::distance(numbers.upper_bound(name.part_number), numbers.end()) + (counts_the_tip ? 0 : 1);
        break;
    }
    case Part::metacarpal: before_tip = is_thumb ? 3 + shift : 4; break;
    case Part::knuckle: before_tip = 3; break;
    case Part::proximal:
    case Part::mcp: before_tip = is_thumb ? 2 + shift : 3; break;
    case Part::intermediate:
    case Part::intermediate_base: before_tip = 2; break;
    case Part::distal:
    case Part::intermediate_tip: before_tip = 1; break;
    case Part::tip:
    case Part::none: break;
    }
    before_tip -= name.is_bones_end ? 1 : 0;
    const auto joints = joints_of(*name.digit);
    return before_tip < std::ssize(joints) ? std::optional{joints.end()[-1 - before_tip]} : std::nullopt;
}

std::optional<Axes> toolkit_of(std::string_view name) {
    using enum Axes;
    constexpr auto marks = std::to_array<std::pair<std::string_view, Axes>>({{"xrhandjointid", unity},
                                                                             {"indexknuckle", unity},
                                                                             {"intermediatebase", arkit},
                                                                             {"phalanx", openxr},
                                                                             {"xrhandjoint", openxr},
                                                                             {"fingermcp", openxr},
                                                                             {"wristroot", ovr},
                                                                             {"forearmstub", ovr},
                                                                             {"ehandkeypoint", unreal}});
    const std::string bare = bare_name(name);
    const auto mark = std::ranges::find_if(marks, [&](const auto& each) { return bare.contains(each.first); });
    return name.contains("index_01_") ? std::optional{unreal}
           : mark != marks.end()      ? std::optional{mark->second}
                                      : std::nullopt;
}

} // namespace handscope::logs
