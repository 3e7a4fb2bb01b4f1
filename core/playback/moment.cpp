#include "core/playback/moment.hpp"

#include <map>
#include <ranges>

namespace handscope {

namespace {

/// It bounds a seek in a recording whose joints take turns to be invalid and are never all valid at once.
constexpr std::size_t most_replayed_a_hand = 1000;

/// Moves back to the latest earlier frame that has a part which `known` lacks. False if there is none.
bool find_earlier(Cursor& cursor, Side side, const ValidParts& known, const PerSide<PoseRuns>* runs) {
    const auto is_found = [&] { return valid_parts(cursor.frame().hands[side]).adds_to(known); };
    while (cursor.previous()) {
        if (runs != nullptr && !is_found()) {
            const auto time = (*runs)[side].last_adding_to(known, cursor.frame().time);
            if (!time) {
                return false;
            }
            if (*time < cursor.frame().time) {
                cursor.seek(*time);
            }
        }
        if (is_found()) {
            return true;
        }
    }
    return false;
}

} // namespace

// A frame overwrites what a retargeter remembers of its valid joints, and builds on what it remembers of the others.
// So each frame that matters leads back to the last one before it that had one of its missing parts.
std::vector<Frame> frames_to_replay(const Cursor& cursor, std::span<const Side> sides, const PerSide<PoseRuns>* runs) {
    std::map<Cursor::Place, Frame> frames{{cursor.place(), cursor.frame()}};
    for (const Side side : sides) {
        ValidParts known = valid_parts(cursor.frame().hands[side]);
        if (known.is_whole()) {
            continue;
        }
        Cursor earlier = cursor;
        for (std::size_t count = 0;
             count < most_replayed_a_hand && !known.is_whole() && find_earlier(earlier, side, known, runs); ++count) {
            frames.emplace(earlier.place(), earlier.frame());
            known = valid_parts(earlier.frame().hands[side]);
        }
    }
    return {std::from_range, std::views::values(frames)};
}

Moment moment_at(const Cursor& cursor, Tracks& tracks) {
    const Time now = cursor.frame().time;
    if (!tracks.covers(now)) {
        return {{cursor.frame()}, {}, cursor.frame_before()};
    }
    return {frames_to_replay(cursor, both_sides, &tracks.pose_runs()), tracks.detectors_at(now), cursor.frame_before()};
}

} // namespace handscope
