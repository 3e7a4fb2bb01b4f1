#pragma once

#include "core/base/error.hpp"
#include "core/base/files.hpp"

#include <expected>

namespace handscope {

/// A model needs a file that it may not read.
class OutsideModelFolder : public Error {
public:
    using Error::Error;
};

/// The files that a model may refer to: those under its own folder, and under the asset folders that the user has
/// allowed. A model may come from anyone, so no other place is opened or even asked about.
class ModelFolder {
public:
    enum class Miss : std::uint8_t { absent, outside };

    /// For a model that is in no file. It allows nothing.
    ModelFolder() = default;
    /// Throws an Error if an asset folder does not exist.
    ModelFolder(const std::filesystem::path& model, std::span<const std::filesystem::path> assets);

    /// These have no link in them.
    const std::filesystem::path& own() const { return roots_.front().real; }
    std::vector<std::filesystem::path> assets() const;

    /// The regular file that a path in the model leads to, with links followed. Either slash separates.
    std::expected<std::filesystem::path, Miss> find(std::string reference) const;
    /// The same, or an Error that names the reference.
    std::filesystem::path need(const std::string& reference) const;

    /// Why a reference that leads outside is not followed, and what the user can do.
    static std::string refusal(const std::string& reference);

private:
    struct Root {
        /// As the user named it, and with its links resolved.
        std::filesystem::path named;
        std::filesystem::path real;
    };

    void allow(const std::filesystem::path& folder);
    bool holds(const std::filesystem::path& place) const;
    bool leads_to_a_root(const std::filesystem::path& place) const;
    std::expected<std::filesystem::path, Miss> follow(const std::filesystem::path& path) const;

    std::vector<Root> roots_;
};

} // namespace handscope
