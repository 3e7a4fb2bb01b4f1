#include "core/gltf/writer.hpp"
#include "core/import/import.hpp"
#include "core/import/transfer.hpp"
#include "core/mapping/mapper.hpp"
#include "core/repair/repair.hpp"
#include "core/retarget/retargeter.hpp"
#include "core/rig/cut.hpp"
#include "core/rig/diagnosis.hpp"
#include "core/sim/simulator.hpp"
#include "tests/support/fixtures.hpp"

#include <fmt/format.h>
#include <rapidcheck/gtest.h>

namespace handscope::test {
namespace {

using Points = std::vector<glm::vec3>;

/// A hand's vertices in a pose. With no retargeter, in the bind pose.
Points surface_of(const Model& model, const Retargeter* retargeter = nullptr, float scale = 1) {
    Points points;
    for (const Mesh& mesh : model.meshes) {
        for (const Vertex& vertex : mesh.vertices) {
            glm::vec4 point{vertex.position * scale, 1};
            if (retargeter != nullptr) {
                point = glm::vec4{0};
                for (int slot = 0; slot < 4; ++slot) {
                    point += vertex.weights[slot] * retargeter->skin_matrices()[vertex.nodes[slot]] *
                             glm::vec4{vertex.position, 1};
                }
            }
            points.emplace_back(point);
        }
    }
    return points;
}

/// The farthest that a point of `from` lies from all of `to`, in millimetres, up to 5. Meshes can
/// change order in a repair, so points are matched by place.
float farthest(const Points& from, Points to) {
    const auto by_x = [](const glm::vec3& point) { return point.x; };
    std::ranges::sort(to, {}, by_x);
    float worst = 0;
    for (const glm::vec3& point : from) {
        float nearest = 0.005F;
        const auto middle = std::ranges::lower_bound(to, point.x, {}, by_x);
        for (auto other = middle; other != to.end() && other->x - point.x < nearest; ++other) {
            nearest = std::min(nearest, glm::distance(*other, point));
        }
        for (auto other = std::make_reverse_iterator(middle); other != to.rend() && point.x - other->x < nearest;
             ++other) {
            nearest = std::min(nearest, glm::distance(*other, point));
        }
        worst = std::max(worst, nearest);
    }
    return from.empty() ? 5 : 1000 * worst;
}

/// A body keeps its proportions, while a hand that is cut out gets a human size.
float posed_gap(const Rig& source, const Rig& fixed, Side side) {
    const Model cut = source.holds_more_than_a_hand() ? cut_at_forearm(source, side) : *source.model;
    Rig sized_alike = fixed;
    sized_alike.unit = source.scale / source.unit;
    const Model fixed_cut =
        fixed.holds_more_than_a_hand() ? cut_at_forearm(in_own_proportions(sized_alike), side) : *fixed.model;
    const auto wanted =
        make_adaptive_retargeter(fixed.is_body ? in_own_proportions(source) : source, side, UpdateMode::full);
    const auto engine = make_engine_retargeter(fixed, side, UpdateMode::full);
    float gap = 0;
    for (const HandShape& shape : {shapes::open(), shapes::fist(), shapes::pinch(0.015F)}) {
        wanted->update(still_hands(shape).hands[side]);
        engine->update(still_hands(shape).hands[side]);
        gap = std::max(gap, farthest(surface_of(cut, wanted.get()), surface_of(fixed_cut, engine.get())));
    }
    return gap;
}

std::string errors_in(const Rig& rig) {
    std::string errors;
    for (const RigFinding& finding : diagnose(rig)) {
        errors += finding.severity == Severity::error ? finding.message + "\n" : "";
    }
    return errors;
}

TEST_F(RealData, EveryRigIsRepairedSoThatTheEngineDrivesItAsAdaptiveDrivesTheSource) {
    float worst_shape = 0;
    float worst_pose = 0;
    for (const RealRig& real : rigs()) {
        SCOPED_TRACE(real.name);
        const Rig source = auto_rig(import_model(real.file));
        if (std::ranges::none_of(source.model->meshes, &Mesh::is_skinned)) {
            continue;
        }
        const Scratch scratch;
        const Repair first = repair(source, real.file);
        const auto file = scratch.write("fixed.glb", first.glb);
        const Rig fixed = auto_rig(import_model(file));
        EXPECT_EQ(errors_in(fixed), "");
        const float shape = farthest(surface_of(*source.model, nullptr, first.scale), surface_of(*fixed.model));
        EXPECT_LT(shape, 0.1F);
        worst_shape = std::max(worst_shape, shape);

        const Repair second = repair(fixed, file);
        EXPECT_EQ(second.changes, std::vector<std::string>{});
        EXPECT_TRUE(second.glb == first.glb);

        for (const Side side : both_sides) {
            ASSERT_EQ(source.hands[side].has_value(), fixed.hands[side].has_value());
            if (source.hands[side]) {
                const Rig extracted =
                    auto_rig(import_model(scratch.write("hand.glb", repair(source, real.file, side).glb)));
                EXPECT_EQ(errors_in(extracted), "");
                ASSERT_TRUE(extracted.hands[side] && !extracted.holds_more_than_a_hand());
                const float gap = posed_gap(source, fixed, side);
                EXPECT_LT(gap, 1);
                EXPECT_LT(source.holds_more_than_a_hand() ? posed_gap(source, extracted, side) : 0, 1);
                worst_pose = std::max(worst_pose, gap);
            }
        }
    }
    fmt::print("bind shape within {:.4f} mm, posed vertices within {:.4f} mm\n", worst_shape, worst_pose);
}

TEST_F(RealData, CompressedModelsHaveThePlainOnesShape) {
    const Points plain = surface_of(import_model(data_ / "rigs/xrtools-left/hand_l.gltf"));
    for (const char* file : {"xrtools-left-draco/hand_l.glb", "xrtools-left-meshopt/hand_l.glb"}) {
        EXPECT_LT(farthest(surface_of(import_model(data_ / "rigs" / file)), plain), 0.1F);
    }
}

RC_GTEST_PROP(Repair, AnyMapThatAUserMakesGivesFinitePosesAndUnlessItIsTangledAFileThatLoads, (std::uint32_t seed)) {
    std::mt19937 random{seed};
    const Scratch scratch;
    const auto file = scratch.write("hand.glb", gltf::write_document(small_hand(Side::right)).to_glb());
    const auto model = std::make_shared<const Model>(import_model(file));
    BoneMaps bones = random() % 2 == 0 ? map_hands(*model).bones : BoneMaps{};
    for (auto changes = 1 + random() % 12; changes > 0; --changes) {
        bones = assign_bone(bones, both_sides[random() % 2], all_joints[random() % joint_count],
                            1 + random() % (model->nodes.size() - 1));
    }
    const Rig rig = make_rig(model, bones);
    diagnose(rig);
    for (const Side side : both_sides) {
        for (const RetargetMethod method : {RetargetMethod::adaptive, RetargetMethod::engine}) {
            if (rig.hands[side]) {
                const auto retargeter = make_retargeter(rig, side, method, UpdateMode::full);
                retargeter->update(still_hands(shapes::fist()).hands[side]);
                RC_ASSERT(std::ranges::all_of(surface_of(*model, retargeter.get()), is_finite));
            }
        }
    }
    if (find_tangled_map(rig)) {
        RC_ASSERT(error_of([&] { repair(rig, file); }).contains("would mangle the hand"));
        // What is left of the map once its tangles are undone must still repair.
        while (const auto tangled = find_tangled_map(make_rig(model, bones))) {
            const auto is_tangled = [&](const std::optional<NodeIndex>& bone) {
                return bone == tangled->bones.front();
            };
            for (BoneMap& hand : bones) {
                std::ranges::replace_if(hand, is_tangled, std::nullopt);
            }
        }
    }
    const Repair repaired = repair(make_rig(model, bones), file);
    RC_ASSERT(farthest(surface_of(*model, nullptr, repaired.scale),
                       surface_of(import_model(scratch.write("fixed.glb", repaired.glb)))) < 0.1F);
}

TEST(Import, GivesAMeshWithNoNormalsThoseOfItsSurface) {
    const Model source = own_hand(Side::right);
    gltf::Document document = gltf::write_document(source);
    document.json["meshes"][0]["primitives"][0]["attributes"].erase("NORMAL");
    const std::string glb = document.to_glb();
    const Mesh mesh = import_glb(std::as_bytes(std::span{glb})).meshes.at(0);
    ASSERT_EQ(mesh.vertices.size(), source.meshes[0].vertices.size());
    float sum = 0;
    for (std::size_t index = 0; index < mesh.vertices.size(); ++index) {
        sum += angle_between(mesh.vertices[index].normal, source.meshes[0].vertices[index].normal);
    }
    EXPECT_LT(glm::degrees(sum) / static_cast<float>(mesh.vertices.size()), 5);
}

TEST(Transfer, CarriesAWholeModelAndRefusesAPartOfOne) {
    Model model = own_hand(Side::left);
    model.textures = {{{1, 1, Bytes(4, std::byte{7})}}};
    model.humanoid_bones = {{"leftHand", 2}};
    const std::string packed = pack_model(model);
    const Model copy = unpack_model(packed);
    EXPECT_EQ(surface_of(copy), surface_of(model));
    EXPECT_EQ(copy.nodes.back().name, model.nodes.back().name);
    EXPECT_EQ(copy.textures.at(0).rgba, model.textures[0].rgba);
    EXPECT_EQ(copy.humanoid_bones.at(0).role, "leftHand");
    EXPECT_NE(error_of([&] { unpack_model(std::string_view{packed}.substr(0, packed.size() / 2)); }), "no error");
}

} // namespace
} // namespace handscope::test
