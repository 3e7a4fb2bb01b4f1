#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace handscope::platform {

enum class Stream : std::uint8_t { out, errors };

struct ChildResult {
    int status = 0;
    std::string output;
};

/// Runs this program with those arguments, and collects one of its streams. Empty if it was stopped or ran out of time.
/// Throws an Error if it cannot be started.
std::optional<ChildResult> run_child(std::vector<std::string> arguments, Stream stream, std::chrono::seconds limit,
                                     const std::stop_token& stop = {});

/// The child calls this first.
void act_as_child();

} // namespace handscope::platform
