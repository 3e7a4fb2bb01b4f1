#pragma once

#include <openxr/openxr.h>

#include <array>
#include <cstddef>
#include <cstdint>

/// How the OpenXR loader talks to a layer, from the loader's specification. Older SDKs do not ship it.
namespace handscope::layer::loader {

inline constexpr std::uint32_t interface_version = 1;

struct Header {
    std::int32_t type;
    std::uint32_t version;
    std::size_t size;
};

struct CreateInfo;
using CreateInstance = XrResult(XRAPI_PTR*)(const XrInstanceCreateInfo*, const CreateInfo*, XrInstance*);

struct Offer {
    Header header;
    std::uint32_t oldest_interface;
    std::uint32_t newest_interface;
    XrVersion oldest_api;
    XrVersion newest_api;
};

struct Answer {
    Header header;
    std::uint32_t interface_version;
    XrVersion api_version;
    PFN_xrGetInstanceProcAddr get_function;
    CreateInstance create_instance;
};

/// Leads from one layer to what lies beneath it.
struct Link {
    Header header;
    std::array<char, XR_MAX_API_LAYER_NAME_SIZE> layer_name;
    PFN_xrGetInstanceProcAddr get_function;
    CreateInstance create_instance;
    Link* next;
};

struct CreateInfo {
    Header header;
    void* loader_instance;
    std::array<char, 512> settings_file;
    Link* link;
};

} // namespace handscope::layer::loader

extern "C" XrResult XRAPI_CALL xrNegotiateLoaderApiLayerInterface(const handscope::layer::loader::Offer* offer,
                                                                  const char* layer_name,
                                                                  handscope::layer::loader::Answer* answer);
