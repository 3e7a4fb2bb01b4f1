#pragma once

#include <filesystem>

/// The few things that differ between Linux and Windows.
namespace handscope::platform {

/// Call first, before any thread starts.
void prepare_process();
std::filesystem::path executable_path();
/// These may not exist yet.
std::filesystem::path settings_folder();
std::filesystem::path recordings_folder();
bool stderr_is_terminal();
void make_stdout_binary();
/// Linux only: a child that hangs does not outlive a parent that is killed.
void end_with_parent();

/// Hands freed memory back to the system, where the allocator would keep it.
void trim_memory();

/// From the first call on, Ctrl+C and a termination request set this instead of ending the process.
bool stop_requested();

} // namespace handscope::platform
