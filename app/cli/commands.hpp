#pragma once

#include "core/recording/reader.hpp"
#include "core/retarget/retargeter.hpp"

/// Each command returns its exit status, or throws an Error for unusable input.
namespace handscope::cli {

using Path = std::filesystem::path;

enum class SourceChoice : std::uint8_t { automatic, xr, sim };
inline constexpr EnumNames<SourceChoice> source_choice_names{{"auto", "xr", "sim"}};

struct WindowOptions {
    std::vector<Path> files;
    std::vector<Path> assets;
    ImportOptions import;
    SourceChoice source = SourceChoice::automatic;
    bool no_headset_view = false;
    std::optional<std::string> panel;
    std::optional<double> at;
    std::optional<glm::uvec2> size;
    RetargetMethod method = RetargetMethod::adaptive;
    UpdateMode update = UpdateMode::full;
    bool side_by_side = false;
    Path screenshot;
    bool force = false;
    bool verbose = false;
};
int window(const WindowOptions& options);

struct DoctorOptions {
    Path model;
    std::vector<Path> assets;
    double wait = 5;
    bool json = false;
};
int doctor(const DoctorOptions& options);

struct RecordOptions {
    Path out;
    std::optional<double> seconds;
    SourceChoice source = SourceChoice::xr;
    double wait = 5;
    bool force = false;
    bool json = false;
};
int record(const RecordOptions& options);

struct ConvertOptions {
    Path in;
    Path out;
    ImportOptions import;
    bool force = false;
    bool json = false;
};
int convert(const ConvertOptions& options);

struct CheckOptions {
    std::vector<Path> recordings;
    ImportOptions import;
    bool json = false;
};
int check(const CheckOptions& options);

struct ModelOptions {
    Path model;
    Path map;
    std::vector<Path> assets;
    bool json = false;
};
int rig(const ModelOptions& options);

struct FixOptions : ModelOptions {
    Path out;
    std::optional<Side> extract;
    bool force = false;
};
int fix(const FixOptions& options);

struct PoseOptions : ModelOptions {
    Path recording;
    ImportOptions import;
    double at = 0;
    RetargetMethod method = RetargetMethod::adaptive;
    UpdateMode update = UpdateMode::full;
};
int pose(const PoseOptions& options);

} // namespace handscope::cli
