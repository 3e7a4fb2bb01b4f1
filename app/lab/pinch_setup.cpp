#include "app/lab/pinch_setup.hpp"

#include "app/state/file_name.hpp"
#include "core/tuning/preset.hpp"

namespace handscope {

void PinchSetup::set(const PerSide<PinchSettings>& both) {
    both_ = both;
    if (!hand_ && both[Side::left] != both[Side::right]) {
        hand_ = Side::right;
    }
}

void PinchSetup::handle(const lab::Configure& change) {
    validate(change.settings);
    for (const Side side : sides()) {
        if (std::exchange(both_[side], change.settings) != change.settings) {
            preset_name_.clear();
        }
    }
}

void PinchSetup::handle(const lab::ChooseHand& choice) {
    const PinchSettings shown = settings();
    hand_ = choice.hand;
    if (!hand_) {
        handle(lab::Configure{shown});
    }
}

void PinchSetup::use_tuned(const Thresholds& thresholds) {
    const PerSide<PinchSettings> before = both_;
    PinchSettings tuned = settings();
    tuned.thresholds = thresholds;
    handle(lab::Configure{tuned});
    if (both_ != before) {
        tuned_ = {before, both_};
    }
}

void PinchSetup::handle(const lab::UndoTune& /*undo*/) {
    if (can_undo_tune()) {
        set(std::exchange(tuned_, std::nullopt)->before);
    }
}

void PinchSetup::handle(const lab::LoadPreset& load) {
    const Preset preset = read_preset(load.path);
    set(preset.hands);
    preset_name_ = preset.name;
    notices_.tell(fmt::format("Loaded the preset {}.", printable(preset.name)));
}

void PinchSetup::handle(const lab::SavePreset& save) {
    const Preset preset{to_utf8(save.output.stem()), both_};
    write_file(save.output, preset_to_json(preset), Overwrite::yes);
    preset_name_ = preset.name;
    notices_.tell(fmt::format("Saved the preset as {}.", name_of(save.output)));
}

void PinchSetup::handle(const lab::ExportCode& code) {
    const Preset preset{preset_name_.empty() ? "custom" : preset_name_, both_};
    write_file(code.output, export_detector(preset, code.language, code.engine), Overwrite::yes);
    notices_.tell(
        fmt::format("Saved the {} class PinchDetector as {}.", language_titles[code.language], name_of(code.output)));
}

} // namespace handscope
