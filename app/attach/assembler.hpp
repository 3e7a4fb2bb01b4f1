#pragma once

#include "app/layer/sample.hpp"
#include "core/hand/source.hpp"

namespace handscope::attach {

/// Makes frames of a program's locate calls, which are for one hand each and may come in any pattern.
///
/// Calls for both hands at one moment make one frame. A hand that is not asked for again stays as the
/// program last got it for a tenth of a second, and is then inactive. Frames' times always increase.
class Assembler {
public:
    /// `is_destroyed` says whether an instance has ended.
    Assembler(Origin origin, FrameSink sink, std::function<bool(std::uint32_t)> is_destroyed)
        : origin_{origin}, sink_{std::move(sink)}, is_destroyed_{std::move(is_destroyed)} {}

    void add(const layer::Sample& sample);
    /// Stops waiting for the other hand.
    void flush();

    std::optional<std::uint32_t> instance() const { return instance_; }
    /// In words. Empty before the first sample.
    std::string space() const;
    /// What Space::other has stood for, once a frame was in it. Its type is 0 if for several spaces.
    const std::optional<layer::SpaceInfo>& other_space() const { return other_space_; }
    std::uint64_t other_samples() const { return other_samples_; }
    std::uint64_t retimed_frames() const { return retimed_frames_; }

private:
    template <class Value>
    struct Answer {
        Time time;
        layer::SpaceInfo space;
        Value value;
    };

    bool follows(const layer::Sample& sample);
    void add_hand(Side side, const layer::Sample& sample);

    Origin origin_;
    FrameSink sink_;
    std::function<bool(std::uint32_t)> is_destroyed_;

    std::optional<std::uint32_t> instance_;
    Time last_heard_{};
    PerSide<std::optional<Answer<Hand>>> hands_;
    std::optional<Answer<Location>> head_;
    /// The hand whose frame waits for the other one.
    std::optional<Side> waiting_;
    bool is_focused_ = false;
    std::optional<layer::SpaceInfo> other_space_;

    std::optional<Time> last_frame_;
    Time clock_shift_{};
    std::uint64_t other_samples_ = 0;
    std::uint64_t retimed_frames_ = 0;
};

} // namespace handscope::attach
