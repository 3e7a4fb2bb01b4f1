#pragma once

#include "core/playback/clip.hpp"
#include "core/playback/feed.hpp"
#include "core/playback/moment.hpp"

#include <variant>

namespace handscope {

/// What a playhead shows its frames to.
class Viewer {
public:
    /// The frame that follows the last one.
    virtual void add(const Frame& frame) = 0;
    /// After a seek or a change of source: forget all earlier frames, and take this state.
    virtual void restart(const Moment& moment) = 0;

protected:
    ~Viewer() = default;
};

/// Something else that plays a clip for us, such as the replay into another program.
class RemotePlayer {
public:
    virtual void set_playback(const Playback& playback, TimeSpan played) = 0;
    virtual void seek(Time time) = 0;
    /// Empty once it has played to the end.
    virtual std::optional<Time> position() const = 0;

protected:
    ~RemotePlayer() = default;
};

/// What is being looked at, and where it stands in time. Feeds, clips and players stay their owner's, and must live
/// for as long as they are shown.
class Playhead {
public:
    Playhead(Viewer& viewer, Feed& feed) : viewer_{viewer}, state_{Following{&feed}} {}

    void follow(Feed& feed) { enter(Following{&feed}); }
    void play(Clip& file) { enter(Playing{&file}); }
    /// The timeline shows and steers the clip, while the viewer gets the feed's frames.
    void replay(Feed& feed, Clip& clip, RemotePlayer& player) { enter(Replaying{&feed, &clip, &player}); }

    /// What is hidden catches up when it is shown.
    void configure(const TrackSettings& settings);
    /// Passes a feed's new frame on, if that feed is what the viewer sees.
    void offer(const Feed& feed, const Frame& frame);
    void advance(Time elapsed);

    // On a feed these pause it, which puts a clip of its last two minutes in its place.
    void set_playback(const Playback& wanted);
    void seek(Time time);
    void step(int frames);
    /// Leaves a paused feed's clip for the feed.
    void resume();

    /// Changes the markers or labels of what is under the timeline. A paused feed keeps them when it resumes.
    void annotate(const std::function<void(Details&)>& change);

    /// What is under the timeline. Null while a feed is followed.
    const Clip* clip() const { return shown_clip(); }
    Clip* clip() { return shown_clip(); }
    /// Null for a file.
    const Feed* feed() const { return shown_feed(); }
    Feed* feed() { return shown_feed(); }
    bool shows(const Feed& some) const { return feed() == &some && !shows_the_past(); }
    bool shows_the_past() const { return std::holds_alternative<Paused>(state_); }
    bool is_replaying() const { return std::holds_alternative<Replaying>(state_); }
    /// Whether the markers and labels under the timeline are a feed's, and not a recording's.
    bool annotates_a_feed() const { return clip() == nullptr || shows_the_past(); }
    const WorkOwner& owner() const { return annotates_a_feed() ? feed()->owner : clip()->owner; }
    std::string title() const { return annotates_a_feed() ? feed()->title() : clip()->name; }

    const TrackSettings& settings() const { return settings_; }
    const Tracks& tracks() const { return shown_tracks(); }
    const Details& details() const { return clip() != nullptr ? clip()->details : feed()->details; }
    TimeSpan extent() const { return clip() != nullptr ? clip()->extent() : feed()->extent(); }
    Time position() const { return clip() != nullptr ? clip()->cursor.frame().time : feed()->latest.time; }
    Playback playback() const { return clip() != nullptr ? clip()->playback : Playback{.loops = false}; }
    bool is_paused() const { return playback().is_paused; }
    /// Changes when the timeline gets another clock.
    int epoch() const { return epoch_; }
    /// False until a recording has been read up to the position, on which pinch states and held bones depend.
    bool knows_the_past() const { return !awaits_scan_; }

private:
    struct Following {
        Feed* feed;
    };
    struct Paused {
        Feed* feed;
        std::unique_ptr<Clip> clip;
    };
    struct Playing {
        Clip* clip;
    };
    struct Replaying {
        Feed* feed;
        Clip* clip;
        RemotePlayer* player;
    };
    using State = std::variant<Following, Paused, Playing, Replaying>;

    Clip* shown_clip() const;
    Feed* shown_feed() const;
    Tracks& shown_tracks() const { return shown_clip() != nullptr ? shown_clip()->tracks : shown_feed()->tracks; }
    void enter(State state);
    /// Pauses a followed feed. Returns the clip under the timeline, or null if there is no frame yet.
    Clip* hold();
    /// Tells the viewer or the remote player that the clip stands elsewhere.
    void note_move();
    void restart_viewer();

    Viewer& viewer_;
    State state_;
    TrackSettings settings_;
    bool awaits_scan_ = false;
    int epoch_ = 0;
};

/// After a stall longer than this, playback carries on from where the picture stood.
inline constexpr Time longest_playback_step = std::chrono::milliseconds{250};

} // namespace handscope
