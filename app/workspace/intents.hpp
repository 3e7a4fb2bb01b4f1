#pragma once

#include "app/keeping/kept_work.hpp"
#include "app/lab/intents.hpp"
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
/// Lets a model refer to files under the folder, and loads it again.
struct AllowAssets {
    std::filesystem::path model;
    std::filesystem::path folder;
};
/// Reads the open CSV recording again.
struct ChooseUnit {
    Unit unit;
};
struct ChooseSource {
    SourceKind kind;
};
/// Pausing live hands holds their last two minutes.
struct SetPlayback {
    Playback playback;
};
/// Back from those two minutes to the hands as they are now.
struct Resume {};
struct Seek {
    Time time;
};
struct Step {
    int frames;
};
/// Seeks and pauses.
struct ShowMoment {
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
/// With no path, under a new name in the recordings folder. With no span, all that is under the timeline.
struct SaveRecording {
    std::filesystem::path path;
    std::optional<TimeSpan> span;
};
/// An empty path ends the comparison.
struct Compare {
    std::filesystem::path path;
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
struct SaveStranded {
    std::size_t index;
    std::filesystem::path path;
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
struct Reconnect {};
struct ShowBoard {
    bool shown;
};

} // namespace handscope::intent

namespace handscope {

using Intent =
    std::variant<intent::Change, intent::ChooseJoint, intent::ChooseBone, intent::Open, intent::ChooseSource,
                 intent::SetPlayback, intent::Resume, intent::ShowMoment, intent::ShowFinding, intent::SetMarkers,
                 intent::SetLabels, intent::Record, intent::SaveRecording, intent::Compare, intent::Seek, intent::Step,
                 intent::Remap, intent::Undo, intent::Redo, intent::UseOwnHands, intent::SaveMap, intent::SaveRepaired,
                 intent::CancelJob, intent::Dismiss, intent::Reconnect, intent::ShowBoard, intent::AllowAssets,
                 intent::ChooseUnit, intent::SaveStranded, intent::AnswerOffer, LabIntent>;
using Intents = std::vector<Intent>;

} // namespace handscope
