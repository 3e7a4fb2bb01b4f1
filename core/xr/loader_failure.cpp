#include "core/xr/loader_failure.hpp"

#include "core/base/error.hpp"

#include <algorithm>
#include <array>
#include <sstream>

namespace handscope::xr {

namespace {

/// What the loader says when no runtime is named, or its manifest is not there.
constexpr std::array<std::string_view, 3> words_for_no_runtime{"active runtime file", "Does it exist?",
                                                               "does not exist"};

/// The first error is the cause. It reads "Error [... | OpenXR-Loader] : Class::Function - reason".
std::string first_reason(std::string_view log) {
    constexpr std::string_view mark = "OpenXR-Loader] : ";
    const std::size_t start = log.find(mark);
    if (start == std::string_view::npos) {
        return {};
    }
    log.remove_prefix(start + mark.size());
    std::istringstream words{std::string{log.substr(0, log.find("\nError ["))}};
    std::string reason;
    for (std::string word; words >> word;) {
        if (!reason.empty() || !(word.contains("::") || word == "-")) {
            reason += (reason.empty() ? "" : " ") + word;
        }
    }
    return reason;
}

} // namespace

Failure explain_loader_failure(const std::string& call, const LoaderLog& read_log) {
    std::string reason;
    try {
        reason = read_log ? first_reason(read_log()) : "";
    } catch (const Error& error) {
        return {Step::runtime, fmt::format("{}, and the loader's reason is unknown: {}", call, error.what())};
    }
    if (reason.empty()) {
        return {Step::runtime, call};
    }
    const bool has_none = std::ranges::any_of(words_for_no_runtime, [&](auto words) { return reason.contains(words); });
    return {Step::runtime, "the OpenXR loader says: " + reason,
            has_none ? ""
                     : "The active runtime is installed, but cannot be loaded. Repair or reinstall it, or make another "
                       "runtime the active one."};
}

} // namespace handscope::xr
