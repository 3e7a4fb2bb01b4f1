#pragma once

#include "core/base/clock.hpp"
#include "core/recording/details.hpp"
#include "core/rig/diagnosis.hpp"

#include <nlohmann/json.hpp>

#include <chrono>

namespace handscope::cli {

using Json = nlohmann::ordered_json;

inline constexpr int exit_fine = 0;
inline constexpr int exit_finding = 1;

void print_json(const Json& json);
/// One line on stderr.
void warn(std::string_view text);

/// For a command's last step. From here on Ctrl+C lets it finish, so that no unfinished file stays behind.
void write_output(const std::filesystem::path& path, std::string_view content, Overwrite overwrite);

Json findings_to_json(const std::vector<RigFinding>& findings, const Model& model);
void print_findings(const std::vector<RigFinding>& findings);

Json derived_to_json(const Details& details);
Json derived_notes_to_json(const Details& details);
void print_derived(const Details& details);

/// A line on a terminal that appears once work has taken a moment, and is erased afterwards.
class ProgressLine {
public:
    explicit ProgressLine(std::string title) : title_{std::move(title)} {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    void show(double amount, std::string_view unit);

private:
    std::string title_;
    Clock::time_point next_ = Clock::now() + std::chrono::milliseconds{300};
    bool is_shown_ = false;
};

} // namespace handscope::cli
