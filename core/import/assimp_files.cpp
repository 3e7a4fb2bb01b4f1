#include "core/import/assimp_files.hpp"

namespace handscope {

namespace {

std::string_view last_name(std::string_view reference) {
    return reference.substr(reference.find_last_of("/\\") + 1);
}

} // namespace

std::optional<std::filesystem::path> AssimpFiles::find(const std::string& name) const {
    if (name == model_) {
        return path_from_utf8(name);
    }
    const auto file = folder_.find(name);
    if (file) {
        std::erase_if(requests_.refused, [&](const std::string& other) { return last_name(other) == last_name(name); });
        return *file;
    }
    // After a miss Assimp guesses at other places, by pieces of the name. Those are no references of the model's.
    if (!requests_.last_miss.contains(last_name(name))) {
        requests_.last_miss = name;
        if (file.error() == ModelFolder::Miss::outside) {
            requests_.refused.insert(name);
        }
    }
    return std::nullopt;
}

Assimp::IOStream* AssimpFiles::Open(const char* name, const char* mode) {
    const auto file = find(name);
    if (!file || *mode != 'r') {
        return nullptr;
    }
    if (name != model_) {
        requests_.opened.insert(*file);
    }
    return disk_.Open(to_utf8(*file).c_str(), mode);
}

} // namespace handscope
