#include "app/inspection/loaded_model.hpp"
#include "core/base/error.hpp"
#include "core/import/import.hpp"
#include "core/retarget/retargeter.hpp"
#include "core/sim/simulator.hpp"
#include "render/canvas.hpp"

namespace handscope {

namespace {

constexpr glm::uvec2 cell{240, 250};

/// Fingers up, from that far round from the palm towards the thumb.
render::Camera camera_for(const Hand& hand, Side side, float degrees_round) {
    const Pose palm = to_humanoid_axes(hand.joints[Joint::palm].pose);
    const glm::quat turn =
        glm::angleAxis(glm::radians(side == Side::right ? degrees_round : -degrees_round), glm::vec3{0, 1, 0});
    return {palm * Pose{{0, 0.015F, 0.01F}, turn} * Pose{{0, 0, 0.5F}}, -0.25F, 0.25F, -0.26F, 0.26F};
}

/// A row for each model: its bind pose from the palm, then open, fist and pinch in each update mode.
void write_gallery(const std::filesystem::path& out, std::span<char*> models) {
    const render::Gpu gpu;
    render::ImageCanvas canvas{gpu, cell};
    Image sheet{7 * cell.x, static_cast<std::uint32_t>(models.size()) * cell.y};
    sheet.rgba.resize(std::size_t{4} * sheet.width * sheet.height);
    const std::array shapes{shapes::open(), shapes::fist(), shapes::pinch(0.015F)};
    for (std::size_t row = 0; row < models.size(); ++row) {
        const auto loaded = ready_to_draw(analyse(import_model(models[row]), models[row]));
        const Side side = loaded->rig.hands[Side::right] ? Side::right : Side::left;
        if (!loaded->rig.hands[side]) {
            fail("{} has no hand", models[row]);
        }
        for (std::size_t column = 0; column < 7; ++column) {
            const Hand hand = still_hands(shapes[column == 0 ? 0 : (column - 1) % 3]).hands[side];
            const auto retargeter =
                make_adaptive_retargeter(loaded->rig, side, column < 4 ? UpdateMode::full : UpdateMode::rotation_only);
            retargeter->update(hand);
            const auto posed = retargeter->skin_matrices();
            const std::vector<glm::mat4> bound(posed.size(),
                                               posed[loaded->mapping.bones[side][Joint::wrist].value_or(0)]);
            const render::Scene scene{.meshes = {{loaded->surfaces[side], column == 0 ? bound : posed}}};
            const Image image = canvas.draw(
                {&scene, camera_for(hand, side, column == 3 || column == 6 ? 70.0F : 20.0F), {{0, 0}, cell}});
            for (std::size_t y = 0; y < cell.y; ++y) {
                std::ranges::copy(std::span{image.rgba}.subspan(4 * y * cell.x, 4 * cell.x),
                                  &sheet.rgba[4 * ((row * cell.y + y) * sheet.width + column * cell.x)]);
            }
        }
    }
    write_file(out, as_text(encode_png(sheet)), Overwrite::yes);
}

} // namespace

} // namespace handscope

int main(int argc, char** argv) try {
    if (argc < 3) {
        std::fputs("usage: gallery OUT.png MODEL...\n", stderr);
        return 2;
    }
    handscope::write_gallery(argv[1], std::span{argv, static_cast<std::size_t>(argc)}.subspan(2));
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
