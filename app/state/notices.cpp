#include "app/state/notices.hpp"

namespace handscope {

void Notices::add(Message message) {
    constexpr std::size_t most_shown = 3;
    log_.event(message.is_error ? "error" : "note", message.text);
    std::erase_if(messages_, [&](const Message& old) { return old.text == message.text; });
    if (messages_.size() == most_shown) {
        messages_.erase(messages_.begin());
    }
    messages_.push_back(std::move(message));
}

void Notices::advance(Time elapsed) {
    for (Message& message : messages_) {
        message.time_left -= elapsed;
    }
    std::erase_if(messages_, [](const Message& message) { return !message.is_error && message.time_left < Time{}; });
}

void Notices::handle(const intent::Dismiss& dismiss) {
    if (dismiss.message < messages_.size()) {
        messages_.erase(messages_.begin() + static_cast<std::ptrdiff_t>(dismiss.message));
    }
}

void Notices::handle(const intent::AllowAssets& allow) {
    std::erase_if(messages_, [&](const Message& message) { return message.confined_model == allow.model; });
}

} // namespace handscope
