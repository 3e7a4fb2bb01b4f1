#include "app/state/importer.hpp"

#include "core/logs/layout_file.hpp"

#include <expected>

namespace handscope {

void Importer::handle(const intent::DraftImport& draft) {
    ImportOptions options = draft.options;
    options.takes_any_size = true;
    draft_ = {draft.path, options, draft_ && draft_->path == draft.path ? draft_->preview : nullptr};
    services_.jobs.add(
        "Reading " + name_of(draft.path), [this, path = draft.path, options](const Jobs::Control&) -> Jobs::Completion {
            std::expected<LogPreview, std::string> made;
            try {
                made = preview_log(path, options);
            } catch (const Error& error) {
                made = std::unexpected{error.what()};
            }
            return [this, path, options, made = std::move(made)] {
                if (!draft_ || draft_->path != path || draft_->options != options) {
                    return;
                }
                // The columns stay, so that the choice that failed can be taken back.
                LogPreview preview = made.value_or(
                    LogPreview{draft_->preview ? draft_->preview->columns : std::vector<LogPreview::Column>{}});
                if (!made) {
                    preview.problems.push_back(made.error());
                }
                services_.log.event(
                    "import", fmt::format("{} columns, {} problems", preview.columns.size(), preview.problems.size()));
                draft_->preview = std::make_shared<LogPreview>(std::move(preview));
                draft_->is_outdated = false;
            };
        });
}

void Importer::handle(const intent::SaveLayout& save) {
    if (draft_) {
        refuse_to_overwrite_input(draft_->path, save.output);
        write_file(save.output, layout_to_json(draft_->options), Overwrite::yes);
        services_.notices.tell(fmt::format("Saved {}. Pass it to any command with --layout.", name_of(save.output)));
    }
}

} // namespace handscope
