#pragma once

#include "app/ui/panel_id.hpp"
#include "app/workspace/settings.hpp"

#include <expected>
#include <filesystem>

namespace handscope {

struct Layout {
    /// In screen units. Empty until the window has been open once.
    std::optional<glm::uvec2> size;
    PanelId panel = PanelId::joints;
    /// In font heights. The Rig panel has two lists of long names, and a width of its own.
    float panel_width = 35;
    float rig_width = 46;
    float timeline_height = 15;

    bool operator==(const Layout&) const = default;
};

/// What the window remembers from one run to the next.
struct Preferences {
    Layout layout;
    /// Only what is a matter of taste: pinch settings, layers, axes and the hand.
    Settings settings;
    /// The latest first.
    std::vector<std::filesystem::path> recent_files;

    bool operator==(const Preferences&) const = default;
};

/// The defaults if there is no such file. Throws an Error for one that cannot be understood.
Preferences read_preferences(const std::filesystem::path& path);
void write_preferences(const std::filesystem::path& path, const Preferences& preferences);

/// The settings file of a running window. One that cannot be understood is left as it is.
class PreferencesFile {
public:
    explicit PreferencesFile(std::filesystem::path path);

    const Preferences& preferences() const { return preferences_; }
    /// Why the defaults are used, if the file is the cause.
    const std::string& problem() const { return problem_; }
    /// Writes them if they have changed.
    std::expected<void, std::string> store(const Preferences& preferences);

private:
    std::filesystem::path path_;
    Preferences preferences_;
    std::string problem_;
};

} // namespace handscope
