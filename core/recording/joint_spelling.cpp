#include "core/recording/joint_spelling.hpp"

#include "core/base/text.hpp"

namespace handscope {

namespace {

void replace_once(std::string& text, std::string_view word, std::string_view with = {}) {
    if (const std::size_t at = text.find(word); at != std::string::npos) {
        text.replace(at, word.size(), with);
    }
}

/// Without the words that toolkits wrap around a name.
std::string core_of(std::string_view name, std::initializer_list<std::string_view> wrappers) {
    std::string bare = bare_name(name.substr(name.find_last_of('.') + 1));
    if (bare.starts_with("xr")) {
        bare.erase(0, 2);
    }
    if (bare.ends_with("ext")) {
        bare.resize(bare.size() - 3);
    }
    for (const std::string_view word : wrappers) {
        replace_once(bare, word);
    }
    return bare;
}

} // namespace

std::string bare_name(std::string_view name) {
    std::string bare = lower_case(name);
    std::erase_if(bare, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
    return bare;
}

std::optional<Joint> parse_joint(std::string_view name) {
    std::string bare = core_of(name, {"left", "right", "joint", "finger", "phalanx"});
    if (bare == "hand") {
        return Joint::wrist;
    }
    replace_once(bare, "hand");
    replace_once(bare, "pinky", "little");
    const auto joint = std::ranges::find(all_joints, bare, [](Joint each) { return bare_name(joint_names[each]); });
    return joint != all_joints.end() ? std::optional{*joint} : std::nullopt;
}

std::optional<Side> parse_side(std::string_view name) {
    const std::string bare = core_of(name, {"user", "hand", "tracker"});
    return bare == "l" ? Side::left : bare == "r" ? Side::right : find_named(side_names, bare);
}

} // namespace handscope
