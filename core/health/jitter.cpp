#include "core/health/jitter.hpp"

#include <cstring>

namespace handscope {

namespace {

/// RMS, in metres.
constexpr float notable_jitter = 0.0015F;
/// In metres a second.
constexpr float resting_speed = 0.02F;

} // namespace

void JitterMeter::add(Time time, const Reading& reading, HandStatistics& statistics, FaultLog& log) {
    if (filled_ == 0) {
        start_ = time;
        throughout_ = JointSet::all();
    }
    throughout_ = throughout_ & reading.has_position & reading.tracked & ~reading.derived;
    static_assert(sizeof(reading.positions) == 3 * joint_count * sizeof(float));
    std::memcpy(samples_[filled_].data(), &reading.positions, sizeof(reading.positions));
    if (++filled_ == window) {
        judge(time, reading.scale, statistics, log);
        interrupt();
    }
}

/// A spike or a step, or two, have their energy in at most four frames.
bool JitterMeter::is_shaking_throughout(Joint joint) const {
    const auto at = [&, first = 3 * std::size_t{std::to_underlying(joint)}](std::size_t t) {
        return glm::dvec3{samples_[t][first], samples_[t][first + 1], samples_[t][first + 2]};
    };
    double sum = 0;
    double squares = 0;
    for (std::size_t t = 2; t < window; ++t) {
        const glm::dvec3 bend = at(t) - 2.0 * at(t - 1) + at(t - 2);
        const double energy = glm::dot(bend, bend);
        sum += energy;
        squares += energy * energy;
    }
    return sum * sum > 5.5 * squares;
}

void JitterMeter::judge(Time end, float scale, HandStatistics& statistics, FaultLog& log) const {
    constexpr auto count = static_cast<float>(window);
    // The sum of squares of the sample numbers about their middle.
    constexpr float spread = count * (count * count - 1) / 12;
    Coordinates sum{};
    Coordinates trend{};
    Coordinates squares{};
    for (std::size_t t = 1; t < window; ++t) {
        for (std::size_t i = 0; i < sum.size(); ++i) {
            const float offset = samples_[t][i] - samples_[0][i];
            sum[i] += offset;
            trend[i] += offset * (static_cast<float>(t) - (count - 1) / 2);
            squares[i] += offset * offset;
        }
    }
    // Noise reverses its acceleration every frame, which no real movement does: for white noise of
    // variance v, successive second differences multiply to -4v.
    Coordinates zigzag{};

    Coordinates last_bend{};
    for (std::size_t t = 2; t < window; ++t) {
        for (std::size_t i = 0; i < sum.size(); ++i) {
            const float bend = (samples_[t][i] - samples_[t - 1][i]) - (samples_[t - 1][i] - samples_[t - 2][i]);

            zigzag[i] -= bend * last_bend[i];

            last_bend[i] = bend;
        }
    }
    const auto seconds = static_cast<float>(to_seconds(end - start_));
    Fault fault{.symptom = Symptom::jitter, .since = start_};
    for (const Joint joint : throughout_) {
        const auto of = [first = 3 * std::size_t{std::to_underlying(joint)}](const Coordinates& values) {
            return glm::vec3{values[first], values[first + 1], values[first + 2]};
        };
        const auto total = [&](const Coordinates& values) { return glm::dot(of(values), glm::vec3{1}); };
        const float noise = std::sqrt(std::max(total(zigzag), 0.0F) / (4 * (count - 3)));
        const float step = glm::length(of(trend)) / spread;
        const float residual =
            std::max(total(squares) - glm::dot(of(sum), of(sum)) / count - step * step * spread, 0.0F) / (count - 2);
        const bool is_spread_out = noise > notable_jitter * scale / 2 && is_shaking_throughout(joint);
        if (is_spread_out && noise > notable_jitter * scale && noise > step / 2) {
            fault.joints.add(joint);
            fault.value = std::max(fault.value, 1000 * noise);
        }
        const float explained = is_spread_out ? std::max(notable_jitter * scale, 1.5F * noise) : notable_jitter * scale;
        if (step * (count - 1) < resting_speed * scale * seconds + (is_spread_out ? noise : 0) &&
            residual < explained * explained) {
            statistics.joints[joint].rest_variance_sum += residual;
            ++statistics.joints[joint].rest_count;
        }
    }
    if (!fault.joints.empty()) {
        fault.excess = fault.value / (1000 * notable_jitter);
        log.raise(fault);
    }
}

} // namespace handscope
