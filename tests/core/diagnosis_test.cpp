#include "core/gltf/writer.hpp"
#include "core/import/import.hpp"
#include "core/repair/repair.hpp"
#include "core/rig/diagnosis.hpp"
#include "tests/support/fixtures.hpp"

#include <gmock/gmock.h>

namespace handscope::test {
namespace {

struct Fault {
    const char* code;
    Severity severity;
    /// Whether repair can mend it.
    bool is_mendable;
    void (*spoil)(Model&);
};

NodeIndex knuckle(const Model& model) {
    return node_named(model, "RightIndexProximal");
}

void turn_knuckle(Model& model, const glm::vec3& axis) {
    model.nodes[knuckle(model)].bind *= glm::mat4_cast(glm::angleAxis(glm::radians(90.0F), axis));
    settle(model);
}

constexpr std::array<Fault, 15> faults{{
    {"no-hand", Severity::error, false,
     [](Model& m) {
         while (m.nodes.size() > 5) {
             remove_node(m, m.nodes.size() - 1);
         }
         for (Node& node : m.nodes) {
             node.name += "Bone";
         }
     }},
    {"no-skin", Severity::error, false, [](Model& m) { m.meshes.clear(); }},
    {"unweighted", Severity::warning, false,
     [](Model& m) {
         for (Vertex& vertex : m.meshes[0].vertices) {
             vertex.nodes[0] = vertex.nodes[0] == knuckle(m) ? 0 : vertex.nodes[0];
         }
     }},
    {"wrong-name", Severity::error, true,
     [](Model& m) {
         m.nodes[node_named(m, "RightIndexDistal")].name = "Bone.001";
         remove_node(m, node_named(m, "RightIndexTip"));
     }},
    {"missing-bone", Severity::info, true, [](Model& m) { remove_node(m, node_named(m, "RightRingMetacarpal")); }},
    {"undriven-bone", Severity::error, true,
     [](Model& m) {
         insert_node(m, 0, {.name = "Root", .is_bone = true});
         m.nodes[1].parent = 0;
     }},
    {"bone-axis", Severity::error, true, [](Model& m) { turn_knuckle(m, {1, 0, 0}); }},
    {"bone-roll", Severity::error, true, [](Model& m) { turn_knuckle(m, {0, 1, 0}); }},
    {"scale", Severity::error, true, [](Model& m) { transform_model(m, uniform_scaling(100)); }},
    {"mirrored", Severity::error, true,
     [](Model& m) {
         m = small_hand(Side::left);
         for (Node& node : m.nodes) {
             node.name.replace(0, 4, "Right");
         }
         transform_model(m, to_matrix(Transform{{}, {-1, 1, 1}}));
     }},
    {"import-rename", Severity::error, true,
     [](Model& m) {
         remove_node(m, node_named(m, "RightIndexTip"));
         m.nodes.push_back({.name = "RightIndexDistal"});
     }},
    {"bind-pose", Severity::warning, true,
     [](Model& m) { m.nodes[knuckle(m)].local *= glm::mat4_cast(glm::quat{glm::vec3{1, 0, 0}}); }},
    {"proportions", Severity::warning, false,
     [](Model& m) {
         for (NodeIndex node = knuckle(m) + 1; node <= knuckle(m) + 3; ++node) {
             m.nodes[node].bind[3] += 0.03F * m.nodes[knuckle(m)].bind[1];
         }
         settle(m);
     }},
    {"root-offset", Severity::error, true, [](Model& m) { transform_model(m, to_matrix(Pose{{0, 0.02F, 0}})); }},
    {"wrist-offset", Severity::info, false,
     [](Model& m) {
         transform_model(m, to_matrix(Pose{{0, 0.1F, 0}}));
         remove_node(m, 0);
     }},
}};

std::vector<std::string> summary(const Rig& rig) {
    std::vector<std::string> lines;
    for (const RigFinding& finding : diagnose(rig)) {
        EXPECT_FALSE(finding.message.empty() || finding.remedy.empty());
        lines.push_back(std::string{severity_names[finding.severity]} + " " + std::string{finding.code});
    }
    return lines;
}

TEST(Diagnosis, OurOwnHandsHaveNoFinding) {
    for (const Side side : both_sides) {
        EXPECT_THAT(summary(auto_rig(own_hand(side))), testing::IsEmpty());
    }
}

TEST(Diagnosis, EachFaultGivesItsOwnFindingOnceAndRepairMendsWhatItCan) {
    for (const Fault& fault : faults) {
        SCOPED_TRACE(fault.code);
        Model model = small_hand(Side::right);
        fault.spoil(model);
        const Scratch scratch;
        const auto file = scratch.write("faulty.glb", gltf::write_document(model).to_glb());
        const Rig rig = auto_rig(import_model(file));
        std::vector<std::string> found = summary(rig);
        if (fault.severity != Severity::info) {
            std::erase_if(found, [](const std::string& line) { return line.starts_with("info"); });
        }
        EXPECT_THAT(found, testing::ElementsAre(std::string{severity_names[fault.severity]} + " " + fault.code));
        if (fault.is_mendable) {
            EXPECT_THAT(summary(auto_rig(import_model(scratch.write("fixed.glb", repair(rig, file).glb)))),
                        testing::IsEmpty());
        }
    }
}

TEST_F(RealData, TheGodotHumanoidRigsGetNoWarning) {
    for (const char* file :
         {"godot-humanoid-left/LeftHandHumanoid.gltf", "godot-humanoid-right/RightHandHumanoid.gltf"}) {
        const Rig rig = auto_rig(import_model(data_ / "rigs" / file));
        EXPECT_THAT(summary(rig), testing::Each(testing::StartsWith("info")));
        EXPECT_EQ(rig.model->textures.size(), 1U);
    }
}

} // namespace
} // namespace handscope::test
