#pragma once

#include "app/inspection/loaded_model.hpp"

namespace handscope {

/// The model on each hand, with the history of the user's changes to their maps.
class ModelShelf {
public:
    const HandModels& models() const { return models_; }

    const HandModels& built_in() const { return built_in_; }
    /// The model from that file, if one is shown.
    std::shared_ptr<const LoadedModel> find(const std::filesystem::path& path) const;

    /// Puts a model on the hands that it has, or on `fallback` if it has none. Returns a side that shows it.
    Side place(const std::shared_ptr<const LoadedModel>& model, Side fallback);
    /// Puts a new version of a file where the old one is, and leaves any other model of the user's where it is.
    void reload(const std::shared_ptr<const LoadedModel>& old, const std::shared_ptr<const LoadedModel>& model);
    /// Takes the place of `old` and can be undone.
    void edit(const std::shared_ptr<const LoadedModel>& old, const std::shared_ptr<const LoadedModel>& model);
    void restore_built_in();

    bool can_undo() const { return !undo_.empty(); }
    bool can_redo() const { return !redo_.empty(); }
    void undo();
    void redo();

private:
    HandModels built_in_ = built_in_hands();
    HandModels models_ = built_in_;
    std::vector<HandModels> undo_;
    std::vector<HandModels> redo_;
};

/// A new version of the model's file with the user's choices kept, by bone name.
LoadedModel carry_choices_over(const LoadedModel& old, LoadedModel fresh);

} // namespace handscope
