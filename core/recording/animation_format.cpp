#include "core/recording/formats.hpp"

namespace handscope {

RecordingFormat make_animation_format() {
    return {.extensions = {".bvh", ".fbx", ".glb", ".gltf", ".vrm", ".vrma", ".dae"},
            // The others are models first.
            .recognises = [](const std::filesystem::path& path) { return extension_of(path) == ".bvh"; },
            .stream =
                [](const std::filesystem::path& path, const ImportOptions& options) {
                    if (options.read_animation == nullptr) {
                        fail("{}: reading a model's animation needs ImportOptions::read_animation", to_utf8(path));
                    }
                    if (options.converts_poses()) {
                        fail("{}: --units and --axes are not for a model, whose bones show both", to_utf8(path));
                    }
                    return options.read_animation(path, options);
                }};
}

} // namespace handscope
