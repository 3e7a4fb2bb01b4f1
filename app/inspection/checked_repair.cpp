#include "app/inspection/checked_repair.hpp"

#include "core/import/import.hpp"

namespace handscope {

std::string_view CheckedRepair::verdict() const {
    if (!is_engine_ready(result.findings)) {
        return "It still has errors that repair cannot mend.";
    }
    return repair.changes.empty() ? "Nothing needed changing." : "XRHandModifier3D can drive it as it stands.";
}

void check_repair_name(const std::filesystem::path& output) {
    if (const std::string extension = extension_of(output); extension != ".glb") {
        fail("{}: a repaired model is binary glTF{}, so the name must end in .glb", to_utf8(output),
             extension == ".vrm" ? " and no VRM, whose rest pose the engine's axes break" : "");
    }
}

CheckedRepair repair_and_check(const LoadedModel& source, std::optional<Side> extract,
                               const std::filesystem::path& output) {
    refuse_to_overwrite(source, output);
    Repair repaired = repair(source.rig, source.path, extract);
    Model model =
        import_glb(std::as_bytes(std::span{repaired.glb}), to_utf8(source.path) + ", once repaired", Pixels::skipped);
    return {std::move(repaired), analyse(std::move(model), output)};
}

} // namespace handscope
