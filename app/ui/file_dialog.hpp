#pragma once

#include "app/ui/file_browser.hpp"
#include "app/workspace/intent.hpp"

namespace handscope::ui {

/// Asks for a file, and answers with an intent.
class FileDialog {
public:
    using Answer = std::function<Intent(std::filesystem::path)>;
    using SystemDialog = std::function<platform::FileAnswer(const platform::FileQuestion&)>;

    /// Without a system's dialog it draws our own.
    explicit FileDialog(SystemDialog system = {}) : system_{std::move(system)} {}

    /// For any file that the workspace can open.
    void ask_to_open();
    void ask_to_open(std::string title, Answer answer);
    /// For a folder that the model may read from besides its own.
    void ask_to_allow_assets(const std::filesystem::path& model);
    /// Asks again before it answers with a file that exists.
    void ask_to_save(std::string title, const std::filesystem::path& suggestion, Answer answer);
    void draw(Intents& intents);

private:
    void ask(platform::FileQuestion question, Answer answer);

    SystemDialog system_;
    platform::FileAnswer pending_;
    FileBrowser browser_;
    Answer answer_;
    std::filesystem::path last_folder_;
};

} // namespace handscope::ui
