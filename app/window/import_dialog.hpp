#pragma once

#include "app/window/import_columns.hpp"
#include "app/window/orbit_camera.hpp"
#include "render/canvas.hpp"

namespace handscope::ui {

/// Shows how a log is read, and lets the user change that. It takes the whole window while there is a draft.
class ImportDialog {
public:
    explicit ImportDialog(const Workspace& workspace);

    /// The picture refers to this dialog, so draw it before that changes.
    render::Picture draw(Context& context, const ImportDraft& draft);

private:
    void play(const ImportDraft& draft);
    render::Picture draw_preview();

    Inspection inspection_;
    Stage stage_;
    OrbitCamera orbit_;
    ImportColumns columns_;
    std::shared_ptr<const LogPreview> played_;
    Time position_{};
    std::string typed_rate_;
};

} // namespace handscope::ui
