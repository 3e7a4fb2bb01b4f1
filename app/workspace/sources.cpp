#include "app/workspace/sources.hpp"

#include "app/attach/attachment.hpp"
#include "app/workspace/session_facts.hpp"
#include "core/base/text.hpp"

namespace handscope {

using namespace std::chrono_literals;

Sources::Sources(SourceHost host, attach::Attachment* attachment)
    : host_{std::move(host)}, made_up_{std::in_place, simulator_details(), outlook_}, attachment_{attachment} {
    if (attachment != nullptr) {
        kind_ = SourceKind::live;
        attached_ = attachment->status();
        if (const attach::Replay* replay = attachment->replay()) {
            replayed_ = std::make_unique<Clip>(replay->recording(), printable(attached_->replay), "", outlook_);
            replayed_->playback.loops = replay->transport().loop.has_value();
        }
    }
}

void Sources::choose(SourceKind kind) {
    if (kind == SourceKind::recording && !file_) {
        return;
    }
    const bool is_made_up = kind == SourceKind::simulator || kind == SourceKind::wiggle;
    if (is_made_up && kind != made_up_kind_) {
        if (made_up_->recorder) {
            fail("Stop recording the simulated hands first.");
        }
        made_up_kind_ = kind;
        made_up_.emplace(simulator_details(), outlook_);
        simulator_.emplace();
    }
    before_wiggle_ = kind_ == SourceKind::wiggle ? before_wiggle_ : kind_;
    kind_ = kind;
    awaits_live_ = false;
    if (kind == SourceKind::live && !live_ && attachment_ == nullptr) {
        live_ = host_.make_live();
    }
    ++epoch_;
    resume();
}

void Sources::prefer_live() {
    live_ = host_.make_live();
    awaits_live_ = true;
}

void Sources::open(std::shared_ptr<const Recording> recording, const std::filesystem::path& path,
                   const ImportOptions& read_with) {
    file_ = std::make_unique<Clip>(std::move(recording), printable(to_utf8(path.filename())), path, outlook_);
    file_->read_with = read_with;
    choose(SourceKind::recording);
}

void Sources::for_each_overview(const std::function<void(Overview&)>& action) {
    action(live_stream_.overview);
    action(made_up_->overview);
    for (Clip* each : {file_.get(), paused_.get(), replayed_.get()}) {
        if (each != nullptr) {
            action(each->overview);
        }
    }
}

void Sources::configure(const Outlook& outlook) {
    const bool changes_pinches = std::exchange(outlook_, outlook).pinch != outlook.pinch;
    for_each_overview([&](Overview& overview) { overview.configure(outlook); });
    // Live pinches have happened and stay counted. All others are judged anew.
    if (changes_pinches && (kind_ != SourceKind::live || paused_)) {
        recall();
    }
}

void Sources::recall() {
    const bool shows_a_clip = clip() != nullptr && !is_replaying();
    Recollection recollection;
    if (shows_a_clip) {
        recollection = recollect(clip()->cursor, clip()->overview);
    } else if (!stream().history.empty()) {
        Cursor latest{stream().history.snapshot({})};
        latest.seek(Time::max());
        recollection = recollect(latest, stream().overview);
    }
    owes_recollection_ = shows_a_clip && !recollection.detectors;
    host_.jump(recollection);
}

void Sources::advance_live(Time elapsed) {
    if (attachment_ != nullptr) {
        attached_ = attachment_->status();
    } else if (live_) {
        live_->read_status(live_status_);
    } else {
        return;
    }
    if (awaits_live_ && live_status_.running) {
        choose(SourceKind::live);
    }
    (attachment_ != nullptr ? static_cast<HandSource&>(*attachment_) : *live_)
        .advance(elapsed, [this](const Frame& given) {
            const Frame& frame = live_stream_.add(given);
            host_.take_live(frame);
            if (kind_ == SourceKind::live && !paused_) {
                host_.show(frame);
            }
        });
    // Kept while the session lasts, because it is after it has died that the user will want to save.
    if (const Frame& latest = live_stream_.latest;
        is_receiving() && (!facts_taken_at_ || latest.time - *facts_taken_at_ > 1s)) {
        facts_taken_at_ = latest.time;
        live_stream_.details.facts =
            attached_ ? attach::recording_facts(*attached_) : session_details(live_status_, latest).facts;
    }
    if (replayed_) {
        const attach::Transport transport = attachment_->replay()->transport();
        replayed_->seek(transport.has_ended ? Time::max() : transport.position);
        replayed_->playback.is_paused = replayed_->playback.is_paused || transport.has_ended;
    }
}

void Sources::advance_made_up(Time elapsed) {
    (made_up_kind_ == SourceKind::wiggle ? static_cast<HandSource&>(wiggle_) : *simulator_)
        .advance(elapsed, [this](const Frame& frame) { host_.show(made_up_->add(frame)); });
}

void Sources::advance(Time elapsed) {
    advance_live(elapsed);
    // After a stall, carry on from where the picture stood.
    elapsed = std::min<Time>(elapsed, 250ms);
    Clip* const shown = is_replaying() ? nullptr : clip();
    if (shown == nullptr && kind_ != SourceKind::live) {
        advance_made_up(elapsed);
    }
    for_each_overview([](Overview& overview) { overview.poll(); });
    if (shown != nullptr &&
        (shown->advance(elapsed, host_.show) || (owes_recollection_ && shown->overview.covers(position())))) {
        recall();
    }
}

Clip* Sources::hold() {
    if (clip() == nullptr && kind_ != SourceKind::live && stream().history.empty()) {
        advance_made_up({});
    }
    if (clip() == nullptr && !stream().history.empty()) {
        const Stream& held = stream();
        paused_ = std::make_unique<Clip>(held.history.snapshot(held.details), "", "", outlook_);
        paused_->playback = {.is_paused = true, .loops = false};
        paused_->seek(Time::max());
    }
    return clip();
}

void Sources::resume() {
    paused_.reset();
    recall();
}

void Sources::steer_replay(bool has_moved) {
    attach::Replay& replay = *attachment_->replay();
    const Playback& wanted = replayed_->playback;
    const auto [start, end] = replayed_->played_span();
    replay.pause(wanted.is_paused);
    replay.set_speed(wanted.speed);
    replay.set_loop(wanted.loops ? std::optional{attach::Range{start, end}} : std::nullopt);
    if (has_moved) {
        replay.seek(replayed_->position);
    }
}

void Sources::set_playback(const Playback& wanted) {
    if (wanted == playback() || hold() == nullptr) {
        return;
    }
    Clip& shown = *clip();
    const bool starts_at_the_end =
        shown.playback.is_paused && !wanted.is_paused && !wanted.loops && shown.position >= shown.extent().end;
    shown.playback = wanted;
    if (starts_at_the_end && paused_) {
        resume();
    } else if (starts_at_the_end) {
        seek(shown.extent().start);
    } else if (is_replaying()) {
        steer_replay(false);
    }
}

void Sources::seek(Time time) {
    if (kind_ == SourceKind::simulator && time > made_up_->latest.time &&
        made_up_->latest.time < 2 * Simulator::cycle && !paused_) {
        // The script repeats, so two cycles give any moment its whole history.
        time = time < 2 * Simulator::cycle ? time : Simulator::cycle + time % Simulator::cycle;
        advance_made_up(std::max(time - made_up_->latest.time, Time{}));
    }
    if (Clip* shown = hold()) {
        shown->seek(time);
        is_replaying() ? steer_replay(true) : recall();
    }
}

void Sources::step(int frames) {
    Clip* const shown = hold();
    if (shown == nullptr) {
        return;
    }
    shown->playback.is_paused = true;
    for (int done = 0; done < std::abs(frames); ++done) {
        frames > 0 ? shown->cursor.next() : shown->cursor.previous();
    }
    shown->position = shown->cursor.frame().time;
    is_replaying() ? steer_replay(true) : recall();
}

void Sources::annotate(const std::function<void(Details&)>& change) {
    if (clip() == nullptr && stream().history.empty()) {
        fail("There is no frame to mark yet.");
    }
    if (clip() != nullptr) {
        change(clip()->details);
    }
    if (clip() == nullptr || paused_) {
        change(stream().details);
        if (stream().recorder) {
            stream().recorder->set_details(stream().details);
        }
    }
}

} // namespace handscope
