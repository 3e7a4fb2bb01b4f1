#include "core/playback/playhead.hpp"

namespace handscope {

Clip* Playhead::shown_clip() const {
    return std::visit(
        [](const auto& state) -> Clip* {
            if constexpr (requires { state.clip; }) {
                return std::to_address(state.clip);
            } else {
                return nullptr;
            }
        },
        state_);
}

Feed* Playhead::shown_feed() const {
    return std::visit(
        [](const auto& state) -> Feed* {
            if constexpr (requires { state.feed; }) {
                return state.feed;
            } else {
                return nullptr;
            }
        },
        state_);
}

void Playhead::enter(State state) {
    state_ = std::move(state);
    ++epoch_;
    shown_tracks().configure(settings_);
    restart_viewer();
}

void Playhead::configure(const TrackSettings& settings) {
    const TrackSettings before = std::exchange(settings_, settings);
    if (settings == before) {
        return;
    }
    shown_tracks().configure(settings);
    // Live pinches have happened and stay counted. All others are judged anew.
    const bool shows_live_hands = feed() != nullptr && feed()->is_live && !shows_the_past();
    if (settings.pinch != before.pinch && !shows_live_hands) {
        restart_viewer();
    }
}

void Playhead::restart_viewer() {
    awaits_scan_ = false;
    if (clip() != nullptr && !is_replaying()) {
        const Moment moment = moment_at(clip()->cursor, clip()->tracks);
        awaits_scan_ = !moment.detectors;
        viewer_.restart(moment);
    } else if (feed()->history.empty()) {
        viewer_.restart({});
    } else {
        Cursor latest{feed()->history.snapshot({})};
        latest.seek(Time::max());
        feed()->tracks.configure(settings_);
        viewer_.restart(moment_at(latest, feed()->tracks));
    }
}

void Playhead::offer(const Feed& feed, const Frame& frame) {
    if (shows(feed)) {
        viewer_.add(frame);
    }
}

void Playhead::advance(Time elapsed) {
    shown_tracks().poll();
    Clip* const shown = clip();
    if (const auto* replaying = std::get_if<Replaying>(&state_)) {
        const auto position = replaying->player->position();
        shown->seek(position.value_or(Time::max()));
        shown->playback.is_paused = shown->playback.is_paused || !position;
    } else if (shown != nullptr) {
        const bool has_looped =
            shown->advance(std::min(elapsed, longest_playback_step), [&](const Frame& frame) { viewer_.add(frame); });
        if (has_looped || (awaits_scan_ && shown->tracks.covers(position()))) {
            restart_viewer();
        }
    }
}

Clip* Playhead::hold() {
    if (Feed* const held = feed(); clip() == nullptr && !held->history.empty()) {
        auto past = std::make_unique<Clip>(held->history.snapshot(held->details), "", "", settings_);
        past->playback = {.is_paused = true, .loops = false};
        past->seek(Time::max());
        state_ = Paused{held, std::move(past)};
    }
    return clip();
}

void Playhead::resume() {
    if (shows_the_past()) {
        state_ = Following{feed()};
        restart_viewer();
    }
}

void Playhead::note_move() {
    if (const auto* replaying = std::get_if<Replaying>(&state_)) {
        replaying->player->set_playback(clip()->playback, clip()->played_span());
        replaying->player->seek(clip()->position);
    } else {
        restart_viewer();
    }
}

void Playhead::set_playback(const Playback& wanted) {
    if (wanted == playback() || hold() == nullptr) {
        return;
    }
    Clip& shown = *clip();
    const bool starts_at_the_end =
        shown.playback.is_paused && !wanted.is_paused && !wanted.loops && shown.position >= shown.extent().end;
    shown.playback = wanted;
    if (starts_at_the_end && shows_the_past()) {
        resume();
    } else if (starts_at_the_end) {
        seek(shown.extent().start);
    } else if (const auto* replaying = std::get_if<Replaying>(&state_)) {
        replaying->player->set_playback(wanted, shown.played_span());
    }
}

void Playhead::seek(Time time) {
    if (Clip* const shown = hold()) {
        shown->seek(time);
        note_move();
    }
}

void Playhead::step(int frames) {
    Clip* const shown = hold();
    if (shown == nullptr) {
        return;
    }
    shown->playback.is_paused = true;
    while (frames > 0 && shown->cursor.next()) {
        --frames;
    }
    while (frames < 0 && shown->cursor.previous()) {
        ++frames;
    }
    shown->position = shown->cursor.frame().time;
    note_move();
}

void Playhead::annotate(const std::function<void(Details&)>& change) {
    if (clip() != nullptr) {
        change(clip()->details);
    } else if (feed()->history.empty()) {
        fail("There is no frame to mark yet.");
    }
    if (annotates_a_feed()) {
        change(feed()->details);
        if (feed()->recorder) {
            feed()->recorder->set_details(feed()->details);
        }
    }
}

} // namespace handscope
