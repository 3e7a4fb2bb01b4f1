#pragma once

#include "app/inspection/settings.hpp"

#include <expected>
#include <filesystem>

namespace handscope {

struct Layout {
    /// In screen units. Empty until the window has been open once.
    std::optional<glm::uvec2> size;
    /// By name. One that this version does not know stands for the first.
    std::string panel = "joints";
    /// In font heights. The Rig panel has two lists of long names, and a width of its own.
    float panel_width = 35;
    float rig_width = 46;
    float timeline_height = 15;

    bool operator==(const Layout&) const = default;
};

/// What the window remembers from one run to the next.
struct Remembered {
    Layout layout;
    Preferences preferences;
    PerSide<PinchSettings> pinch;
    Side side = Side::right;
    /// The latest first.
    std::vector<std::filesystem::path> recent_files;

    bool operator==(const Remembered&) const = default;
};

/// The defaults if there is no such file. Throws an Error for one that cannot be understood.
Remembered read_settings(const std::filesystem::path& path);
void write_settings(const std::filesystem::path& path, const Remembered& remembered);

/// The settings file of a running window. One that cannot be understood is left as it is.
class SettingsFile {
public:
    explicit SettingsFile(std::filesystem::path path);

    const Remembered& remembered() const { return remembered_; }
    /// Why the defaults are used, if the file is the cause.
    const std::string& problem() const { return problem_; }
    /// Writes them if they have changed.
    std::expected<void, std::string> store(const Remembered& remembered);

private:
    std::filesystem::path path_;
    Remembered remembered_;
    std::string problem_;
};

} // namespace handscope
