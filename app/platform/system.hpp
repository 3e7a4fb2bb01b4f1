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

/// From here on, Ctrl+C, a hang-up and a termination request set stop_requested() instead of ending the process.
void catch_stop_signals();
bool stop_requested();

/// Never throws, since work must still be saved after the terminal has gone.
void print_to_stderr(std::string_view text);

} // namespace handscope::platform
