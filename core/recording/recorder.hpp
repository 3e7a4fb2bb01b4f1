#pragma once

#include "core/base/clock.hpp"
#include "core/base/files.hpp"
#include "core/recording/recording.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace handscope {

class ChunkWriter;

/// When the file comes into being.
enum class Appear : std::uint8_t {
    /// With the first frame, growing every second, so that a crash costs only the last two.
    at_once,
    when_whole,
};

/// Writes frames to a .hands or .csv file on a thread of its own. Use it from one thread.
class Recorder {
public:
    /// Throws an Error if the file cannot be made. An old file stays until the new one appears.
    Recorder(const std::filesystem::path& path, Overwrite overwrite, Details details = {},
             Appear appear = Appear::at_once);
    Recorder(std::unique_ptr<ChunkWriter> writer, Details details, Appear appear = Appear::when_whole);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    /// Without finish(), a file that has appeared keeps every frame, and any other is dropped.
    ~Recorder();

    /// Time must not go back. Waits only when the disk is half a minute behind, and does nothing after a failure.
    void add(const Frame& frame);
    void note(const std::string& name, const std::string& text);
    /// Times in it are on the clock of the frames as they are added.
    void set_details(Details details);

    /// Why writing has stopped, and what is kept.
    std::optional<std::string> failure() const;
    /// Waits for the disk. Throws an Error after a failure, or if there was no frame.
    void finish();

    std::size_t frames() const { return frames_; }
    Time duration() const { return last_ - first_; }

private:
    void close_chunk();
    void stop();
    void run();
    /// False once there is nothing more to come.
    bool write_next_batch(std::vector<Chunk>& batch);

    std::unique_ptr<ChunkWriter> writer_;
    /// Whether a chunk is cut short rather than kept waiting.
    bool is_urgent_;
    std::size_t frames_ = 0;

    mutable std::mutex mutex_;
    std::condition_variable changed_;
    Time first_{};
    Time last_{};
    Details details_;
    bool has_new_details_ = true;
    Chunk open_chunk_;
    Clock::time_point opened_;
    std::vector<Chunk> queue_;
    /// Written chunks, kept so that a frame allocates nothing.
    std::vector<Chunk> spares_;
    bool is_stopping_ = false;
    std::optional<std::string> failure_;
    std::jthread thread_;
};

/// Writes all frames, with the reader's details unless others are given, marks where damage was skipped, and finishes.
void copy_frames(FrameReader& reader, Recorder& recorder, const Progress& progress = {},
                 const std::optional<Details>& own_details = {});

} // namespace handscope
