#pragma once

#include "core/xr/api.hpp"

namespace handscope::xr {

/// These ask the loader, which fails the first if there is no runtime.
std::vector<std::string> offered_extensions();
std::vector<std::string> installed_layers();

class Instance {
public:
    explicit Instance(std::vector<std::string> extensions);

    XrInstance handle() const { return handle_.get(); }
    bool has(std::string_view extension) const;
    XrInstanceProperties properties() const;
    XrPath path(const std::string& text) const;

    template <class Function>
    Function function(const char* name) const {
        PFN_xrVoidFunction pointer = nullptr;
        check(xrGetInstanceProcAddr(handle(), name, &pointer), name);
        return reinterpret_cast<Function>(pointer);
    }

    /// Empty while no headset is connected.
    std::optional<XrSystemId> find_headset() const;
    std::optional<XrEventDataBuffer> next_event() const;
    /// Needs extension::clock.
    XrTime now() const;

private:
    std::vector<std::string> extensions_;
    Handle<XrInstance> handle_{xrDestroyInstance};
    PFN_xrVoidFunction convert_time_ = nullptr;
};

} // namespace handscope::xr
