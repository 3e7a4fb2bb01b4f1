#pragma once

#include "app/lab/intents.hpp"
#include "app/state/notices.hpp"

namespace handscope {

/// Each hand's pinch settings, which of them the panel edits, and the files that they come from and go to.
class PinchSetup {
public:
    PinchSetup(Notices& notices, const PerSide<PinchSettings>& both) : notices_{notices} { set(both); }

    /// For the chosen hand or hands, as a step that UndoTune takes back.
    void use_tuned(const Thresholds& thresholds);

    void handle(const lab::ChooseHand& choice);
    void handle(const lab::Configure& change);
    void handle(const lab::UndoTune& undo);
    void handle(const lab::LoadPreset& load);
    void handle(const lab::SavePreset& save);
    void handle(const lab::ExportCode& code);

    const PerSide<PinchSettings>& both() const { return both_; }
    /// Empty for both, which then have the same settings.
    std::optional<Side> hand() const { return hand_; }
    std::vector<Side> sides() const { return hand_ ? std::vector{*hand_} : std::vector{Side::left, Side::right}; }
    const PinchSettings& settings() const { return both_[hand_.value_or(Side::right)]; }
    bool can_undo_tune() const { return tuned_ && tuned_->after == both_; }

private:
    struct Change {
        PerSide<PinchSettings> before;
        PerSide<PinchSettings> after;
    };

    void set(const PerSide<PinchSettings>& both);

    Notices& notices_;
    PerSide<PinchSettings> both_;
    std::optional<Side> hand_;
    std::string preset_name_;
    std::optional<Change> tuned_;
};

} // namespace handscope
