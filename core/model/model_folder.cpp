#include "core/model/model_folder.hpp"

#include "core/base/paths.hpp"
#include "core/base/text.hpp"

#include <deque>
#include <ranges>

namespace handscope {

namespace fs = std::filesystem;

namespace {

constexpr int most_links = 40;
constexpr std::size_t longest_reference = 4096;

/// A URL, a drive letter on a system that has none, or a name that the system would read as another: it ends a name
/// at a NUL, and Windows drops trailing spaces.
bool is_no_plain_path(const std::string& reference) {
    const std::size_t colon = reference.find(":/");
    const bool has_scheme = colon != std::string::npos && reference.find('/') > colon;
    return (has_scheme && !path_from_utf8(reference).is_absolute()) || reference.contains('\0') ||
           reference.contains(".. ");
}

} // namespace

ModelFolder::ModelFolder(const fs::path& model, std::span<const fs::path> assets) {
    allow(absolute_path(model).parent_path());
    for (const fs::path& folder : assets) {
        allow(absolute_path(folder));
    }
}

void ModelFolder::allow(const fs::path& folder) {
    const auto real = real_path(folder);
    if (std::error_code error; !real || !fs::is_directory(*real, error)) {
        fail("{}: there is no such folder", to_utf8(folder));
    }
    // References start from the model's real folder, so a link in that folder is known by its place there.
    const fs::path named = normal_path(folder / "").parent_path();
    const fs::path placed = real_path(named.parent_path()).value_or("") / named.filename();
    roots_.push_back({holds(placed) ? placed : named, *real});
}

std::vector<fs::path> ModelFolder::assets() const {
    return {std::from_range, roots_ | std::views::drop(1) | std::views::transform(&Root::real)};
}

bool ModelFolder::holds(const fs::path& place) const {
    return std::ranges::any_of(roots_, [&](const Root& root) { return lies_under(place, root.real); });
}

bool ModelFolder::leads_to_a_root(const fs::path& place) const {
    return std::ranges::any_of(roots_, [&](const Root& root) { return lies_under(root.real, place); });
}

std::expected<fs::path, ModelFolder::Miss> ModelFolder::find(std::string reference) const {
    std::ranges::replace(reference, '\\', '/');
    if (roots_.empty() || reference.size() > longest_reference) {
        return std::unexpected{Miss::absent};
    }
    if (is_no_plain_path(reference)) {
        return std::unexpected{Miss::outside};
    }
    const fs::path given = path_from_utf8(reference);
    fs::path path = normal_path(given.has_root_path() ? given : own() / given);
    // The deepest, since an allowed folder may be a link inside the model's own.
    const auto depth = [&](const Root& root) { return lies_under(path, root.named) ? parts_of(root.named).size() : 0; };
    const auto named = std::ranges::max_element(roots_, {}, depth);
    if (depth(*named) > 0 && (!holds(path) || holds(named->named))) {
        auto names_below = parts_of(path) | std::views::drop(depth(*named));
        path = std::ranges::fold_left(names_below, named->real, std::divides{});
    }
    return follow(path);
}

/// One name at a time, because the system would follow a link out of the folder before we could refuse it.
std::expected<fs::path, ModelFolder::Miss> ModelFolder::follow(const fs::path& path) const {
    std::deque<fs::path> names{std::from_range, parts_of(path)};
    fs::path place;
    bool is_file = false;
    for (int links = 0; !names.empty();) {
        const fs::path name = names.front();
        names.pop_front();
        if (name.empty() || name == ".") {
            continue;
        }
        const fs::path next = name == ".." ? place.parent_path() : place / name;
        is_file = false;
        if (leads_to_a_root(next)) {
            place = next;
            continue;
        }
        if (!holds(next)) {
            return std::unexpected{Miss::outside};
        }
        const EntryKind kind = kind_of_entry(next);
        is_file = kind == EntryKind::file;
        if (is_file || kind == EntryKind::folder) {
            place = next;
            continue;
        }
        if (kind != EntryKind::link || ++links > most_links) {
            return std::unexpected{Miss::absent};
        }
        const auto target = link_target(next);
        if (!target) {
            return std::unexpected{Miss::outside};
        }
        names.insert(names.begin(), target->begin(), target->end());
    }
    if (!is_file) {
        return std::unexpected{holds(place) ? Miss::absent : Miss::outside};
    }
    return place;
}

fs::path ModelFolder::need(const std::string& reference) const {
    const auto file = find(reference);
    if (!file && file.error() == Miss::outside) {
        throw OutsideModelFolder{refusal(reference)};
    }
    if (!file) {
        fail("{} was not found in the model's folder", printable(reference.substr(0, 200)));
    }
    return *file;
}

std::string ModelFolder::refusal(const std::string& reference) {
    return fmt::format("{} lies outside the model's folder, so it is not read; if you trust the model, allow that "
                       "folder (--assets DIR)",
                       printable(reference.substr(0, 200)));
}

} // namespace handscope
