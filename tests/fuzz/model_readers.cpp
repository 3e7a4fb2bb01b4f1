#include "core/base/error.hpp"
#include "core/import/import.hpp"
#include "core/import/transfer.hpp"
#include "core/mapping/map_file.hpp"
#include "core/mapping/mapper.hpp"
#include "core/repair/repair.hpp"
#include "core/retarget/retargeter.hpp"
#include "core/rig/diagnosis.hpp"
#include "core/sim/simulator.hpp"
#include "tests/fuzz/readers.hpp"

namespace handscope::fuzz {

namespace {

void pose(const Rig& rig) {
    static const Frame frame = still_hands(shapes::fist());
    for (const Side side : both_sides) {
        for (const RetargetMethod method : {RetargetMethod::adaptive, RetargetMethod::engine}) {
            if (rig.hands[side]) {
                const auto retargeter = make_retargeter(rig, side, method, UpdateMode::full);
                retargeter->update(frame.hands[side]);
                for (NodeIndex node = 0; node < rig.model->nodes.size(); ++node) {
                    retargeter->local(node);
                }
            }
        }
    }
}

/// The file's size picks between repairing the whole and cutting a hand out.
void use(const Rig& rig, const std::filesystem::path& source, std::uintmax_t choice) {
    diagnose(rig);
    pose(rig);
    const Side side = rig.hands[Side::right] ? Side::right : Side::left;
    const Repair repaired = repair(rig, source, choice / 4 % 3 == 0 ? std::optional{side} : std::nullopt);
    import_glb(std::as_bytes(std::span{repaired.glb}));
}

} // namespace

void read_gltf(const std::filesystem::path& file) {
    const auto model = std::make_shared<const Model>(unpack_model(pack_model(import_model(file))));
    use(make_rig(model, map_hands(*model).bones), file, std::filesystem::file_size(file));
}

void read_map(const std::filesystem::path& file) {
    static const std::filesystem::path source = std::filesystem::absolute("model.glb");
    static const auto model = [] {
        expect(std::filesystem::exists(source));
        return std::make_shared<const Model>(import_model(source));
    }();
    const BoneMaps bones = load_map(file, *model);
    const std::uintmax_t size = std::filesystem::file_size(file);
    write_file(file, map_to_json(*model, bones), Overwrite::yes);
    expect_no_refusal([&] { expect(load_map(file, *model) == bones); });
    use(make_rig(model, bones), source, size);
}

} // namespace handscope::fuzz
