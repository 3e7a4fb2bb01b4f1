#include "app/state/sources.hpp"

#include "app/state/file_name.hpp"
#include "core/recording/formats.hpp"
#include "core/sim/simulator.hpp"

namespace handscope {

namespace {

/// It starts with its first frame, so that it can be paused at once.
std::unique_ptr<Feed> made_up_feed(std::shared_ptr<HandSource> source) {
    auto feed = std::make_unique<Feed>(std::move(source), false, simulator_facts());
    feed->advance({}, [](const Frame&) {});
    return feed;
}

} // namespace

Sources::Sources(Viewer& viewer, std::shared_ptr<LiveHands> live)
    : live_{std::move(live)}, made_up_{made_up_feed(std::make_shared<Simulator>())}, playhead_{viewer, *made_up_} {
    handle(intent::ChooseSource{live_->program() != nullptr ? SourceKind::live : SourceKind::simulator});
}

void Sources::advance(Time elapsed, const FrameSink& on_live_frame) {
    live_feed_.advance(elapsed, [&](const Frame& frame) {
        if (awaits_live_ && live_->is_receiving()) {
            // The turn shows this frame too.
            handle(intent::ChooseSource{SourceKind::live});
        } else {
            playhead_.offer(live_feed_, frame);
        }
        on_live_frame(frame);
    });
    if (awaits_live_ && live_->is_receiving()) {
        handle(intent::ChooseSource{SourceKind::live});
    }
    // Kept while the session lasts, because it is after it has died that the user will want to save.
    if (const Frame& latest = live_feed_.latest;
        live_->is_receiving() && (!facts_taken_at_ || latest.time - *facts_taken_at_ > std::chrono::seconds{1})) {
        facts_taken_at_ = latest.time;
        live_feed_.details.facts = live_->facts(latest);
    }
    if (playhead_.shows(*made_up_)) {
        made_up_->advance(std::min(elapsed, longest_playback_step),
                          [&](const Frame& frame) { playhead_.offer(*made_up_, frame); });
    }
    playhead_.advance(elapsed);
    // A hidden recording's scan goes on, and its results must not pile up.
    for (Clip* clip : {file_.get(), replayed_.get()}) {
        if (clip != nullptr && clip != playhead_.clip()) {
            clip->tracks.poll();
        }
    }
}

void Sources::configure(const Settings& settings) {
    const Selection& chosen = settings.selection;
    playhead_.configure({settings.pinch, settings.tools.plotted.transform([&](Quantity quantity) {
                             return JointQuantity{chosen.side, chosen.joint.value_or(Joint::index_tip), quantity,
                                                  settings.preferences.humanoid_axes};
                         })});
    wiggle_->choose(chosen.side, chosen.joint.value_or(Joint::wrist));
    live_->request(settings.tools.tracking);
}

void Sources::open(std::shared_ptr<const Recording> recording, const std::filesystem::path& path,
                   const ImportOptions& read_with) {
    auto clip = std::make_unique<Clip>(std::move(recording), name_of(path), path, playhead_.settings());
    clip->read_with = read_with;
    clip->is_log = format_of(path).takes_import_options;
    std::swap(file_, clip);
    handle(intent::ChooseSource{SourceKind::recording});
}

void Sources::handle(const intent::ChooseSource& choice) {
    if (choice.kind == SourceKind::live) {
        show_live_hands();
    } else if (choice.kind != SourceKind::recording) {
        show_made_up_hands(choice.kind);
    } else if (file_) {
        playhead_.play(*file_);
    } else {
        return;
    }
    if (kind_ != SourceKind::wiggle) {
        before_wiggle_ = kind_;
    }
    kind_ = choice.kind;
    awaits_live_ = false;
}

void Sources::show_live_hands() {
    live_->connect();
    const auto replay = live_->replay();
    if (!replay) {
        playhead_.follow(live_feed_);
        return;
    }
    if (!replayed_) {
        replayed_ = std::make_unique<Clip>(replay->recording, replay->name, "", playhead_.settings());
        replayed_->playback.loops = replay->loops;
    }
    playhead_.replay(live_feed_, *replayed_, *replay->player);
}

void Sources::show_made_up_hands(SourceKind kind) {
    if (const bool wiggles = kind == SourceKind::wiggle; wiggles != (made_up_->source == wiggle_)) {
        if (made_up_->recorder) {
            fail("Stop recording the simulated hands first.");
        }
        made_up_ = wiggles ? made_up_feed(wiggle_) : made_up_feed(std::make_shared<Simulator>());
    }
    playhead_.follow(*made_up_);
}

void Sources::handle(const intent::PreferLive& /*prefer*/) {
    live_->reconnect();
    live_->connect();
    awaits_live_ = kind_ != SourceKind::live;
}

void Sources::handle(const intent::Reconnect& /*reconnect*/) {
    live_->reconnect();
    handle(intent::ChooseSource{SourceKind::live});
}

void Sources::handle(const intent::ShowMoment& moment) {
    if (moment.time < playhead_.extent().start) {
        fail("That was more than two minutes ago, and is no longer kept. Record to keep everything.");
    }
    playhead_.seek(moment.time);
    Playback playback = playhead_.playback();
    playback.is_paused = true;
    playhead_.set_playback(playback);
}

void Sources::handle(const intent::StartAt& start) {
    Time time = start.time;
    if (kind_ == SourceKind::live) {
        return;
    }
    if (kind_ == SourceKind::simulator) {
        // The script repeats, so two cycles give any moment its whole history.
        if (time >= 2 * Simulator::cycle) {
            time = Simulator::cycle + time % Simulator::cycle;
        }
        made_up_->advance(std::max(time - made_up_->latest.time, Time{}), [](const Frame&) {});
    }
    handle(intent::ShowMoment{time});
}

void Sources::handle(const intent::ShowFinding& show) {
    // A finding on a feed may have begun before the part that is kept.
    const Time kept_from = playhead_.extent().start;
    handle(intent::ShowMoment{show.span.end >= kept_from ? std::max(show.span.start, kept_from) : show.span.start});
}

const Feed* Sources::recorded() const {
    for (const Feed* feed : {&live_feed_, &std::as_const(*made_up_)}) {
        if (feed->recorder) {
            return feed;
        }
    }
    return nullptr;
}

} // namespace handscope
