#pragma once

#include "core/hand/anatomy.hpp"
#include "core/hand/source.hpp"
#include "core/recording/facts.hpp"

#include <vector>

namespace handscope {

struct SimulatorOptions {
    /// Standard deviation of each joint's position, in metres.
    float noise = 0.0003F;
    /// Whether fingers hidden in a fist become estimates, and each hand is lost once a cycle.
    bool faults = true;
    std::uint32_t seed = 1;
};

inline Facts simulator_facts() {
    return {{key_of(Fact::source), "Handscope's simulator"}};
}

/// Both hands in that shape, fully tracked and free of noise.
Frame still_hands(const HandShape& shape);

/// Two hands that open, pinch, point and make a fist, in a cycle of twelve seconds at 90 Hz.
class Simulator final : public HandSource {
public:
    static constexpr std::int64_t rate_hz = 90;
    static constexpr Time cycle = std::chrono::seconds{12};

    explicit Simulator(SimulatorOptions options = {});

    /// The same index always gives the same frame.
    Frame frame(std::int64_t index) const;
    void advance(Time elapsed, const FrameSink& sink) override;

private:
    struct Key {
        double seconds = 0;
        HandShape shape;
    };

    PerJoint<Pose> poses_at(Side side, double seconds) const;
    Hand hand_at(Side side, std::int64_t index) const;

    SimulatorOptions options_;
    std::vector<Key> script_;
    Time clock_{};
    std::int64_t next_index_ = 0;
};

} // namespace handscope
