#include "app/cli/attach.hpp"
#include "core/base/error.hpp"

namespace handscope::cli {

void attach_window(attach::Attachment& /*attachment*/, const WindowOptions& /*options*/) {
    fail("attach has no window yet; use --no-window");
}

} // namespace handscope::cli
