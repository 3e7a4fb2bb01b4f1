#pragma once

#include "app/attach/status.hpp"
#include "app/timeline/clip.hpp"
#include "app/timeline/stream.hpp"
#include "core/sim/simulator.hpp"
#include "core/sim/wiggle.hpp"
#include "core/xr/live_source.hpp"

namespace handscope {

namespace attach {
class Attachment;
}

/// `live` is OpenXR, or the program that we are attached to.
enum class SourceKind : std::uint8_t { live, simulator, recording, wiggle };
inline constexpr EnumNames<SourceKind, 4> source_kind_names{{"live", "simulator", "recording", "wiggle"}};

struct SourceHost {
    std::function<std::unique_ptr<xr::LiveSource>()> make_live;
    /// Each frame that follows on the one shown before.
    FrameSink show;
    /// A moment that does not.
    std::function<void(const Recollection&)> jump;
    /// Each live frame, shown or not.
    FrameSink take_live;
};

/// Which source feeds the window, and where it stands in time. Pausing a stream puts a clip of its last two
/// minutes in its place, while live hands go on being kept and recorded.
class Sources {
public:
    /// With an attachment, which must outlive this, that program's hands are the live ones.
    Sources(SourceHost host, attach::Attachment* attachment);

    void choose(SourceKind kind);
    /// Shows the simulator until a session runs, and live hands from then on.
    void prefer_live();
    void open(std::shared_ptr<const Recording> recording, const std::filesystem::path& path,
              const ImportOptions& read_with = {});
    void configure(const Outlook& outlook);
    void advance(Time elapsed);

    void set_playback(const Playback& wanted);
    void seek(Time time);
    void step(int frames);
    /// Leaves a paused stream's clip for the stream.
    void resume();
    /// Changes the markers or labels of what is under the timeline. A paused stream keeps them when it resumes.
    void annotate(const std::function<void(Details&)>& change);

    SourceKind kind() const { return kind_; }
    SourceKind kind_before_wiggle() const { return before_wiggle_; }
    bool awaits_live() const { return awaits_live_; }
    Wiggle& wiggle() { return wiggle_; }

    /// What is under the timeline: null while that is a stream.
    const Clip* clip() const {
        return kind_ == SourceKind::recording ? file_.get()
               : paused_                      ? paused_.get()
               : is_replaying()               ? replayed_.get()
                                              : nullptr;
    }
    Clip* clip() { return const_cast<Clip*>(std::as_const(*this).clip()); }
    const Clip* file() const { return file_.get(); }
    bool shows_the_past() const { return paused_ != nullptr; }
    /// Whether the timeline drives what an attached program gets.
    bool is_replaying() const { return kind_ == SourceKind::live && replayed_; }
    /// The one that is shown or paused, and else the live one.
    const Stream& stream() const {
        return kind_ == SourceKind::live || kind_ == SourceKind::recording ? live_stream_ : *made_up_;
    }
    Stream& stream() { return const_cast<Stream&>(std::as_const(*this).stream()); }
    std::string title_of(const Stream& some) const { return &some == &live_stream_ ? "live hands" : "simulated hands"; }
    /// Whose markers and labels are under the timeline.
    const WorkOwner& owner() const { return clip() != nullptr && !paused_ ? clip()->owner : stream().owner; }
    /// Null unless a recorder is running.
    const Stream* recorded() const {
        return live_stream_.recorder ? &live_stream_ : made_up_->recorder ? &*made_up_ : nullptr;
    }
    Stream* recorded() { return const_cast<Stream*>(std::as_const(*this).recorded()); }

    const Overview& overview() const { return clip() != nullptr ? clip()->overview : stream().overview; }
    const Details& details() const { return clip() != nullptr ? clip()->details : stream().details; }
    TimeSpan extent() const { return clip() != nullptr ? clip()->extent() : stream().extent(); }
    Time position() const { return clip() != nullptr ? clip()->cursor.frame().time : stream().latest.time; }
    Playback playback() const { return clip() != nullptr ? clip()->playback : Playback{.loops = false}; }
    bool is_paused() const { return playback().is_paused; }
    /// Changes when the timeline gets another clock.
    int epoch() const { return epoch_; }
    /// False until a recording has been read up to the position, on which pinch states and held bones depend.
    bool knows_the_past() const { return !owes_recollection_; }

    /// Null until OpenXR has been asked for. It then stays connected whichever source is shown.
    xr::LiveSource* live() const { return live_.get(); }
    const xr::Status& live_status() const { return live_status_; }
    const Frame& latest_live_frame() const { return live_stream_.latest; }
    const Details& live_details() const { return live_stream_.details; }
    /// Empty unless attached.
    const std::optional<attach::Status>& attached() const { return attached_; }
    xr::SessionState session_state() const {
        return attached_ && attached_->conduct ? attached_->conduct->state : live_status_.state;
    }
    bool is_receiving() const { return attached_ ? attached_->is_receiving : live_status_.running; }

private:
    void for_each_overview(const std::function<void(Overview&)>& action);
    void advance_live(Time elapsed);
    void advance_made_up(Time elapsed);
    /// Makes sure that a clip is under the timeline, unless there is no frame yet.
    Clip* hold();
    void recall();
    void steer_replay(bool has_moved);

    SourceHost host_;
    Outlook outlook_;
    SourceKind kind_ = SourceKind::simulator;
    SourceKind before_wiggle_ = SourceKind::simulator;
    bool awaits_live_ = false;
    bool owes_recollection_ = false;
    int epoch_ = 0;

    std::optional<Simulator> simulator_{std::in_place};
    Wiggle wiggle_;
    SourceKind made_up_kind_ = SourceKind::simulator;
    std::optional<Stream> made_up_;

    std::unique_ptr<xr::LiveSource> live_;
    xr::Status live_status_;
    attach::Attachment* attachment_;
    std::optional<attach::Status> attached_;
    Stream live_stream_{{}, outlook_};
    std::optional<Time> facts_taken_at_;

    std::unique_ptr<Clip> file_;
    std::unique_ptr<Clip> paused_;
    std::unique_ptr<Clip> replayed_;
};

} // namespace handscope
