#pragma once

#include "app/state/model_loader.hpp"
#include "app/state/recording_loader.hpp"

namespace handscope {

/// Acts on the user's answers about unsaved work, and sees it safe before the window closes.
class Recovery {
public:
    Recovery(Services& services, Rigging& rigging, ModelLoader& models, RecordingLoader& recordings)
        : services_{services}, rigging_{rigging}, models_{models}, recordings_{recordings} {}

    /// Waits for whatever is being saved or kept, and cancels other jobs. Returns what has failed.
    std::vector<std::string> finish_saving();

    void handle(const intent::AnswerOffer& reply);
    void handle(const intent::SaveStranded& save);

private:
    void restore(const KeptWork& work);
    /// Applies a kept map to the chosen model.
    void adopt_map(const KeptWork& work);

    Services& services_;
    Rigging& rigging_;
    ModelLoader& models_;
    RecordingLoader& recordings_;
};

} // namespace handscope
