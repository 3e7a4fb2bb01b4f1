#pragma once

#include "app/lab/intents.hpp"
#include "app/state/intents.hpp"

#include <variant>

namespace handscope {

using Intent =
    std::variant<intent::SetPreferences, intent::SetTools, intent::ShowModelBones, intent::ChooseJoint,
                 intent::ChooseBone, intent::MarkBones, intent::PickBone, intent::Remap, intent::Undo, intent::Redo,
                 intent::UseOwnHands, intent::Open, intent::AllowAssets, intent::SaveMap, intent::SaveRepaired,
                 intent::Import, intent::DraftImport, intent::CancelImport, intent::SaveLayout, intent::ChooseUnit,
                 intent::Compare, intent::ChooseSource, intent::PreferLive, intent::Reconnect, intent::SetPlayback,
                 intent::Resume, intent::Step, intent::ShowMoment, intent::StartAt, intent::ShowFinding,
                 intent::SetMarkers, intent::SetLabels, intent::Record, intent::SaveRecording, intent::SaveStranded,
                 intent::AnswerOffer, intent::CancelJob, intent::Dismiss, intent::ShowBoard, lab::Wake, lab::ChooseHand,
                 lab::Configure, lab::Tune, lab::UseRecommendation, lab::UndoTune, lab::Cancel, lab::ShowMoment,
                 lab::AddRecording, lab::RemoveRecording, lab::LoadLabels, lab::SaveLabels, lab::ReplaceLabels,
                 lab::StartCalibration, lab::StopCalibration, lab::LoadPreset, lab::SavePreset, lab::ExportCode>;
using Intents = std::vector<Intent>;

} // namespace handscope
