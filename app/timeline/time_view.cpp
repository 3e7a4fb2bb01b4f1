#include "app/timeline/time_view.hpp"

namespace handscope::ui {

namespace {

constexpr double shortest_view_s = 0.05;
constexpr double feed_view_s = 10;

} // namespace

void TimeView::show(TimeSpan span) {
    length_ = std::max(to_seconds(span.end - span.start), shortest_view_s);
    start_ = to_seconds(span.start);
}

void TimeView::zoom(double factor, double share) {
    const double zoomed = std::max(length_ * factor, shortest_view_s);
    start_ += (length_ - zoomed) * share;
    length_ = zoomed;
}

void TimeView::follow(const Playhead& playhead) {
    const bool is_of_a_feed = playhead.clip() == nullptr || playhead.shows_the_past();
    if (std::exchange(epoch_, playhead.epoch()) != playhead.epoch()) {
        show(is_of_a_feed ? TimeSpan{{}, from_seconds(feed_view_s)} : playhead.extent());
    }
    const double first = to_seconds(playhead.extent().start);
    const double last = to_seconds(playhead.extent().end);
    const double now = to_seconds(playhead.position());
    length_ =
        std::clamp(length_, shortest_view_s, std::max(last - first, is_of_a_feed ? feed_view_s : shortest_view_s));
    if (playhead.clip() == nullptr) {
        start_ = now - length_;
    } else if (playhead.position() != followed_ && (now < start_ || now > start_ + length_)) {
        start_ = now - length_ * (playhead.is_paused() ? 0.5 : 0.05);
    }
    followed_ = playhead.position();
    start_ = std::max(std::min(start_, last - length_), first);
}

} // namespace handscope::ui
