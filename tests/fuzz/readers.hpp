#pragma once

#include <filesystem>
#include <source_location>

/// Each reads one file as the product would and uses the result. A refusal is an Error; any other
/// exception, a sanitizer's report and a broken expectation are faults.
namespace handscope::fuzz {

void read_gltf(const std::filesystem::path& file);
void read_map(const std::filesystem::path& file);
void read_log(const std::filesystem::path& file);
void read_layout_file(const std::filesystem::path& file);
void read_model_animation(const std::filesystem::path& file);
void read_hands(const std::filesystem::path& file);
void read_chunk(const std::filesystem::path& file);
void read_preset_file(const std::filesystem::path& file);
void read_label_file(const std::filesystem::path& file);

void expect(bool condition, std::source_location where = std::source_location::current());

/// For what we wrote ourselves, which we must be able to read.
void expect_no_refusal(const auto& action) noexcept { // NOLINT(bugprone-exception-escape): terminating is the report
    action();
}

} // namespace handscope::fuzz
