#include "app/state/model_loader.hpp"

#include "app/platform/isolated_import.hpp"
#include "core/base/paths.hpp"
#include "core/mapping/map_file.hpp"

namespace handscope {

namespace {

constexpr Time file_check_period = std::chrono::milliseconds{400};

} // namespace

void ModelLoader::read(const std::filesystem::path& path, const std::function<Jobs::Completion(LoadedModel)>& prepare) {
    ModelImport options{assets_};
    options.assets.append_range(allowed_assets_[path]);
    services_.jobs.add(
        "Loading " + name_of(path), [this, path, prepare, options](const Jobs::Control& control) -> Jobs::Completion {
            try {
                return prepare(analyse(import_in_child(path, options, control.stop), path));
            } catch (const OutsideModelFolder& error) {
                return [this, message = Message{error.what(), true, path}] { services_.notices.add(message); };
            }
        });
}

void ModelLoader::load(const std::filesystem::path& path, const std::function<void()>& then) {
    read(path, [this, then](LoadedModel loaded) {
        return [this, then, model = ready_to_draw(std::move(loaded))] {
            rigging_.place(model, rigging_.selection().side);
            watches_[model->path] = {written_at(model->path), written_at(model->path)};
            services_.recent.add(model->path);
            if (then) {
                then();
            } else if (model->mapping.bones == BoneMaps{}) {
                services_.notices.tell(
                    fmt::format("No hand was found in {}. You can map one yourself in the Rig panel.", model->title()));
            }
        };
    });
}

void ModelLoader::reload(const std::shared_ptr<const LoadedModel>& previous) {
    read(previous->path, [this, previous](const LoadedModel& fresh) {
        return [this, previous, fresh, model = ready_to_draw(carry_choices_over(*previous, fresh))] {
            // The user may have changed the map, or opened another model, while the file was being read.
            if (const auto shown = rigging_.shelf().find(previous->path)) {
                rigging_.reload(shown, shown == previous ? model : ready_to_draw(carry_choices_over(*shown, fresh)));
                services_.notices.tell(fmt::format("Reloaded {}.", model->title()));
            }
        };
    });
}

void ModelLoader::load_map(const std::filesystem::path& path) {
    // Queued, so that it meets a model that was opened just before it.
    services_.jobs.add("Loading " + name_of(path), [this, path](const Jobs::Control&) -> Jobs::Completion {
        return [this, path] {
            const auto model = rigging_.chosen_model();
            const BoneMaps bones = handscope::load_map(path, model->model());
            services_.keeper.note_saved(model->owner, map_to_json(model->model(), bones));
            rigging_.handle(intent::Remap{bones});
        };
    });
}

void ModelLoader::allow_assets(const std::filesystem::path& model, const std::filesystem::path& folder) {
    allowed_assets_[model].push_back(folder);
}

void ModelLoader::handle(const intent::AllowAssets& allow) {
    if (std::error_code missing; !std::filesystem::is_directory(allow.folder, missing)) {
        fail("{}: there is no such folder", to_utf8(allow.folder));
    }
    allow_assets(allow.model, allow.folder);
    if (const auto shown = rigging_.shelf().find(allow.model)) {
        reload(shown);
    } else {
        load(allow.model);
    }
}

bool ModelLoader::has_changed(const std::filesystem::path& path) {
    FileWatch& watch = watches_[path];
    const auto now = written_at(path);
    return std::exchange(watch.seen, now) == now && now != Time{} && std::exchange(watch.loaded, now) != now;
}

void ModelLoader::advance(Time elapsed) {
    since_file_check_ += elapsed;
    if (since_file_check_ <= file_check_period || services_.jobs.is_busy()) {
        return;
    }
    since_file_check_ = {};
    const auto& [left, right] = rigging_.shelf().models().values;
    for (const auto& model : {left, right != left ? right : nullptr}) {
        if (model && !model->path.empty() && has_changed(model->path)) {
            reload(model);
        }
    }
}

} // namespace handscope
