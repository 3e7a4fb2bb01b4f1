#pragma once

#include <filesystem>
#include <memory>

/// The few things that differ between Linux and Windows.
namespace handscope::platform {

/// Call first, before any thread starts.
void prepare_process();
/// An empty value removes it.
void set_variable(const char* name, const char* value);
std::filesystem::path executable_path();
/// These may not exist yet.
std::filesystem::path settings_folder();
std::filesystem::path recordings_folder();
bool stderr_is_terminal();

/// These keep a child that hangs from outliving a parent that is killed. The parent holds the result of expect_child()
/// from before the start. The child calls act_as_child_of().
std::shared_ptr<void> expect_child();
int process_id();
void act_as_child_of(int parent);
/// To stdout, as they are. Returns whether all were written.
bool send_to_parent(std::string_view bytes);

/// Hands freed memory back to the system, where the allocator would keep it.
void trim_memory();

/// From here on, Ctrl+C, a hang-up, a closed console and a termination request set stop_requested() instead of ending
/// the process.
void catch_stop_signals();
void request_stop();
bool stop_requested();

/// Never throws, since work must still be saved after the terminal has gone.
void print_to_stderr(std::string_view text);
/// For what the user must see. It is a message box where there is no stderr, as after a double-click on Windows.
void alert(std::string_view text);

} // namespace handscope::platform
