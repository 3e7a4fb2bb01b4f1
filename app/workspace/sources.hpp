#pragma once

#include "core/recording/playback.hpp"
#include "core/sim/simulator.hpp"
#include "core/sim/wiggle.hpp"
#include "core/xr/live_source.hpp"

namespace handscope {

enum class SourceKind : std::uint8_t { live, simulator, recording, wiggle };
inline constexpr EnumNames<SourceKind, 4> source_kind_names{{"live", "simulator", "recording", "wiggle"}};

using LiveFactory = std::function<std::unique_ptr<xr::LiveSource>()>;

/// Which source feeds the window, and where it stands in time.
class Sources {
public:
    /// `restart` is called before frames that do not continue the earlier ones.
    Sources(LiveFactory make_live, FrameSink sink, std::function<void()> restart);

    void choose(SourceKind kind);
    /// Shows the simulator until a session runs, and live hands from then on.
    void prefer_live();
    void open(std::string name, Recording recording);
    void advance(Time elapsed);

    /// These leave live hands alone.
    void set_paused(bool paused) { paused_ = paused; }
    void seek(Time time);
    void step(int frames);
    /// Plays the past again, so that new settings apply to all of it. False if it cannot.
    bool replay();

    SourceKind kind() const { return kind_; }
    SourceKind kind_before_wiggle() const { return before_wiggle_; }
    bool awaits_live() const { return awaits_live_; }
    bool can_pause() const { return kind_ == SourceKind::recording || kind_ == SourceKind::simulator; }
    bool is_paused() const { return paused_ && can_pause(); }
    const Playback* playback() const { return playback_ ? &*playback_ : nullptr; }
    const std::string& recording_name() const { return recording_name_; }
    Wiggle& wiggle() { return wiggle_; }

    /// Null until OpenXR has been asked for. It then stays connected whichever source is shown.
    xr::LiveSource* live() const { return live_.get(); }
    const xr::Status& live_status() const { return live_status_; }
    const Frame& latest_live_frame() const { return latest_live_; }

private:
    Time position() const;

    LiveFactory make_live_;
    FrameSink sink_;
    std::function<void()> restart_;
    SourceKind kind_ = SourceKind::simulator;
    SourceKind before_wiggle_ = SourceKind::simulator;
    bool awaits_live_ = false;
    bool paused_ = false;
    std::optional<Simulator> simulator_{std::in_place};
    Time simulator_clock_{};
    std::optional<Playback> playback_;
    std::string recording_name_;
    Wiggle wiggle_;
    std::unique_ptr<xr::LiveSource> live_;
    xr::Status live_status_;
    Frame latest_live_;
};

} // namespace handscope
