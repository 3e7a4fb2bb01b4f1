#pragma once

#include "app/platform/system.hpp"

#include <fmt/format.h>

#include <map>
#include <string>

namespace handscope {

/// With --verbose, a line on stderr whenever something that the window shows changes.
class EventLog {
public:
    explicit EventLog(bool enabled) : enabled_{enabled} {}

    bool is_enabled() const { return enabled_; }

    void event(std::string_view topic, std::string_view what) const {
        if (enabled_) {
            platform::print_to_stderr(fmt::format("{}: {}\n", topic, what));
        }
    }

    /// Silent while the value stays the same.
    void state(const std::string& topic, std::string_view value) {
        if (enabled_ && latest_[topic] != value) {
            event(topic, latest_[topic] = value);
        }
    }

private:
    bool enabled_;
    std::map<std::string, std::string> latest_;
};

} // namespace handscope
