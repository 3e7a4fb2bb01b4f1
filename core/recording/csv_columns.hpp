#pragma once

#include "core/recording/csv_table.hpp"

namespace handscope {

// clang-format off
/// In the order that we write them, and then those that we only read.
enum class Column : std::uint8_t {
    time_s, hand, joint, px, py, pz, qx, qy, qz, qw, radius, flags,
    active, focused, origin,
    vx, vy, vz, wx, wy, wz, velocity_flags,
    space, data_source, interaction_pinch, aim_pinch,
    head_px, head_py, head_pz, head_qx, head_qy, head_qz, head_qw, head_flags,
    details,
    tracked, valid, confidence,
};
inline constexpr std::size_t written_columns = std::to_underlying(Column::details) + 1;

inline constexpr auto recording_columns = std::to_array<CsvColumn>({
    {"time_s", true, false, "time t timestamp seconds timems timeus timens"},
    {"hand", true, false, "side handedness"},
    {"joint", true, false, "jointname jointid bone"},
    {"px", true, true, "x posx positionx"}, {"py", true, true, "y posy positiony"}, {"pz", true, true, "z posz positionz"},
    {"qx", true, true, "rotx rotationx orientationx"}, {"qy", true, true, "roty rotationy orientationy"},
    {"qz", true, true, "rotz rotationz orientationz"}, {"qw", true, true, "rotw rotationw orientationw"},
    {"radius", false, true}, {"flags", false, true, "locationflags"},
    {"active", false, true, "isactive"}, {"focused", false, true}, {"origin", false},
    {"vx", false, true}, {"vy", false, true}, {"vz", false, true},
    {"wx", false, true}, {"wy", false, true}, {"wz", false, true}, {"velocity_flags", false, true},
    {"space", false}, {"data_source", false}, {"interaction_pinch", false, true}, {"aim_pinch", false, true},
    {"head_px", false, true}, {"head_py", false, true}, {"head_pz", false, true},
    {"head_qx", false, true}, {"head_qy", false, true}, {"head_qz", false, true}, {"head_qw", false, true},
    {"head_flags", false, true},
    {"recording_details", false},
    {"tracked", false, true, "istracked handtracked ishandtracked istracking hastrackingdata"},
    {"valid", false, true, "isvalid isdatavalid posevalid"},
    {"confidence", false, true, "trackingconfidence handconfidence"},
});
// clang-format on
static_assert(recording_columns.size() == std::to_underlying(Column::confidence) + 1);

} // namespace handscope
