#pragma once

#include "app/state/intents.hpp"
#include "app/state/live_hands.hpp"
#include "core/sim/wiggle.hpp"

namespace handscope {

/// The hands that the window can show, and the playhead over the chosen ones. Live hands go on being kept and
/// recorded whichever are shown.
class Sources {
public:
    Sources(Viewer& viewer, std::shared_ptr<LiveHands> live);

    /// `on_live_frame` gets each live frame, shown or not.
    void advance(Time elapsed, const FrameSink& on_live_frame);
    void configure(const Settings& settings);
    void open(std::shared_ptr<const Recording> recording, const std::filesystem::path& path,
              const ImportOptions& read_with);

    void handle(const intent::ChooseSource& choice);
    void handle(const intent::PreferLive& prefer);
    void handle(const intent::Reconnect& reconnect);
    void handle(const intent::SetPlayback& change) { playhead_.set_playback(change.playback); }
    void handle(const intent::Resume& /*resume*/) { playhead_.resume(); }
    void handle(const intent::Step& step) { playhead_.step(step.frames); }
    void handle(const intent::ShowMoment& moment);
    void handle(const intent::StartAt& start);
    void handle(const intent::ShowFinding& show);

    SourceKind kind() const { return kind_; }
    SourceKind kind_before_wiggle() const { return before_wiggle_; }
    bool awaits_live() const { return awaits_live_; }
    const Playhead& playhead() const { return playhead_; }
    Playhead& playhead() { return playhead_; }
    const LiveHands& live() const { return *live_; }
    const Feed& live_feed() const { return live_feed_; }
    /// The open recording, shown or not. Null if there is none.
    const Clip* file() const { return file_.get(); }
    /// Null unless a recorder is running.
    const Feed* recorded() const;
    Feed* recorded() { return const_cast<Feed*>(std::as_const(*this).recorded()); }

private:
    void show_live_hands();
    void show_made_up_hands(SourceKind kind);

    SourceKind kind_ = SourceKind::simulator;
    SourceKind before_wiggle_ = SourceKind::simulator;
    bool awaits_live_ = false;

    std::shared_ptr<LiveHands> live_;
    Feed live_feed_{live_, true};
    std::optional<Time> facts_taken_at_;
    std::unique_ptr<Clip> replayed_;

    std::shared_ptr<Wiggle> wiggle_ = std::make_shared<Wiggle>();
    /// The simulator's or the wiggle's, whichever was chosen last.
    std::unique_ptr<Feed> made_up_;

    std::unique_ptr<Clip> file_;
    Playhead playhead_;
};

} // namespace handscope
