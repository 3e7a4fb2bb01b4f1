#pragma once

#include "core/recording/details.hpp"
#include "core/xr/ladder.hpp"

#include <fmt/chrono.h>

namespace handscope {

inline Details simulator_details() {
    return {.facts = {{"Source", "Handscope's simulator"}}};
}

/// What a recording keeps of the session that it was made in.
inline Details session_details(const xr::Status& status, const Frame& latest) {
    constexpr std::array<std::string_view, 9> lasting{"Runtime",        "System",           "GPU",
                                                      "Space",          "Data source",      "Display period",
                                                      "Dropped frames", "Layers installed", "Extensions in use"};
    const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    Details details{.facts = {{"Source", fmt::format("OpenXR, {}", xr::session_kind_names[status.kind])},
                              {"Saved", fmt::format("{:%F %T} UTC", now)}}};
    for (auto& [name, text] : xr::describe(status, latest)) {
        if (std::ranges::contains(lasting, name)) {
            details.facts[name] = std::move(text);
        }
    }
    return details;
}

} // namespace handscope
