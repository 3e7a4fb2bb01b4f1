#pragma once

#include "core/import/import.hpp"
#include "core/recording/reader.hpp"

#include <stop_token>

namespace handscope {

/// The hidden command that the child runs.
inline constexpr const char* import_command = "import-model";

/// import_model() in a child process with a time limit, so that a file that crashes or hangs Assimp
/// costs an Error and nothing more.
Model import_in_child(const std::filesystem::path& path, const ModelImport& import, const std::stop_token& stop = {});

/// For ImportOptions::read_animation.
std::unique_ptr<FrameReader> read_animation_in_child(const std::filesystem::path& path, const ImportOptions& options);

struct ImportRequest {
    std::filesystem::path model;
    std::vector<std::filesystem::path> assets;
    bool skips_pixels = false;
    bool reads_keyframes = false;
};
/// The child's side. Returns its exit status.
int serve_import(const ImportRequest& request);

} // namespace handscope
