#pragma once

#include <mutex>
#include <utility>

namespace handscope {

/// A value shared between threads, reachable only under its lock. Keep the work inside short.
template <class Value>
class Guarded {
public:
    Value get() const {
        const std::scoped_lock lock{mutex_};
        return value_;
    }

    /// Returns the old value, so that it is destroyed outside the lock.
    Value exchange(Value value) {
        const std::scoped_lock lock{mutex_};
        return std::exchange(value_, std::move(value));
    }

    template <class Action>
    auto with(Action action) {
        const std::scoped_lock lock{mutex_};
        return action(value_);
    }

private:
    mutable std::mutex mutex_;
    Value value_{};
};

} // namespace handscope
