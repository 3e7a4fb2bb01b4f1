#include "app/stage/stage.hpp"
#include "core/sim/simulator.hpp"
#include "render/canvas.hpp"
#include "tests/support/fixtures.hpp"

#include <set>

namespace handscope::test {
namespace {

Stage compose(const Inspection& inspection) {
    Stage stage;
    stage.compose(inspection, {1, 0, 0});
    return stage;
}

TEST(Stage, DrawsSpheresAtTheirTrueRadiiAndNothingThatIsInvalid) {
    Frame frame = still_hands(shapes::open());
    frame.hands[Side::left] = {};
    PerJoint<JointSample>& joints = frame.hands[Side::right].joints;
    joints[Joint::ring_tip].reported_radius = 0.0123F;
    joints[Joint::little_tip] = {{{{9, 9, 9}}, {13}}, 0.5F};
    joints[Joint::middle_tip].reported_radius.reset();
    Inspection inspection{{}, built_in_hands()};
    inspection.add(frame);
    const auto gizmos = compose(inspection).scene.gizmos;
    EXPECT_EQ(std::ranges::count(gizmos, 1, &render::Capsule::hollowness), 24);
    const auto sphere = std::ranges::find(gizmos, 0.0123F, &render::Capsule::radius);
    ASSERT_NE(sphere, gizmos.end());
    EXPECT_EQ(sphere->from, joints[Joint::ring_tip].pose.position);
    EXPECT_TRUE(
        std::ranges::none_of(gizmos, [](const render::Capsule& gizmo) { return gizmo.to.x > 1 || gizmo.from.x > 1; }));
}

TEST(Stage, AHeldBoneDoesNotLookLikeAnEstimatedJoint) {
    const auto colors_with = [](Flags flags) {
        Frame frame = still_hands(shapes::open());
        frame.hands[Side::right].joints[Joint::ring_distal].flags = flags;
        Inspection inspection{{}, built_in_hands()};
        inspection.add(frame);
        std::set<float> greens;
        for (const render::Capsule& gizmo : compose(inspection).scene.gizmos) {
            greens.insert(gizmo.color.g);
        }
        return greens;
    };
    EXPECT_NE(colors_with({}), colors_with(fully_tracked));
    EXPECT_NE(colors_with({}), colors_with(estimated));
}

TEST(Stage, AStaleHandIsShownAsStaleOrHiddenAndNeverPinches) {
    Settings settings;
    Inspection inspection{settings, built_in_hands()};
    inspection.add(still_hands(shapes::pinch(0.01F)));
    ASSERT_TRUE(inspection.pinch(Side::left).held);
    inspection.add({.focused = true});
    EXPECT_FALSE(inspection.pinch(Side::left).held);
    const Stage stale = compose(inspection);
    EXPECT_EQ(stale.scene.meshes.size(), 2U);
    EXPECT_TRUE(stale.labels.at(0).text.contains("stale"));

    settings.preferences.show_when_tracked = true;
    inspection.configure(settings, inspection.models());
    EXPECT_TRUE(compose(inspection).scene.meshes.empty());
    EXPECT_EQ(inspection.retargeter(Side::left, settings.tools.method)->state(), PoseState::stale)
        << "other settings keep the cache";
    inspection.configure(settings, built_in_hands());
    EXPECT_EQ(inspection.retargeter(Side::left, settings.tools.method)->state(), PoseState::rest)
        << "a new model clears it";
}

TEST(Renderer, SkinsAndTexturesAMeshSmoothsItsEdgesAndShowsGizmosThroughIt) {
    const auto red = Bytes{std::byte{255}, std::byte{0}, std::byte{0}, std::byte{255}};
    const auto model = std::make_shared<Model>(Model{
        .nodes = {{}}, .meshes = {{.indices = {0, 1, 2}}}, .materials = {{.texture = 0}}, .textures = {{{1, 1, red}}}});
    for (const glm::vec3& corner : {glm::vec3{-0.4F, -0.5F, 0}, {0.4F, -0.5F, 0}, {0, 0.5F, 0}}) {
        model->meshes[0].vertices.push_back({corner, {0, 0, 1}});
    }
    const std::array skin{to_matrix(Pose{{0.5F, 0, -1}})};
    const render::Scene scene{.meshes = {{model, skin}}, .gizmos = {{{1, 0, -2}, 0.15F, {1, 0, -2}, 0, {0, 1, 0, 1}}}};
    const render::Gpu gpu;
    const Image image = render::ImageCanvas{gpu, {64, 64}}.draw({&scene, {}, {{0, 0}, {64, 64}}});
    const auto channel = [&](std::size_t x, std::size_t y, std::size_t which) {
        return std::to_integer<int>(image.rgba[4 * (y * 64 + x) + which]);
    };
    EXPECT_LT(channel(16, 42, 0), 40) << "nothing is left where the mesh was bound";
    EXPECT_GT(channel(48, 42, 0), channel(48, 42, 1) + 100);
    EXPECT_GT(channel(48, 32, 1), 200);
    int partly_covered = 0;
    for (std::size_t y = 36; y < 46; ++y) {
        for (std::size_t x = 32; x < 44; ++x) {
            partly_covered += channel(x, y, 0) > 40 && channel(x, y, 0) < channel(48, 42, 0) - 30 ? 1 : 0;
        }
    }
    EXPECT_GT(partly_covered, 4);
}

} // namespace
} // namespace handscope::test
