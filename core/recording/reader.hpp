#pragma once

#include "core/recording/details.hpp"

#include <filesystem>
#include <memory>

namespace handscope {

enum class Unit : std::uint8_t { m, cm, mm };
inline constexpr EnumNames<Unit, 3> unit_names{{"m", "cm", "mm"}};

/// Unity's are left-handed: +Z is forward, and points along a bone to the fingertip.
enum class Axes : std::uint8_t { openxr, unity };
inline constexpr EnumNames<Axes, 2> axes_names{{"openxr", "unity"}};

enum class TimeUnit : std::uint8_t { s, ms, us, ns };
inline constexpr EnumNames<TimeUnit, 4> time_unit_names{{"s", "ms", "us", "ns"}};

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
    /// False after the last frame, leaving `frame` as it was.
    bool next(Frame& frame) {
        const Frame* found = next();
        if (found != nullptr) {
            frame = *found;
        }
        return found != nullptr;
    }

    /// From 0 to 1.
    virtual double progress() const = 0;
    /// Complete only after the last frame.
    virtual const Details& details() const = 0;
    /// What was skipped so far. Tell the user.
    virtual std::vector<Damage> damage() const { return {}; }
};

/// Whatever is neither .hands nor .json is read as CSV.
bool is_csv_file(const std::filesystem::path& path);

/// Where one set of options serves several files, it describes only those that are CSV.
ImportOptions options_for(const std::filesystem::path& path, const ImportOptions& options);

/// A .hands file, an IWER capture (.json) or CSV, timed from its first frame. It has at least one frame.
std::unique_ptr<FrameReader> open_reader(const std::filesystem::path& path, const ImportOptions& options = {});

} // namespace handscope
