#include "tests/support/fixtures.hpp"

#include "app/inspection/loaded_model.hpp"
#include "core/base/error.hpp"

#include <nlohmann/json.hpp>

namespace handscope::test {

namespace fs = std::filesystem;

Scratch::Scratch() : folder_{fs::temp_directory_path() / fmt::format("handscope-{:08x}", std::random_device{}())} {
    fs::create_directory(folder_);
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

fs::path Scratch::write(std::string_view name, std::string_view content) const {
    write_file(*this / name, content, Overwrite::yes);
    return *this / name;
}

std::ptrdiff_t Scratch::file_count() const {
    return std::distance(fs::directory_iterator{folder_}, {});
}

void RealData::SetUp() {
    const char* shared = std::getenv("HANDSCOPE_SHARED");
    data_ = fs::path{shared != nullptr ? shared : "../shared"} / "data";
    if (!fs::exists(data_)) {
        ASSERT_EQ(std::getenv("HANDSCOPE_REQUIRE_ALL"), nullptr) << data_ << " is missing";
        GTEST_SKIP() << "the real rigs and recordings are not at " << data_;
    }
}

std::vector<RealData::RealRig> RealData::rigs() const {
    std::vector<RealRig> found;
    for (const auto& folder : fs::directory_iterator{data_ / "rigs"}) {
        const auto truth = nlohmann::json::parse(open_input(folder.path() / "truth.json"));
        if (std::any_of(truth["hands"].begin(), truth["hands"].end(),
                        [](const auto& hand) { return hand.size() > 1; })) {
            found.push_back({folder.path().filename().string(), folder.path() / truth["file"].get<std::string>()});
        }
    }
    std::ranges::sort(found, {}, &RealRig::name);
    return found;
}

std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

Model own_hand(Side side) {
    static const HandModels hands = built_in_hands();
    return hands[side]->model();
}

Model small_hand(Side side) {
    Model model = own_hand(side);
    // Only the bones, without the scene's root and the mesh's node.
    for (NodeIndex node = model.nodes.size(); node-- > 0;) {
        if (!model.nodes[node].is_bone) {
            remove_node(model, node);
        }
    }
    Mesh mesh{.name = "Skin", .is_skinned = true};
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        model.nodes[node].gltf_index.reset();
        for (const glm::vec4& corner : {glm::vec4{0, 0, 0, 1}, {0.005F, 0.015F, 0, 1}, {0, 0.015F, 0.005F, 1}}) {
            if (model.nodes[node].is_weighted) {
                mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
                mesh.vertices.push_back({.position = model.nodes[node].bind * corner, .nodes = {node, 0, 0, 0}});
            }
        }
    }
    model.meshes = {mesh};
    return model;
}

NodeIndex node_named(const Model& model, std::string_view name) {
    const auto found = std::ranges::find(model.nodes, name, &Node::name);
    if (found == model.nodes.end()) {
        fail("no node named {}", name);
    }
    return found - model.nodes.begin();
}

void settle(Model& model) {
    for (Node& node : model.nodes) {
        node.local = node.parent ? affine_inverse(model.nodes[*node.parent].bind) * node.bind : node.bind;
    }
}

namespace {

void renumber(Model& model, const std::function<NodeIndex(NodeIndex)>& new_index) {
    for (Node& node : model.nodes) {
        node.parent = node.parent.transform(new_index);
    }
    for (Mesh& mesh : model.meshes) {
        for (Vertex& vertex : mesh.vertices) {
            for (int slot = 0; slot < 4; ++slot) {
                vertex.nodes[slot] = static_cast<std::uint16_t>(new_index(vertex.nodes[slot]));
            }
        }
    }
}

} // namespace

void insert_node(Model& model, NodeIndex index, Node node) {
    renumber(model, [&](NodeIndex old) { return old + (old >= index ? 1 : 0); });
    model.nodes.insert(model.nodes.begin() + static_cast<std::ptrdiff_t>(index), std::move(node));
}

void remove_node(Model& model, NodeIndex index) {
    const auto parent = model.nodes[index].parent;
    for (Node& node : model.nodes) {
        node.parent = node.parent == index ? parent : node.parent;
    }
    renumber(model, [&](NodeIndex old) { return old == index ? parent.value_or(0) : old - (old > index ? 1 : 0); });
    model.nodes.erase(model.nodes.begin() + static_cast<std::ptrdiff_t>(index));
    settle(model);
}

void transform_model(Model& model, const glm::mat4& matrix) {
    insert_node(model, 0, {.name = "Armature"});
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        model.nodes[node].parent = node > 0 && !model.nodes[node].parent ? 0 : model.nodes[node].parent;
        model.nodes[node].bind = matrix * model.nodes[node].bind;
    }
    for (Mesh& mesh : model.meshes) {
        for (Vertex& vertex : mesh.vertices) {
            vertex.position = matrix * glm::vec4{vertex.position, 1};
        }
    }
    settle(model);
}

Rig auto_rig(Model model) {
    return analyse(std::move(model), {}).rig;
}

glm::quat random_rotation(std::mt19937& random) {
    std::normal_distribution<float> normal;
    return glm::normalize(glm::quat{normal(random), normal(random), normal(random), normal(random)});
}

testing::AssertionResult is_near(const Pose& actual, const Pose& wanted, float millimetres, float degrees) {
    const float away = 1000 * glm::distance(actual.position, wanted.position);
    const float turned = glm::degrees(angle_between(actual.orientation, wanted.orientation));
    return testing::AssertionResult{away <= millimetres && turned <= degrees} << away << " mm and " << turned
                                                                              << " degrees apart";
}

} // namespace handscope::test
