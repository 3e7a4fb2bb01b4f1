#pragma once

#include <optional>
#include <string>

namespace handscope::fuzz {

/// Changes a few values of a JSON file or of a GLB's JSON, and keeps it well-formed, which random
/// bytes seldom do. Empty for any other content.
std::optional<std::string> mutate_json(std::string_view content, unsigned seed);

} // namespace handscope::fuzz
