#include "core/logs/json_outline.hpp"

#include "core/base/text.hpp"
#include "core/logs/name_parts.hpp"
#include "core/logs/table.hpp"

namespace handscope::logs {

namespace {

constexpr int deepest_member = 16;
constexpr std::size_t most_series = 1000;
constexpr std::size_t largest_constant = 64;
/// A list at the top that is this long is the frames, and need not be counted to its end.
constexpr std::uintmax_t enough_bytes = std::uintmax_t{1} << 20U;

bool is_frame_key(std::string_view key) {
    const std::string lower = lower_case(key);
    const std::size_t start = lower.starts_with("frame") ? 5 : 0;
    return lower.find_first_not_of("0123456789.:-_ tz", start) == std::string::npos &&
           lower.find_first_of("0123456789") != std::string::npos;
}

/// Whether a list is short and narrow enough to be one hand's joints.
bool is_list_of_joints(const JsonMember& list) {
    return list.elements <= most_numbered_joints && list.leaves < fewest_values_of_a_hand * list.elements;
}

class Walker {
public:
    explicit Walker(const std::shared_ptr<JsonFile>& file) : file_{file} {}

    /// False if it stopped before the value's end.
    bool walk(JsonCursor& cursor, const std::string& path, int depth);
    std::vector<JsonMember> members;

private:
    bool count_list(JsonCursor& cursor, JsonMember list, char closer, int depth);
    void add(JsonMember member);

    const std::shared_ptr<JsonFile>& file_;
};

void Walker::add(JsonMember member) {
    if (members.size() == most_columns) {
        fail("{}: it has more than the limit of {} named values outside any list of frames", file_->name, most_columns);
    }
    members.push_back(std::move(member));
}

/// In an object, the first key has been read.
bool Walker::count_list(JsonCursor& cursor, JsonMember list, char closer, int depth) {
    const std::uintmax_t first = cursor.offset();
    bool is_whole = true;
    while (is_whole && !cursor.take(closer)) {
        const bool has_key = closer == ']' || list.elements == 0 || cursor.read_key();
        const auto leaves = has_key ? cursor.skip_value() : std::nullopt;
        list.elements += leaves ? 1 : 0;
        list.leaves += leaves.value_or(0);
        is_whole = leaves && !(depth == 0 && cursor.offset() > enough_bytes && !is_list_of_joints(list));
    }
    // Some files wrap their one take in a list.
    if (list.elements == 1 && depth < deepest_member) {
        Walker inner{file_};
        JsonCursor again{file_, first};
        inner.walk(again, list.path, deepest_member - (deepest_member - depth) / 4);
        if (std::ranges::any_of(inner.members,
                                [](const JsonMember& each) { return each.elements > 2 && !is_list_of_joints(each); })) {
            std::ranges::for_each(inner.members, [this](const JsonMember& each) { add(each); });
            return is_whole;
        }
    }
    add(std::move(list));
    return is_whole;
}

bool Walker::walk(JsonCursor& cursor, const std::string& path, int depth) {
    cursor.peek();
    const JsonMember member{path, cursor.offset()};
    if (cursor.take('[')) {
        return count_list(cursor, member, ']', depth);
    }
    if (depth >= deepest_member || !cursor.take('{')) {
        const auto leaves = cursor.skip_value();
        if (leaves) {
            add({path, member.offset, 0, *leaves});
        }
        return leaves.has_value();
    }
    for (bool is_first = true; !cursor.take('}'); is_first = false) {
        const auto key = cursor.read_key();
        if (key && is_first && is_frame_key(*key)) {
            return count_list(cursor, member, '}', depth);
        }
        if (!key || !walk(cursor, (path.empty() ? *key : path + '.' + *key).substr(0, 500), depth + 1)) {
            return false;
        }
    }
    return true;
}

} // namespace

JsonOutline outline_of(const std::shared_ptr<JsonFile>& file) {
    JsonCursor cursor{file, file->start};
    if (cursor.peek() == '\0') {
        fail("{}: the file is empty", file->name);
    }
    Walker walker{file};
    const bool has_more_values = walker.walk(cursor, "", 0) && cursor.peek() != '\0';
    const std::vector<JsonMember>& members = walker.members;
    const auto largest = std::ranges::max_element(
        members, {}, [](const JsonMember& each) { return each.elements > 0 ? each.leaves : 0; });
    if (has_more_values || largest == members.end() || largest->elements == 0) {
        return {};
    }
    JsonOutline outline;
    JsonMember together{.elements = largest->elements};
    const auto side = parse_name(largest->path).side;
    for (const JsonMember& member : members) {
        const bool is_other_hand = side && member.elements > 0 &&
                                   member.leaves >= fewest_values_of_a_hand * member.elements &&
                                   parse_name(member.path).side == opposite(*side);
        if (is_other_hand && member.elements != largest->elements) {
            outline.series = {*largest, member};
            outline.is_by_hand = true;
        } else if (member.elements == largest->elements && !outline.is_by_hand) {
            outline.series.push_back(member);
            together.leaves += member.leaves;
        } else if (member.leaves <= largest_constant && &member != &*largest) {
            outline.constants.push_back(member);
        }
    }
    // Many short lists of plain numbers are the columns of a short take, unless they are as short as a vector.
    const bool is_still = is_list_of_joints(*largest) && (largest->leaves > largest->elements ||
                                                          largest->elements <= 4 || is_list_of_joints(together));
    const bool is_one_flat_hand = together.leaves == largest->elements;
    if (is_still || is_one_flat_hand) {
        return {};
    }
    if (outline.series.size() > most_series) {
        fail("{}: it has more than the limit of {} lists side by side", file->name, most_series);
    }
    return outline;
}

} // namespace handscope::logs
