#include "core/xr/api.hpp"

#include <openxr/openxr_reflection.h>

namespace handscope::xr {

namespace {

/// xrResultToString needs an instance, and the first failures come before there is one.
std::string name_of(XrResult result) {
    switch (result) {
#define HANDSCOPE_RESULT_CASE(name, value)                                                                             \
    case name: return #name;
        XR_LIST_ENUM_XrResult(HANDSCOPE_RESULT_CASE)
#undef HANDSCOPE_RESULT_CASE
    }
    return fmt::format("OpenXR result {}", static_cast<int>(result));
}

} // namespace

CallFailed::CallFailed(const char* call, XrResult result)
    : Error{fmt::format("{} returned {}", call, name_of(result))}, result_{result} {}

} // namespace handscope::xr
