#include "app/keeping/work_copy.hpp"

#include "app/keeping/dated_path.hpp"
#include "core/base/text.hpp"
#include "core/recording/hands_file.hpp"

namespace handscope {

namespace {

/// Short, and with nothing in it that a file system would refuse.
std::string stem_for(const KeptWork& work) {
    constexpr std::size_t longest = 100;
    std::string stem = work.title.substr(0, work.title.rfind('.'));
    std::ranges::replace_if(stem, [](char c) { return std::string_view{R"( /\:*?"<>|)"}.contains(c); }, '-');
    return stem.empty() || stem.size() > longest ? "unsaved" : stem;
}

void update(const WorkCopy& copy, const WorkContent& content) {
    const auto& [recording, details, span] = content.take;
    const std::filesystem::path& file = copy.work.file;
    if (recording && recording == copy.frames.lock()) {
        const Details stored = open_hands_file(file)->details();
        update_annotations(file, stored, annotations_of(excerpt(details, span.start, span.end)));
    } else {
        content.save(file, Overwrite::yes);
    }
}

WorkCopy create(KeptWork work, const WorkContent& content, const std::filesystem::path& folder) {
    work.file = dated_path(folder, stem_for(work), work.kind == WorkKind::bone_map ? ".map.json" : ".hands");
    // The note comes first, so that no kill leaves a copy that is never offered.
    const std::shared_ptr note = write_note(work);
    try {
        content.save(work.file, Overwrite::no);
    } catch (const Error&) {
        remove_note(work);
        throw;
    }
    return {work, note, content.take.recording};
}

} // namespace

void WorkContent::save(const std::filesystem::path& path, Overwrite overwrite) const {
    if (take.recording) {
        take.save(path, overwrite);
    } else {
        write_file(path, map, overwrite);
    }
}

WorkCopy write_copy(const WorkCopy& old, const WorkContent& content, std::span<const std::filesystem::path> folders) {
    std::vector<std::string> causes;
    if (old.note) {
        try {
            update(old, content);
            return {old.work, old.note, content.take.recording};
        } catch (const Error& error) {
            causes.emplace_back(error.what());
        }
    }
    for (const std::filesystem::path& folder : folders) {
        try {
            WorkCopy fresh = create(old.work, content, folder);
            if (old.note) {
                discard(old.work);
            }
            return fresh;
        } catch (const Error& error) {
            causes.emplace_back(error.what());
        }
    }
    fail("{}", fmt::join(causes, "; "));
}

} // namespace handscope
