#pragma once

#include "app/state/services.hpp"
#include "core/logs/preview.hpp"

namespace handscope {

/// A log in the import dialog.
struct ImportDraft {
    std::filesystem::path path;
    ImportOptions options;
    /// Null until the first is made. While `is_outdated`, it is of earlier options.
    std::shared_ptr<const LogPreview> preview;
    bool is_outdated = true;
};

/// Keeps the import dialog's draft, and makes its previews on the worker. The draft stays until its log has opened.
class Importer {
public:
    explicit Importer(Services& services) : services_{services} {}

    void handle(const intent::DraftImport& draft);
    void handle(const intent::CancelImport& /*cancel*/) { draft_.reset(); }
    void handle(const intent::SaveLayout& save);

    const std::optional<ImportDraft>& draft() const { return draft_; }

private:
    Services& services_;
    std::optional<ImportDraft> draft_;
};

} // namespace handscope
