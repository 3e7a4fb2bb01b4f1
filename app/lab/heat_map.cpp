#include "app/lab/heat_map.hpp"

#include <limits>

namespace handscope {

namespace {

/// Spaced by ratio, because the first few errors above the fewest are the ones that matter.
std::vector<int> shade_limits(const ErrorMap& map) {
    int fewest = std::numeric_limits<int>::max();
    int most = 0;
    for (int release = 1; release < map.grid().size; ++release) {
        for (int enter = 0; enter < release; ++enter) {
            const int errors = map[{enter, release}].errors();
            fewest = std::min(fewest, errors);
            most = std::max(most, errors);
        }
    }
    std::vector<int> limits{fewest};
    while (limits.back() < most) {
        const double share = static_cast<double>(limits.size() - 1) / (HeatMap::most_shades - 2);
        const auto extra = static_cast<int>(std::lround(std::pow(most - fewest, share)));
        limits.push_back(std::max(fewest + extra, limits.back() + 1));
    }
    return limits;
}

} // namespace

HeatMap::HeatMap(const ErrorMap& map) : limits{shade_limits(map)} {
    const auto shade_of = [&](Cell cell) {
        return static_cast<std::size_t>(std::ranges::lower_bound(limits, map[cell].errors()) - limits.begin());
    };
    // By the enter level at which it starts, the patch that may grow into the next row.
    std::vector<std::size_t> growing(static_cast<std::size_t>(map.grid().size), SIZE_MAX);
    for (int release = 1; release < map.grid().size; ++release) {
        for (int first = 0, last = 0; first < release; first = ++last) {
            const std::size_t shade = shade_of({first, release});
            while (last + 1 < release && shade_of({last + 1, release}) == shade) {
                ++last;
            }
            Patch* below = growing[first] < patches.size() ? &patches[growing[first]] : nullptr;
            if (below != nullptr && below->shade == shade && below->last.enter == last &&
                below->last.release == release - 1) {
                below->last.release = release;
            } else {
                growing[first] = patches.size();
                patches.push_back({{first, release}, {last, release}, shade});
            }
        }
    }
}

} // namespace handscope
