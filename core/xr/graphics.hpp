#pragma once

#include "core/xr/instance.hpp"

#include <functional>
#include <memory>

/// The seam through which the app brings a graphics API, which this library does not know.
namespace handscope::xr {

struct DisplayFrame {
    XrTime time = 0;
    XrSpace space = XR_NULL_HANDLE;
    /// How often the runtime has moved the tracking space.
    int space_changes = 0;
    /// Locates the hands for `time`. Call it once, as late as possible.
    std::function<const Frame&()> locate_hands;
};

/// Draws a session's frames. It is destroyed before the session.
class Presenter {
public:
    virtual ~Presenter() = default;

    /// Null to show nothing.
    virtual const XrCompositionLayerBaseHeader* draw(const DisplayFrame& frame) = 0;
    /// Gets the frames that are not drawn, so that its state does not go stale.
    virtual void observe(const Frame& frame) = 0;
};

/// A device made for one session, which it outlives.
class Graphics {
public:
    virtual ~Graphics() = default;

    /// To chain to XrSessionCreateInfo.
    virtual const void* binding() const = 0;
    virtual std::string gpu_name() const = 0;
    virtual std::unique_ptr<Presenter> make_presenter(XrSession session) = 0;
};

struct GraphicsApi {
    /// The extensions that would serve, best first.
    std::vector<std::string> extensions;
    /// Called on the XR thread.
    std::function<std::unique_ptr<Graphics>(const Instance&, XrSystemId)> create;
};

} // namespace handscope::xr
