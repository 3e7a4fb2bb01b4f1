#pragma once

#include "core/pinch/trace.hpp"
#include "core/recording/details.hpp"

#include <filesystem>

namespace handscope {

inline constexpr std::size_t most_labels = 100'000;

/// Reads `hand,start_s,end_s` rows for a recording that ends at `end`. Throws an Error that names the line.
Labels read_labels(const std::filesystem::path& path, Time end);

std::string labels_to_csv(const Labels& labels);

bool has_runtime_pinch(const PinchSamples& samples);

/// Where the runtime's own pinch value is high: that of hand interaction, or else that of FB aim.
/// Empty if the runtime gave neither.
std::optional<Labels> labels_from_runtime(const PinchSamples& samples);

} // namespace handscope
