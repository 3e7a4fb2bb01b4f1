#pragma once

#include "core/recording/import_options.hpp"

namespace handscope {

/// What the user has said about a log: the options that are not empty.
std::string layout_to_json(const ImportOptions& options);

/// The options, with a layout file's choices wherever they have none of their own. Throws an Error that names the file.
ImportOptions with_layout(ImportOptions options, const std::filesystem::path& path);

bool is_layout_file(const std::filesystem::path& path);

} // namespace handscope
