#pragma once

#include "app/workspace/settings.hpp"
#include "app/workspace/sources.hpp"

#include <variant>

/// What panels ask for. Those about a model mean the one on Settings::side.
namespace handscope::intent {

struct Change {
    Settings settings;
};
/// These choose the joint's bone too, or the bone's joint.
struct ChooseJoint {
    Side side;
    std::optional<Joint> joint;
};
struct ChooseBone {
    Side side;
    NodeIndex bone;
};
struct Open {
    std::filesystem::path path;
};
struct ChooseSource {
    SourceKind kind;
};
struct Pause {
    bool paused;
};
struct Seek {
    Time time;
};
struct Step {
    int frames;
};
struct Remap {
    BoneMaps bones;
};
struct Undo {};
struct Redo {};
struct UseOwnHands {};
/// The user has already agreed to overwrite these paths.
struct SaveMap {
    std::filesystem::path path;
};
struct SaveRepaired {
    std::filesystem::path path;
    bool extract;
};
struct CancelJob {};
struct Dismiss {
    std::size_t message;
};
struct Reconnect {};
struct ShowBoard {
    bool shown;
};

} // namespace handscope::intent

namespace handscope {

using Intent = std::variant<intent::Change, intent::ChooseJoint, intent::ChooseBone, intent::Open, intent::ChooseSource,
                            intent::Pause, intent::Seek, intent::Step, intent::Remap, intent::Undo, intent::Redo,
                            intent::UseOwnHands, intent::SaveMap, intent::SaveRepaired, intent::CancelJob,
                            intent::Dismiss, intent::Reconnect, intent::ShowBoard>;
using Intents = std::vector<Intent>;

} // namespace handscope
