#pragma once

#include "app/state/intents.hpp"

namespace handscope {

/// The user's preferences and tools.
struct Choices {
    Preferences preferences;
    Tools tools;

    void handle(const intent::SetPreferences& change) { preferences = change.preferences; }
    void handle(const intent::SetTools& change) { tools = change.tools; }
    void handle(const intent::ShowModelBones& show) { tools.show_model_bones = show.shown; }
};

} // namespace handscope
