#pragma once

#include "core/hand/frame.hpp"
#include "core/rig/rig.hpp"

#include <gtest/gtest.h>

#include <random>

namespace handscope::test {

/// A folder that is removed with its contents.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    std::filesystem::path operator/(std::string_view name) const { return folder_ / path_from_utf8(name); }
    std::filesystem::path write(std::string_view name, std::string_view content) const;
    std::ptrdiff_t file_count() const;

private:
    std::filesystem::path folder_;
};

/// For tests that read other projects' rigs and recordings. They skip where those are absent,
/// unless HANDSCOPE_REQUIRE_ALL is set.
class RealData : public testing::Test {
protected:
    void SetUp() override;

    struct RealRig {
        std::string name;
        std::filesystem::path file;
    };
    /// Those that have a hand.
    std::vector<RealRig> rigs() const;

    std::filesystem::path data_;
};

/// The message of the Error that `action` throws.
std::string error_of(const std::function<void()>& action);

Model own_hand(Side side);
/// A hand that follows the engine's conventions, with one triangle a bone. Change it, then settle() it.
Model small_hand(Side side);
NodeIndex node_named(const Model& model, std::string_view name);
/// Makes the saved pose equal to the bind pose.
void settle(Model& model);
/// Puts a node into the list at `index`, keeping every reference right.
void insert_node(Model& model, NodeIndex index, Node node);
/// Its children and vertices go to its parent.
void remove_node(Model& model, NodeIndex index);
/// Moves bones and vertices alike, under a new plain root that carries the matrix.
void transform_model(Model& model, const glm::mat4& matrix);

Rig auto_rig(Model model);
glm::quat random_rotation(std::mt19937& random);

testing::AssertionResult is_near(const Pose& actual, const Pose& wanted, float millimetres = 0.1F,
                                 float degrees = 0.1F);

} // namespace handscope::test
