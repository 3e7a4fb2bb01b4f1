#include "core/mapping/name_hints.hpp"

#include "core/base/text.hpp"

#include <vector>

namespace handscope {

namespace {

enum class Letter : std::uint8_t { other, lower, upper, digit };

Letter kind_of(char c) {
    if (c >= 'a' && c <= 'z') {
        return Letter::lower;
    }
    return c >= 'A' && c <= 'Z' ? Letter::upper : c >= '0' && c <= '9' ? Letter::digit : Letter::other;
}

/// A name in lower case, split at punctuation, digits and camel case.
class Words {
public:
    explicit Words(std::string_view name) : text_{lower_case(name)} {
        std::size_t start = 0;
        for (std::size_t i = 1; i <= name.size(); ++i) {
            const auto kind_at = [&](std::size_t at) { return at < name.size() ? kind_of(name[at]) : Letter::other; };
            const Letter before = kind_at(i - 1);
            const bool continues =
                (before == Letter::upper && kind_at(i) == Letter::lower) ||
                (before == kind_at(i) && !(before == Letter::upper && kind_at(i + 1) == Letter::lower));
            if (!continues) {
                words_.push_back(std::string_view{text_}.substr(start, i - start));
                start = i;
            }
        }
    }
    Words(const Words&) = delete;
    Words& operator=(const Words&) = delete;

    bool has_word(std::initializer_list<std::string_view> wanted) const {
        return std::ranges::find_first_of(words_, wanted) != words_.end();
    }

    /// For stems that are distinctive enough to count inside a longer word.
    bool has_part(std::initializer_list<std::string_view> wanted) const {
        return std::ranges::any_of(wanted, [&](std::string_view part) { return text_.contains(part); });
    }

private:
    std::string text_;
    std::vector<std::string_view> words_;
};

std::optional<Digit> digit_in(const Words& words) {
    if (words.has_part({"thumb", "pollex", "daumen", "pouce", "pulgar", "親指", "拇指"})) {
        return Digit::thumb;
    }
    if (words.has_part({"index", "pointer", "forefinger", "indice", "人指", "人差", "食指"})) {
        return Digit::index;
    }
    if (words.has_part({"pink", "little", "小指"}) || words.has_word({"small"})) {
        return Digit::little;
    }
    if (words.has_part({"ringfinger", "薬指", "无名指"}) || words.has_word({"ring", "lring", "rring"})) {
        return Digit::ring;
    }
    // Last, because "middle" also names a phalanx, as in "Index.Middle".
    if (words.has_part({"middle", "中指"}) || words.has_word({"mid"})) {
        return Digit::middle;
    }
    return std::nullopt;
}

} // namespace

NameHints read_name(std::string_view name) {
    const Words words{name};
    const bool left = words.has_part({"left", "左"}) || words.has_word({"l", "lf", "lt"});
    const bool right = words.has_part({"right", "右"}) || words.has_word({"r", "rt"});
    NameHints hints{.digit = digit_in(words),
                    .side = left == right ? std::nullopt : std::optional{left ? Side::left : Side::right},
                    .palm = words.has_part({"palm"}) && !words.has_word({"marker", "end", "socket", "attach"}),
                    .end = words.has_word({"end", "tip", "nub", "leaf", "null", "fingertip"}) || words.has_part({"先"}),
                    .distal = words.has_word({"distal", "dist", "3", "03", "c"}) || words.has_part({"３"}),
                    .other_body_part = words.has_word({"toe", "toes", "foot", "hair", "skirt", "tail", "wing", "leg",
                                                       "lip", "brow", "spine", "neck", "head", "thigh"}) ||
                                       words.has_part({"足", "髪", "スカート"})};
    hints.wrist = !hints.digit && words.has_part({"wrist", "hand", "手首"});
    return hints;
}

} // namespace handscope
