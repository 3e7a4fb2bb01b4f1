#pragma once

#include "core/base/enum_array.hpp"

#include <cstdint>
#include <map>
#include <string>

namespace handscope {

/// What a recording can say about its making.
enum class Fact : std::uint8_t {
    source,
    saved,
    runtime,
    system,
    gpu,
    space,
    data_source,
    display_period,
    dropped_frames,
    layers,
    extensions,
    program,
    application,
    engine,
    replay_of,
    dropped_samples,
    /// Where Space::other lies, as attach::to_fact() writes it.
    other_space,
    runtime_pinch,
    converted_from,
    /// A log ended in the middle of a frame.
    cut_off,
    /// It stands in for the details that a damaged file has lost.
    lost_details,
};

/// These keys are part of the file formats and of `check --json`, so none may change with a panel's wording.
inline constexpr EnumNames<Fact> fact_keys{{"Source",
                                            "Saved",
                                            "Runtime",
                                            "System",
                                            "GPU",
                                            "Space",
                                            "Data source",
                                            "Display period",
                                            "Dropped frames",
                                            "Layers installed",
                                            "Extensions in use",
                                            "Program",
                                            "Application",
                                            "Engine",
                                            "Replay of",
                                            "Dropped samples",
                                            "Origin of the other space",
                                            "Runtime's pinch",
                                            "Converted from",
                                            "Cut off",
                                            "Details lost"}};

inline std::string key_of(Fact fact) {
    return std::string{fact_keys[fact]};
}

/// Texts by key. Keys that this version does not know are kept.
using Facts = std::map<std::string, std::string>;

} // namespace handscope
