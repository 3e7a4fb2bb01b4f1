#pragma once

#include "app/cli/commands.hpp"
#include "core/recording/reader.hpp"

namespace handscope::attach {
class Attachment;
}

namespace handscope::cli {

struct AttachOptions {
    std::vector<std::string> command;
    Path record;
    Path replay;
    ImportOptions import;
    std::optional<Space> replay_space;
    bool loop = false;
    bool lockstep = false;
    bool no_window = false;
    bool json = false;
    /// Its `force` also covers the recording.
    WindowOptions window;
};
int attach_to(const AttachOptions& options);

/// Opens the window, then starts the attachment, and returns when the user closes the window.
void attach_window(attach::Attachment& attachment, const WindowOptions& options);

} // namespace handscope::cli
