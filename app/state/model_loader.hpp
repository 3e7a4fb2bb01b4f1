#pragma once

#include "app/state/rigging.hpp"
#include "app/state/services.hpp"
#include "core/import/import.hpp"

namespace handscope {

/// Reads models and bone maps on the worker, and reads a model again when its file changes.
class ModelLoader {
public:
    /// Every model may refer to files under `assets`.
    ModelLoader(Services& services, Rigging& rigging, std::vector<std::filesystem::path> assets)
        : services_{services}, rigging_{rigging}, assets_{std::move(assets)} {}

    /// `then` runs once the model is shown.
    void load(const std::filesystem::path& path, const std::function<void()>& then = {});
    void load_map(const std::filesystem::path& path);
    void allow_assets(const std::filesystem::path& model, const std::filesystem::path& folder);
    void advance(Time elapsed);

    void handle(const intent::AllowAssets& allow);

private:
    struct FileWatch {
        Time loaded;
        Time seen;
    };

    /// Reads a model on the worker, and gives it to `prepare` there.
    void read(const std::filesystem::path& path, const std::function<Jobs::Completion(LoadedModel)>& prepare);
    void reload(const std::shared_ptr<const LoadedModel>& previous);
    /// True once for each change, after the file has been still for one call.
    bool has_changed(const std::filesystem::path& path);

    Services& services_;
    Rigging& rigging_;
    std::vector<std::filesystem::path> assets_;
    /// What the user has allowed single models.
    std::map<std::filesystem::path, std::vector<std::filesystem::path>> allowed_assets_;
    std::map<std::filesystem::path, FileWatch> watches_;
    Time since_file_check_{};
};

} // namespace handscope
