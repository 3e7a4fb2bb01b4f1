#include "core/base/files.hpp"
#include "core/tuning/export.hpp"
#include "core/tuning/labels.hpp"
#include "tests/fuzz/readers.hpp"

namespace handscope::fuzz {

void read_preset_file(const std::filesystem::path& file) {
    const Preset preset = read_preset(file);
    expect_no_refusal([&] {
        const std::string saved = preset_to_json(preset);
        expect(preset_to_json(preset_from_json(saved)) == saved);
        for (const Side side : both_sides) {
            PinchDetector{side, preset.hands[side]}.update(Frame{});
        }
    });
    for (const Language language : {Language::gdscript, Language::csharp, Language::cpp}) {
        export_detector(preset, language);
    }
}

void read_label_file(const std::filesystem::path& file) {
    constexpr Time end = std::chrono::seconds{60};
    const Labels labels = read_labels(file, end);
    for (const Label& label : labels.pinches) {
        expect(label.start <= label.end);
    }
    write_file(file, labels_to_csv(labels), Overwrite::yes);
    expect_no_refusal([&] { expect(read_labels(file, end).pinches.size() == labels.pinches.size()); });
}

} // namespace handscope::fuzz
