#include "assets/generator/hand_mesh.hpp"

#include "assets/generator/hand_surface.hpp"

#include <meshoptimizer.h>

#include <map>

namespace handscope::assets {

namespace {

constexpr float cell_size = 0.0015F;
constexpr glm::vec3 grid_origin{-0.105F, -0.06F, -0.2F};
constexpr glm::ivec3 grid_size{124, 60, 168};
constexpr std::size_t triangle_budget = 11'000;

using Weights = PerJoint<float>;

std::size_t index_of(const glm::ivec3& cell) {
    return (static_cast<std::size_t>(cell.z) * grid_size.y + cell.y) * grid_size.x + cell.x;
}

template <class Visit>
void for_each_cell(Visit visit) {
    for (int z = 0; z < grid_size.z; ++z) {
        for (int y = 0; y < grid_size.y; ++y) {
            for (int x = 0; x < grid_size.x; ++x) {
                visit(glm::ivec3{x, y, z});
            }
        }
    }
}

/// Surface nets: a vertex in each cell that the skin crosses, and a quad around each crossed edge.
Mesh extract_surface(const HandSurface& surface) {
    std::vector<bool> inside(index_of(grid_size - 1) + 1);
    for_each_cell([&](const glm::ivec3& at) {
        inside[index_of(at)] = surface.distance(grid_origin + glm::vec3{at} * cell_size) < 0;
    });
    Mesh mesh{.name = "Hand", .is_skinned = true};
    std::map<std::size_t, std::uint32_t> vertex_in_cell;
    const auto vertex_in = [&](const glm::ivec3& cell) {
        const auto [entry, is_new] =
            vertex_in_cell.try_emplace(index_of(cell), static_cast<std::uint32_t>(mesh.vertices.size()));
        if (is_new) {
            glm::vec3 position = grid_origin + (glm::vec3{cell} + 0.5F) * cell_size;
            for (int step = 0; step < 4; ++step) {
                position -= surface.normal(position) * surface.distance(position);
            }
            mesh.vertices.push_back(
                {.position = position, .normal = surface.normal(position), .weights = glm::vec4{0}});
        }
        return entry->second;
    };
    const std::array<glm::ivec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for_each_cell([&](const glm::ivec3& at) {
        for (std::size_t axis = 0; axis < 3 && glm::all(glm::lessThan(at + 1, grid_size)); ++axis) {
            if (const bool solid = inside[index_of(at)]; solid != inside[index_of(at + axes[axis])]) {
                const glm::ivec3 u = axes[(axis + (solid ? 1 : 2)) % 3];
                const glm::ivec3 v = axes[(axis + (solid ? 2 : 1)) % 3];
                const std::array quad{vertex_in(at - u - v), vertex_in(at - v), vertex_in(at), vertex_in(at - u)};
                mesh.indices.insert(mesh.indices.end(), {quad[0], quad[1], quad[2], quad[0], quad[2], quad[3]});
            }
        }
    });
    return mesh;
}

/// Each vertex starts wholly on the bone under it. Weights then spread along the skin, never through
/// the air to the next finger: a few millimetres at finger joints, and widely over the palm.
std::vector<Weights> diffuse_weights(const Mesh& mesh, const HandSurface& surface) {
    const std::size_t count = mesh.vertices.size();
    std::vector<Weights> weights(count);
    std::vector<float> rates;
    std::vector<std::vector<std::uint32_t>> neighbours(count);
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
        const glm::vec3& position = mesh.vertices[vertex].position;
        weights[vertex][surface.bone_under(position)] = 1;
        rates.push_back(
            glm::mix(1.0F, 0.17F, glm::smoothstep(0.06F, 0.115F, glm::length(position * glm::vec3{1.2F, 1, 1}))));
    }
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        neighbours[mesh.indices[corner]].push_back(mesh.indices[corner - corner % 3 + (corner + 1) % 3]);
    }
    for (int pass = 0; pass < 70; ++pass) {
        const std::vector<Weights> before = weights;
        for (std::size_t vertex = 0; vertex < count; ++vertex) {
            const float share = rates[vertex] / static_cast<float>(neighbours[vertex].size());
            for (const std::uint32_t neighbour : neighbours[vertex]) {
                for (const Joint joint : all_joints) {
                    weights[vertex][joint] += share * (before[neighbour][joint] - before[vertex][joint]);
                }
            }
        }
    }
    return weights;
}

/// Counts a change of weight as error, which keeps edge loops where the hand bends.
void simplify(Mesh& mesh, const std::vector<Weights>& weights) {
    Weights importance;
    importance.values.fill(0.02F);
    const std::size_t count = mesh.vertices.size();
    mesh.indices.resize(meshopt_simplifyWithAttributes(
        mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), &mesh.vertices[0].position.x, count,
        sizeof(Vertex), weights[0].values.data(), sizeof(Weights), importance.values.data(), joint_count, nullptr,
        3 * triangle_budget, 1, meshopt_SimplifyRegularize));
    meshopt_optimizeVertexCache(mesh.indices.data(), mesh.indices.data(), mesh.indices.size(), count);
    mesh.vertices.resize(meshopt_optimizeVertexFetch(mesh.vertices.data(), mesh.indices.data(), mesh.indices.size(),
                                                     mesh.vertices.data(), count, sizeof(Vertex)));
}

} // namespace

Mesh build_hand_mesh(const PerJoint<Pose>& joints) {
    const HandSurface surface{joints};
    Mesh mesh = extract_surface(surface);
    const std::vector<Weights> weights = diffuse_weights(mesh, surface);
    for (std::size_t vertex = 0; vertex < weights.size(); ++vertex) {
        for (const Joint joint : all_joints) {
            add_influence(mesh.vertices[vertex], std::to_underlying(joint), weights[vertex][joint] - 0.01F);
        }
        normalize_weights(mesh.vertices[vertex]);
    }
    simplify(mesh, weights);
    return mesh;
}

} // namespace handscope::assets
