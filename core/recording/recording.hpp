#pragma once

#include "core/base/error.hpp"
#include "core/recording/reader.hpp"

#include <functional>

namespace handscope {

/// About a second of frames, in order of time.
using Chunk = std::vector<Frame>;

class DamagedChunk : public Error {
public:
    using Error::Error;
};

/// Frames with random access, in constant memory. Never empty, never changing, and safe to share between threads.
class Recording {
public:
    Recording() = default;
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;
    virtual ~Recording() = default;

    virtual const Details& details() const = 0;
    /// The times of the first frame, which is zero in a file, and of the last.
    virtual Time start() const = 0;
    virtual Time end() const = 0;

    virtual std::size_t chunk_count() const = 0;
    /// The last chunk that starts at or before the time, or else the first.
    virtual std::size_t chunk_at(Time time) const = 0;
    /// Fills `frames` with at least one frame, or throws DamagedChunk.
    virtual void read(std::size_t chunk, Chunk& frames) const = 0;
};

/// Gets the share done, from 0 to 1. It may throw to cancel the work.
using Progress = std::function<void(double)>;

/// A .hands file opens at once. Any other format is first read into a temporary one.
std::shared_ptr<const Recording> open_recording(const std::filesystem::path& path, const ImportOptions& options = {},
                                                const Progress& progress = {});

/// Streams every frame from `first` to `last` that can be read, on the recording's own clock.
std::unique_ptr<FrameReader> read_range(std::shared_ptr<const Recording> recording, Time first = {},
                                        Time last = Time::max());

/// Stands on one frame of a recording, and passes over damaged chunks.
class Cursor {
public:
    /// On the first frame. Throws an Error if no chunk can be read.
    explicit Cursor(std::shared_ptr<const Recording> recording);

    const Recording& recording() const { return *recording_; }
    /// Good until the cursor moves.
    const Frame& frame() const { return frames_[index_]; }
    std::optional<Frame> frame_before() const;

    /// Orders frames as the recording does, even those of equal time.
    using Place = std::pair<std::size_t, std::size_t>;
    Place place() const { return {chunk_, index_}; }

    /// To the last frame at or before the time, or else the first.
    void seek(Time time);
    /// These stay put and return false where there is no such frame.
    bool next(Time no_later_than = Time::max());
    bool previous();

private:
    /// The nearest readable chunk from `chunk` on in that direction, into `spare_`.
    std::optional<std::size_t> fetch(std::size_t chunk, int direction);
    void enter(std::size_t chunk);

    std::shared_ptr<const Recording> recording_;
    std::size_t chunk_ = 0;
    Chunk frames_;
    std::size_t index_ = 0;
    std::optional<std::size_t> spare_chunk_;
    Chunk spare_;
};

} // namespace handscope
