#pragma once

namespace handscope::cli {

/// Parses the arguments, runs the command or the window, and returns the exit status.
int run(int argc, char** argv);

} // namespace handscope::cli
