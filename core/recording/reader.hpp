#pragma once

#include "core/base/error.hpp"
#include "core/recording/details.hpp"
#include "core/recording/import_options.hpp"

namespace handscope {

/// A log that can be read once the user has made a choice. The message names the option for it.
class UnclearLog : public Error {
public:
    using Error::Error;
};

/// A stretch of a recording that cannot be read, from the frame before it to the frame after it.
struct Damage {
    Time start{};
    Time end{};
    std::string cause;
};

/// Streams a recording's frames in order. Bad input throws an Error that names the file, the place and the cause.
class FrameReader {
public:
    FrameReader() = default;
    FrameReader(const FrameReader&) = delete;
    FrameReader& operator=(const FrameReader&) = delete;
    virtual ~FrameReader() = default;

    /// Null after the last frame. The frame is good until the next call.
    virtual const Frame* next() = 0;

    /// From 0 to 1.
    virtual double progress() const = 0;
    /// Complete only after the last frame, but for `unrecorded`.
    virtual const Details& details() const = 0;
    /// What was skipped so far. Tell the user.
    virtual std::vector<Damage> damage() const { return {}; }
};

/// A file of any of our formats, timed from its first frame. It has at least one frame.
std::unique_ptr<FrameReader> open_reader(const std::filesystem::path& path, const ImportOptions& options = {});

} // namespace handscope
