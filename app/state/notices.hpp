#pragma once

#include "app/state/event_log.hpp"
#include "app/state/intents.hpp"

namespace handscope {

struct Message {
    std::string text;
    bool is_error = false;
    /// A model that would load if it could read outside its folder.
    std::filesystem::path confined_model;
    /// Errors stay until they are dismissed.
    Time time_left = std::chrono::seconds{6};
};

/// The last few things that the window has to tell the user.
class Notices {
public:
    explicit Notices(const EventLog& log) : log_{log} {}

    void tell(std::string text) { add({std::move(text)}); }
    void tell_error(std::string text) { add({std::move(text), true}); }
    void add(Message message);
    void advance(Time elapsed);

    void handle(const intent::Dismiss& dismiss);
    void handle(const intent::AllowAssets& allow);

    const std::vector<Message>& messages() const { return messages_; }

private:
    const EventLog& log_;
    std::vector<Message> messages_;
};

} // namespace handscope
