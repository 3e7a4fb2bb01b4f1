#pragma once

#include "app/keeping/keeper.hpp"
#include "app/state/file_name.hpp"
#include "app/state/jobs.hpp"
#include "app/state/notices.hpp"
#include "core/base/paths.hpp"

namespace handscope {

/// The files that were opened or saved last, the latest first.
struct RecentFiles {
    std::vector<std::filesystem::path> paths;

    void add(const std::filesystem::path& path) {
        constexpr std::size_t most = 10;
        const auto full = normal_path(path);
        std::erase(paths, full);
        paths.insert(paths.begin(), full);
        paths.resize(std::min(paths.size(), most));
    }
};

/// What every part of the state may use.
struct Services {
    EventLog log;
    Keeper keeper;
    RecentFiles recent;
    std::filesystem::path recordings_folder;
    Notices notices{log};
    Jobs jobs;
};

} // namespace handscope
