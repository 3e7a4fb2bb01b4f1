#pragma once

#include "app/workspace/intent.hpp"

namespace handscope::ui {

/// Drawn with ImGui, so it works on the board in the headset as well.
class FileDialog {
public:
    using Answer = std::function<Intent(std::filesystem::path)>;

    /// For any file that the workspace can open.
    void ask_to_open();
    void ask_to_open(std::string title, Answer answer);
    /// For a folder that the model may read from besides its own.
    void ask_to_allow_assets(const std::filesystem::path& model);
    /// Asks again before it answers with a file that exists.
    void ask_to_save(std::string title, const std::filesystem::path& suggestion, Answer answer);
    void draw(Intents& intents);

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
    void accept(Intents& intents);

    std::string title_;
    Answer answer_;
    bool should_open_ = false;
    bool wants_folder_ = false;
    /// The extension that a saved file gets. Empty when opening.
    std::filesystem::path extension_;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string name_;
    std::filesystem::path to_replace_;
};

} // namespace handscope::ui
