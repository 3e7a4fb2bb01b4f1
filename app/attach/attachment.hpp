#pragma once

#include "app/attach/assembler.hpp"
#include "app/attach/program.hpp"
#include "app/attach/replay.hpp"
#include "core/base/clock.hpp"
#include "core/recording/recorder.hpp"

/// The inspector's side of `handscope attach`.
namespace handscope::attach {

struct Request {
    /// The program, then its arguments.
    std::vector<std::string> command;
    Output output = Output::inherited;
    std::optional<ReplayOptions> replay;
    /// Where to record all that the program is given. Empty for nowhere.
    std::filesystem::path record;
    Overwrite overwrite = Overwrite::no;
};

/// Another program, started with our layer, as a source of the hands that it is given. A thread of its
/// own listens, records and replays, however slow the caller is. The program outlives this object.
class Attachment final : public HandSource {
public:
    /// Throws an Error if the program could not load the layer, or the recording cannot be made. Starts nothing.
    explicit Attachment(Request request);
    ~Attachment() override;

    /// Call it once. Throws an Error if the program cannot be started.
    void start();

    /// Frames carry the times that the program asked for. None is made up, not even when it ends:
    /// Status::is_receiving says whether the latest is stale.
    void advance(Time elapsed, const FrameSink& sink) override;
    Status status() const { return published_.get(); }
    /// Null for live hands.
    Replay* replay() { return replay_ ? &*replay_ : nullptr; }

    /// Takes what the program has left, stops listening, and completes the recording if it has a frame.
    /// Throws an Error if it could not be written.
    void finish();

private:
    struct Unread {
        std::deque<Frame> frames;
        std::uint64_t lost = 0;
    };

    /// Returns whether there is more to do at once.
    bool listen(bool is_last_time);
    void take(const Frame& frame);
    void publish();

    Request request_;
    Program program_;
    layer::SharedMemory memory_;
    Environment environment_;
    layer::Channel& channel_;
    std::optional<Replay> replay_;
    Guarded<Unread> unread_;
    std::atomic<std::uint64_t> unshown_frames_ = 0;
    Guarded<Status> published_;

    /// These belong to the listening thread while it runs.
    std::optional<Recorder> recorder_;
    Assembler assembler_;
    Status status_;
    bool has_replay_failed_ = false;
    std::optional<Clock::time_point> last_heard_;
    std::jthread thread_;
};

} // namespace handscope::attach
