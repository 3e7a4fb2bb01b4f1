#pragma once

#include "core/pinch/trace.hpp"
#include "core/recording/details.hpp"

#include <functional>

namespace handscope {

/// A pinch that comes this near to a label counts as touching it.
inline constexpr Time label_slack = std::chrono::milliseconds{150};
/// A pinch may start or end this long before or after its label does.
inline constexpr Time label_tolerance = std::chrono::seconds{1};

/// The moments by which one label is judged, in order but for `stuck_from`. No two windows overlap.
struct LabelWindow {
    Label label;
    /// The label's own pinches start from `earliest` and before `closes`, and last until `opens` at least.
    Time earliest{};
    Time opens{};
    /// The first must start before this.
    Time deadline{};
    Time closes{};
    /// The last must not end before this.
    Time held_until{};
    /// No pinch from before `closes` may last until this. Empty where the next label comes sooner.
    std::optional<Time> stuck_from;
};

/// One hand's labels in order, with overlapping ones joined and those outside the trace left out.
std::vector<LabelWindow> label_windows(std::span<const Label> labels, Side side, const PinchTrace& trace);

enum class MistakeKind : std::uint8_t {
    /// A label with no pinch of its own in time.
    miss,
    /// A pinch that belongs to no label.
    phantom,
    /// A hold that the release threshold interrupted or cut short.
    split,
    /// A pinch that outlasts its label.
    stuck,
    /// A hold that lost tracking or focus. No threshold cures it, so it is no error of theirs.
    loss_split,
};
inline constexpr auto all_mistake_kinds = enumerators<MistakeKind>();
inline constexpr EnumNames<MistakeKind> mistake_names{{"miss", "phantom", "split", "stuck", "loss-split"}};
inline constexpr EnumNames<MistakeKind> mistake_titles{{"Miss", "Phantom", "Split", "Stuck", "Split by loss"}};

struct MistakeCounts : EnumArray<MistakeKind, int> {
    /// All but the splits by loss.
    int errors() const;
    MistakeCounts& operator+=(const MistakeCounts& more);
    MistakeCounts& operator-=(const MistakeCounts& less);
};

struct Mistake {
    MistakeKind kind = MistakeKind::miss;
    Side side = Side::left;
    /// The index of its window; for a phantom, that of the next one.
    std::size_t window = 0;
    /// The label that was missed, the phantom, the gap in the hold, or the time stuck.
    Time start{};
    Time end{};
};

/// How late the detector was for a label that it found. Early is negative.
struct Hit {
    std::size_t window = 0;
    Time press_latency{};
    /// Empty unless the fingers' opening ended it.
    std::optional<Time> release_latency;
};

struct Score {
    /// In order of time.
    std::vector<Mistake> mistakes;
    std::vector<Hit> hits;
    int labels = 0;
    int pinches = 0;
};

/// Judges a trace's pinches on the given hands.
Score score(const PinchTrace& trace, std::span<const Pinch> pinches, std::span<const Label> labels,
            std::span<const Side> sides = both_sides);

/// One sentence on what happened, with the distance or the gate that caused it.
std::string explain(const Mistake& mistake, const PinchTrace& trace);

/// "1 pinch", "2 pinches".
std::string counted(std::ptrdiff_t count, std::string_view one, std::string_view many);
/// "+12 ms", or a dash for none.
std::string format_latency(std::optional<double> seconds);

/// Scores summed up.
class Tally {
public:
    /// Adds what belongs to the windows that `includes` accepts, or everything.
    void add(const Score& score, const std::function<bool(std::size_t window)>& includes = {});

    const MistakeCounts& counts() const { return counts_; }
    int hits() const { return presses_.count; }
    /// Means, in seconds.
    std::optional<double> press_latency() const { return presses_.mean(); }
    std::optional<double> release_latency() const { return releases_.mean(); }

private:
    struct Mean {
        double sum = 0;
        int count = 0;

        void add(Time time) { sum += to_seconds(time), ++count; }
        std::optional<double> mean() const { return count > 0 ? std::optional{sum / count} : std::nullopt; }
    };

    MistakeCounts counts_;
    Mean presses_;
    Mean releases_;
};

} // namespace handscope
