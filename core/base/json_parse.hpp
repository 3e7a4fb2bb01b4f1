#pragma once

#include "core/base/error.hpp"

#include <nlohmann/json.hpp>

namespace handscope {

enum class JsonComments : bool { refused, allowed };

/// Throws an Error past the depth, and the library's own exceptions for anything malformed.
template <class Json>
Json parse_json(std::string_view text, int deepest, JsonComments comments = JsonComments::refused) {
    // A pass of its own that keeps nothing, since parsing with a callback is quadratic in what it keeps.
    const auto limit_depth = [deepest](int depth, auto /*event*/, const Json& /*parsed*/) {
        if (depth > deepest) {
            fail("its JSON is nested more than {} deep", deepest);
        }
        return false;
    };
    std::ignore = Json::parse(text, limit_depth, true, comments == JsonComments::allowed);
    return Json::parse(text, nullptr, true, comments == JsonComments::allowed);
}

} // namespace handscope
