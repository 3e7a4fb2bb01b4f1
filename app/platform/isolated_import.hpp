#pragma once

#include "core/model/model.hpp"

#include <stop_token>

namespace handscope {

/// The hidden command that the child runs.
inline constexpr const char* import_command = "import-model";

/// import_model() in a child process with a time limit, so that a file that crashes or hangs Assimp
/// costs an Error and nothing more.
Model import_in_child(const std::filesystem::path& path, const std::stop_token& stop = {});

/// The child's side. Returns its exit status.
int serve_import(const std::filesystem::path& path);

} // namespace handscope
