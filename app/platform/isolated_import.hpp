#pragma once

#include "core/import/import.hpp"

#include <stop_token>

namespace handscope {

/// The hidden command that the child runs.
inline constexpr const char* import_command = "import-model";

/// import_model() in a child process with a time limit, so that a file that crashes or hangs Assimp
/// costs an Error and nothing more.
Model import_in_child(const std::filesystem::path& path, const ModelImport& import, const std::stop_token& stop = {});

struct ImportRequest {
    std::filesystem::path model;
    std::vector<std::filesystem::path> assets;
    bool skips_pixels = false;
};
/// The child's side. Returns its exit status.
int serve_import(const ImportRequest& request);

} // namespace handscope
