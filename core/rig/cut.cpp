#include "core/rig/cut.hpp"

#include <map>

namespace handscope {

namespace {

/// In metres.
constexpr float stump_length = 0.05F;
constexpr float stump_radius = 0.13F;
constexpr float forearm_length = 0.12F;

enum class Part : std::uint8_t { other, forearm, hand };

/// The forearm is whatever hangs from the first bone well above the wrist, twist bones included.
std::vector<Part> parts_by_node(const Rig& rig, const HandFit& fit) {
    const Model& model = *rig.model;
    const auto& other_hand = rig.hands[opposite(fit.side)];
    NodeIndex elbow =
        std::ranges::find_if(fit.owners, [](const auto& owner) { return owner.has_value(); }) - fit.owners.begin();
    while (model.nodes[elbow].parent &&
           glm::distance(bind_position(model, elbow) * fit.scale, fit.frames[Joint::wrist].position) < forearm_length) {
        elbow = *model.nodes[elbow].parent;
    }
    std::vector<Part> parts;
    for (NodeIndex node = 0; node < model.nodes.size(); ++node) {
        const auto parent = model.nodes[node].parent;
        const bool is_forearm =
            (node == elbow || (parent && parts[*parent] == Part::forearm)) && !(other_hand && other_hand->owners[node]);
        parts.push_back(fit.owners[node] ? Part::hand : is_forearm ? Part::forearm : Part::other);
    }
    return parts;
}

void blend_weights(Vertex& vertex, const Vertex& other, float share) {
    std::map<NodeIndex, float> weights;
    for (int slot = 0; slot < 4; ++slot) {
        weights[vertex.nodes[slot]] += (1 - share) * vertex.weights[slot];
        weights[other.nodes[slot]] += share * other.weights[slot];
    }
    vertex.weights = glm::vec4{0};
    for (const auto& [node, weight] : weights) {
        add_influence(vertex, node, weight);
    }
    normalize_weights(vertex);
}

class Cutter {
public:
    Cutter(const Mesh& source, const HandFit& fit, const std::vector<Part>& parts)
        : source_{source}, parts_{parts},
          to_wrist_{to_matrix(inverse(fit.frames[Joint::wrist])) * uniform_scaling(fit.scale)},
          mesh_{.name = source.name,
                .material = source.material,
                .is_skinned = source.is_skinned,
                .gltf_material = source.gltf_material},
          copies_(source.vertices.size()) {}

    Mesh cut() && {
        for (std::size_t first = 0; first < source_.indices.size(); first += 3) {
            const auto corners = std::span{source_.indices}.subspan(first, 3);
            if (std::ranges::all_of(corners, [&](auto corner) { return is_on_arm(corner); })) {
                add_clipped(corners);
            }
        }
        return std::move(mesh_);
    }

private:
    glm::vec3 from_wrist(std::uint32_t vertex) const {
        return to_wrist_ * glm::vec4{source_.vertices[vertex].position, 1};
    }
    float height(std::uint32_t vertex) const { return from_wrist(vertex).y + stump_length; }

    bool is_on_arm(std::uint32_t vertex) const {
        const Vertex& weighted = source_.vertices[vertex];
        const glm::vec3 at = from_wrist(vertex);
        for (int slot = 0; slot < 4 && weighted.weights[slot] > 0.2F; ++slot) {
            const Part part = parts_[weighted.nodes[slot]];
            // A bent wrist takes the forearm off the hand's axis, so the allowance widens up the arm.
            if (part == Part::hand ||
                (part == Part::forearm && std::hypot(at.x, at.z) < stump_radius + 0.7F * std::abs(at.y))) {
                return true;
            }
        }
        return false;
    }

    std::uint32_t copy_of(std::uint32_t vertex) {
        mesh_.vertices.push_back(source_.vertices[vertex]);
        return static_cast<std::uint32_t>(mesh_.vertices.size() - 1);
    }

    std::uint32_t whole_vertex(std::uint32_t kept) {
        return *(copies_[kept] ? copies_[kept] : copies_[kept] = copy_of(kept));
    }

    /// The vertex where the edge crosses the cut.
    std::uint32_t vertex_on(std::uint32_t kept, std::uint32_t beyond) {
        const auto [entry, is_new] = crossings_.try_emplace({kept, beyond});
        if (is_new) {
            entry->second = copy_of(kept);
            Vertex& vertex = mesh_.vertices.back();
            const Vertex& far_end = source_.vertices[beyond];
            const float share = height(kept) / (height(kept) - height(beyond));
            vertex.position = glm::mix(vertex.position, far_end.position, share);
            vertex.uv = glm::mix(vertex.uv, far_end.uv, share);
            if (share > 0) {
                blend_weights(vertex, far_end, share);
            }
        }
        return entry->second;
    }

    void add_clipped(std::span<const std::uint32_t> corners) {
        std::array<std::uint32_t, 4> outline{};
        std::size_t size = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = corners[i];
            const std::uint32_t to = corners[(i + 1) % 3];
            if (height(from) >= 0) {
                outline[size++] = whole_vertex(from);
            }
            if ((height(from) >= 0) != (height(to) >= 0)) {
                outline[size++] = height(from) >= 0 ? vertex_on(from, to) : vertex_on(to, from);
            }
        }
        for (std::size_t i = 2; i < size; ++i) {
            mesh_.indices.insert(mesh_.indices.end(), {outline[0], outline[i - 1], outline[i]});
        }
    }

    const Mesh& source_;
    const std::vector<Part>& parts_;
    glm::mat4 to_wrist_;
    Mesh mesh_;
    std::vector<std::optional<std::uint32_t>> copies_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> crossings_;
};

} // namespace

Model cut_at_forearm(const Rig& rig, Side side) {
    const Model& whole = *rig.model;
    const std::vector<Part> parts = parts_by_node(rig, *rig.hands[side]);
    Model hand{.nodes = whole.nodes, .left_behind = whole.left_behind, .files = whole.files};
    std::map<std::size_t, std::size_t> textures;
    for (const Mesh& source : whole.meshes) {
        Mesh mesh = Cutter{source, *rig.hands[side], parts}.cut();
        if (mesh.indices.empty()) {
            continue;
        }
        Material& material = hand.materials.emplace_back(whole.materials[source.material]);
        if (material.texture) {
            const auto [entry, is_new] = textures.try_emplace(*material.texture, hand.textures.size());
            if (is_new) {
                hand.textures.push_back(whole.textures[*material.texture]);
            }
            material.texture = entry->second;
        }
        mesh.material = hand.materials.size() - 1;
        hand.meshes.push_back(std::move(mesh));
    }
    return hand;
}

} // namespace handscope
