#include "app/cli/program.hpp"

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): only running out of memory can
    return handscope::cli::run(argc, argv);
}
