#include "app/keeping/kept_work.hpp"

#include "core/base/json_parse.hpp"
#include "core/base/paths.hpp"
#include "core/base/text.hpp"

#include <map>
#include <ranges>

namespace handscope {

namespace fs = std::filesystem;

namespace {

using Json = nlohmann::ordered_json;

constexpr int version = 1;
constexpr std::string_view note_extension = ".unsaved";
constexpr EnumNames<WorkKind> kind_names{{"annotations", "bone-map"}};

fs::path note_of(const KeptWork& work) {
    return fs::path{work.file} += note_extension;
}

std::optional<KeptWork> read_note(const fs::path& note) try {
    const Json json = parse_json<Json>(as_text(read_file(note, 1U << 20U)), 4);
    const auto kind = find_named(kind_names, json.at("kind").get<std::string>());
    if (json.at("version") != version || !kind) {
        return std::nullopt;
    }
    KeptWork work{.kind = *kind,
                  .title = printable(json.at("title").get<std::string>()),
                  .model = path_from_utf8(json.value("model", "")),
                  .side = find_named(side_names, json.value("hand", "")).value_or(Side::right),
                  .file = fs::path{note}.replace_extension()};
    for (const Json& folder : json.value("assets", Json::array())) {
        work.assets.push_back(path_from_utf8(folder.get<std::string>()));
    }
    return work;
} catch (const std::exception&) {
    return std::nullopt; // The work stays where it is, as an ordinary file.
}

} // namespace

std::string KeptWork::description() const {
    return (kind == WorkKind::bone_map ? "changes to the bone map of " : "markers and labels on ") + title;
}

std::unique_ptr<AtomicFile> write_note(const KeptWork& work) {
    Json json{{"format", "handscope-unsaved-work"},
              {"version", version},
              {"kind", kind_names[work.kind]},
              {"title", work.title}};
    if (work.kind == WorkKind::bone_map) {
        json.update({{"model", to_utf8(work.model)}, {"hand", side_names[work.side]}});
        for (const fs::path& folder : work.assets) {
            json["assets"].push_back(to_utf8(folder));
        }
    }
    auto note = std::make_unique<AtomicFile>(note_of(work), Overwrite::no);
    note->write(json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
    note->commit_and_hold();
    return note;
}

void remove_note(const KeptWork& work) {
    std::error_code ignored;
    fs::remove(note_of(work), ignored);
}

void discard(const KeptWork& work) {
    std::error_code ignored;
    fs::remove(work.file, ignored);
    remove_note(work);
}

std::vector<KeptWork> find_kept_work(std::span<const fs::path> folders) {
    std::multimap<Time, KeptWork, std::greater<>> found;
    for (const fs::path& folder : folders) {
        std::error_code unreadable;
        for (fs::directory_iterator entry{folder, unreadable}; !unreadable && entry != fs::directory_iterator{};
             entry.increment(unreadable)) {
            if (entry->path().extension() != note_extension || is_held(entry->path())) {
                continue;
            }
            if (const auto work = read_note(entry->path())) {
                const Time written = written_at(work->file);
                if (written == Time{}) {
                    remove_note(*work);
                } else {
                    found.emplace(written, *work);
                }
            }
        }
    }
    return {std::from_range, std::views::values(found)};
}

} // namespace handscope
