#pragma once

#include "core/recording/details.hpp"

#include <filesystem>
#include <memory>

namespace handscope {

enum class Unit : std::uint8_t { m, cm, mm };
inline constexpr EnumNames<Unit> unit_names{{"m", "cm", "mm"}};

/// Unity's are left-handed: +Z is forward, and points along a bone to the fingertip.
enum class Axes : std::uint8_t { openxr, unity };
inline constexpr EnumNames<Axes> axes_names{{"openxr", "unity"}};

enum class TimeUnit : std::uint8_t { s, ms, us, ns };
inline constexpr EnumNames<TimeUnit> time_unit_names{{"s", "ms", "us", "ns"}};

/// How to read the numbers of a CSV file. The other formats define their own.
struct ImportOptions {
    /// Empty for metres. A file whose hand is then far from human size is refused, unless `takes_any_size`.
    std::optional<Unit> unit;
    Axes axes = Axes::openxr;
    /// Empty for the unit that the file states or shows.
    std::optional<TimeUnit> time_unit;
    /// For a reader whose job is to report a hand of the wrong size.
    bool takes_any_size = false;

    bool converts_poses() const { return unit.value_or(Unit::m) != Unit::m || axes != Axes::openxr; }
    bool operator==(const ImportOptions&) const = default;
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
    /// Complete only after the last frame.
    virtual const Details& details() const = 0;
    /// What was skipped so far. Tell the user.
    virtual std::vector<Damage> damage() const { return {}; }
};

/// A file of any of our formats, timed from its first frame. It has at least one frame.
std::unique_ptr<FrameReader> open_reader(const std::filesystem::path& path, const ImportOptions& options = {});

} // namespace handscope
