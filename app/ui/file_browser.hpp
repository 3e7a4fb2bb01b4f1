#pragma once

#include "app/platform/system_dialog.hpp"

#include <vector>

namespace handscope::ui {

/// Our own file dialog. It is drawn with ImGui, so it works on the board in the headset as well.
class FileBrowser {
public:
    void open(platform::FileQuestion question);
    /// Returns the user's choice, once. It asks again before it answers a save with a file that exists.
    std::optional<std::filesystem::path> draw();

private:
    struct Entry {
        bool is_file = false;
        std::string sort_key;
        std::filesystem::path path;

        auto operator<=>(const Entry&) const = default;
    };

    void enter(const std::filesystem::path& folder);
    /// Returns whether a file was double-clicked.
    bool draw_entries();
    /// Returns whether the user has accepted what is typed.
    bool draw_name_and_buttons();
    std::optional<std::filesystem::path> accept();

    platform::FileQuestion question_;
    bool should_open_ = false;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string name_;
    std::filesystem::path to_replace_;
};

} // namespace handscope::ui
