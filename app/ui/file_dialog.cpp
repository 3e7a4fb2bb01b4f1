#include "app/ui/file_dialog.hpp"

namespace handscope::ui {

namespace fs = std::filesystem;
using QuestionKind = platform::FileQuestion::Kind;

void FileDialog::ask_to_open() {
    ask_to_open("Open a model, a recording or a bone map", [](fs::path path) { return intent::Open{std::move(path)}; });
}

void FileDialog::ask_to_open(std::string title, Answer answer) {
    ask({QuestionKind::open, std::move(title), last_folder_}, std::move(answer));
}

void FileDialog::ask_to_allow_assets(const fs::path& model) {
    ask({QuestionKind::folder, "Choose a folder that this model may read from", model.parent_path()},
        [model](fs::path folder) { return intent::AllowAssets{model, std::move(folder)}; });
}

void FileDialog::ask_to_save(std::string title, const fs::path& suggestion, Answer answer) {
    ask({QuestionKind::save, std::move(title), suggestion.parent_path(), suggestion.filename()}, std::move(answer));
}

void FileDialog::ask(platform::FileQuestion question, Answer answer) {
    if (pending_.valid()) {
        return;
    }
    answer_ = std::move(answer);
    if (system_) {
        pending_ = system_(question);
    } else {
        browser_.open(std::move(question));
    }
}

void FileDialog::draw(Intents& intents) {
    const bool is_answered = pending_.valid() && pending_.wait_for(Time{}) == std::future_status::ready;
    if (const auto chosen = is_answered ? pending_.get() : browser_.draw()) {
        last_folder_ = chosen->parent_path();
        intents.push_back(answer_(*chosen));
    }
}

} // namespace handscope::ui
