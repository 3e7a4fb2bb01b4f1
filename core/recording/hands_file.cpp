#include "core/recording/hands_file.hpp"

#include "core/recording/formats.hpp"

namespace handscope {

RecordingFormat make_hands_format() {
    const auto open = [](const std::filesystem::path& path) {
        auto recording = open_hands_file(path);
        try {
            const Cursor has_a_frame{recording};
        } catch (const Error& error) {
            fail("{}: {}", to_utf8(path), error.what());
        }
        return recording;
    };
    return {.extensions = {".hands"}, .open = open, .make_writer = make_hands_writer, .annotate = update_annotations};
}

} // namespace handscope
