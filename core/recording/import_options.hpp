#pragma once

#include "core/hand/conventions.hpp"
#include "core/recording/column_role.hpp"

#include <filesystem>
#include <map>
#include <memory>

namespace handscope {

enum class Unit : std::uint8_t { m, cm, mm };
inline constexpr EnumNames<Unit> unit_names{{"m", "cm", "mm"}};

enum class TimeUnit : std::uint8_t { s, ms, us, ns };
inline constexpr EnumNames<TimeUnit> time_unit_names{{"s", "ms", "us", "ns"}};

/// The ways in which toolkits number a hand's joints.
enum class JointOrder : std::uint8_t { openxr, unity, webxr, arkit, ovr, mediapipe, umetrack, mano, tips_last, dhg };
inline constexpr EnumNames<JointOrder> joint_order_names{
    {"openxr", "unity", "webxr", "arkit", "ovr", "mediapipe", "umetrack", "mano", "tips-last", "dhg"}};

inline constexpr double slowest_rate_hz = 0.01;
inline constexpr double fastest_rate_hz = 10'000;

class FrameReader;

/// What a user says about a file. Whatever is left empty is inferred.
struct ImportOptions {
    std::optional<Unit> unit;
    std::optional<Axes> axes;
    std::optional<TimeUnit> time_unit;
    /// For a reader whose job is to report a hand of the wrong size. Other readers refuse one.
    bool takes_any_size = false;
    /// Frames a second, in place of any times in the file.
    std::optional<double> rate;
    /// The side of a hand that the file does not name.
    std::optional<Side> hand;
    std::optional<JointOrder> joint_order;
    /// By the column's name. An empty role leaves the column out.
    std::map<std::string, std::optional<ColumnRole>> columns;

    /// Which of a model's animations to read. Empty for the one in which the fingers move most.
    std::string animation;
    /// Models need Handscope::rig, whose read_animation() goes here.
    std::unique_ptr<FrameReader> (*read_animation)(const std::filesystem::path&, const ImportOptions&) = nullptr;

    bool converts_poses() const {
        return unit.value_or(Unit::m) != Unit::m || axes.value_or(Axes::openxr) != Axes::openxr;
    }
    bool operator==(const ImportOptions&) const = default;
};

} // namespace handscope
