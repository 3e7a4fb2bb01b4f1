#pragma once

#include "app/inspection/settings.hpp"
#include "app/keeping/kept_work.hpp"
#include "core/playback/clip.hpp"

namespace handscope {

/// `live` is OpenXR, or the program that we are attached to.
enum class SourceKind : std::uint8_t { live, simulator, recording, wiggle };
inline constexpr EnumNames<SourceKind> source_kind_names{{"live", "simulator", "recording", "wiggle"}};

} // namespace handscope

/// What panels ask for. Those about a model mean the one on the chosen hand. The user has already agreed to replace
/// any `output`, and the workspace refuses one that is an open file.
namespace handscope::intent {

using Path = std::filesystem::path;

struct SetPreferences {
    Preferences preferences;
};
struct SetTools {
    Tools tools;
};
/// A panel about the model, or about the hands, has come to the front.
struct ShowModelBones {
    bool shown;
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
struct MarkBones {
    std::vector<NodeIndex> bones;
};
/// Whether the next bone that is chosen goes to the chosen joint.
struct PickBone {
    bool is_on;
};
struct Remap {
    BoneMaps bones;
};
struct Undo {};
struct Redo {};
struct UseOwnHands {};

/// A model, a recording, a bone map, a layout or a pinch preset.
struct Open {
    Path path;
};
/// Lets a model refer to files under the folder, and loads it again.
struct AllowAssets {
    Path model;
    Path folder;
};
struct SaveMap {
    Path output;
};
struct SaveRepaired {
    Path output;
    bool extract;
};
/// Opens a recording, or a model's animation, with those options. A log that needs a choice goes to the import dialog.
struct Import {
    Path path;
    ImportOptions options;
};
/// Shows a log in the import dialog, as it reads with those options.
struct DraftImport {
    Path path;
    ImportOptions options;
};
struct CancelImport {};
struct SaveLayout {
    Path output;
};
/// Reads the open recording again, in that unit.
struct ChooseUnit {
    Unit unit;
};
/// An empty path ends the comparison.
struct Compare {
    Path path;
};

struct ChooseSource {
    SourceKind kind;
};
/// Shows the simulator until a session runs, and live hands from then on.
struct PreferLive {};
struct Reconnect {};
/// Pausing live hands holds their last two minutes.
struct SetPlayback {
    Playback playback;
};
/// Back from those two minutes to the hands as they are now.
struct Resume {};
struct Step {
    int frames;
};
/// Seeks and pauses.
struct ShowMoment {
    Time time;
};
/// The same for `--at`, which may name a time that the simulator has yet to reach.
struct StartAt {
    Time time;
};
struct ShowFinding {
    TimeSpan span;
    std::optional<Side> side;
    JointSet joints;
};

/// These two are for what is under the timeline.
struct SetMarkers {
    std::vector<Marker> markers;
};
struct SetLabels {
    std::optional<Labels> labels;
};
struct Record {
    bool is_on;
};
/// With no output, under a new name in the recordings folder. With no span, all that is under the timeline.
struct SaveRecording {
    Path output;
    std::optional<TimeSpan> span;
};

struct SaveStranded {
    std::size_t index;
    Path output;
};
struct AnswerOffer {
    enum class Answer : std::uint8_t { restore, later, discard };
    KeptWork work;
    Answer answer;
};

struct CancelJob {};
struct Dismiss {
    std::size_t message;
};
struct ShowBoard {
    bool shown;
};

} // namespace handscope::intent
