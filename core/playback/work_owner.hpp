#pragma once

#include <memory>

namespace handscope {

/// The identity of something that the user can work on: a feed, an opened recording or an opened model. Copies
/// share it, and once the last is gone, unsaved work on it is offered back to the user.
struct WorkOwner {
    std::shared_ptr<const void> token = std::make_shared<char>();
};

} // namespace handscope
