#pragma once

#include "core/model/model_folder.hpp"

#include <assimp/DefaultIOSystem.h>

#include <set>

namespace handscope {

/// What Assimp asked for besides the model itself, such as an OBJ file's materials.
struct AssimpRequests {
    std::set<std::filesystem::path> opened;
    /// Those outside the model's folder, unless a file of the same name was then found inside it.
    std::set<std::string> refused;
    std::string last_miss;
};

/// All that Assimp can see of the disk: the model, and what its folder allows.
class AssimpFiles final : public Assimp::IOSystem {
public:
    /// `model` is the name that Assimp is given. The other two must outlive this.
    AssimpFiles(std::string model, const ModelFolder& folder, AssimpRequests& requests)
        : model_{std::move(model)}, folder_{folder}, requests_{requests} {}

    bool Exists(const char* name) const override { return find(name).has_value(); }
    Assimp::IOStream* Open(const char* name, const char* mode) override;
    void Close(Assimp::IOStream* file) override { disk_.Close(file); }
    char getOsSeparator() const override { return disk_.getOsSeparator(); }
    bool ComparePaths(const char* one, const char* other) const override { return std::string_view{one} == other; }

private:
    std::optional<std::filesystem::path> find(const std::string& name) const;

    Assimp::DefaultIOSystem disk_;
    std::string model_;
    const ModelFolder& folder_;
    AssimpRequests& requests_;
};

} // namespace handscope
