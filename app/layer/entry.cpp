#include "app/layer/loader_interface.hpp"
#include "app/layer/state.hpp"

#include <cstdlib>
#include <memory>

namespace handscope::layer {

namespace {

/// So that no frame call meets a page that is not mapped yet.
template <class Object>
void touch_pages(const Object& object) {
    const auto* bytes = reinterpret_cast<const volatile char*>(&object);
    for (std::size_t at = 0; at < sizeof object; at += 4096) {
        [[maybe_unused]] const char byte = bytes[at];
    }
}

/// Returns the instance's number.
std::uint32_t connect(Instance& instance) {
    instance.is_replaying = std::getenv(replay_variable) != nullptr;
    if (const char* address = std::getenv(instance.is_replaying ? replay_variable : watch_variable)) {
        instance.memory =
            SharedMemory::open(SharedMemory::Address{std::strtoull(address, nullptr, 10)}, sizeof(Channel));
    }
    auto* channel = instance.memory ? static_cast<Channel*>(instance.memory->data()) : nullptr;
    if (channel == nullptr || channel->format != Channel::expected_format) {
        instance.memory.reset();
        return 0;
    }
    touch_pages(channel->samples);
    if (instance.is_replaying) {
        touch_pages(channel->tape);
    }
    const std::uint32_t number = ++channel->instances;
    instance.channel = channel;
    instance.facts = std::construct_at(&channel->facts_of(number));
    return number;
}

XrResult create_beneath(const Instance& instance, XrInstanceCreateInfo info, const loader::CreateInfo& chain,
                        XrInstance* handle) {
    loader::CreateInfo rest = chain;
    rest.link = chain.link->next;
    const auto create = [&] { return chain.link->create_instance(&info, &rest, handle); };
    if (!instance.is_replaying) {
        return create();
    }
    std::vector<const char*> names{info.enabledExtensionNames, info.enabledExtensionNames + info.enabledExtensionCount};
    const auto withhold = [&](std::string_view extension) {
        const bool was_there = std::erase(names, extension) > 0;
        info.enabledExtensionNames = names.data();
        info.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
        return was_there;
    };
    withhold(xr::extension::data_source);
    // Hand tracking stays on where it exists, because other extensions build on it. Only trying tells:
    // a layer beneath may be what offers it.
    const XrResult result = create();
    return result == XR_ERROR_EXTENSION_NOT_PRESENT && withhold(xr::extension::hand_tracking) ? create() : result;
}

void load_next(Instance& instance) {
    Next& next = instance.next;
#define HANDSCOPE_LOAD(name)                                                                                           \
    if (XR_FAILED(next.get_function(instance.handle, #name, reinterpret_cast<PFN_xrVoidFunction*>(&next.name)))) {     \
        next.name = nullptr;                                                                                           \
    }
    HANDSCOPE_NEXT_FUNCTIONS(HANDSCOPE_LOAD)
#undef HANDSCOPE_LOAD
}

Known offers_hands(const Instance& instance) {
    const auto list = instance.next.xrEnumerateInstanceExtensionProperties;
    std::uint32_t count = 0;
    if (instance.is_replaying || instance.facts->enabled_hands != 0) {
        return Known::yes;
    }
    if (list == nullptr || XR_FAILED(list(nullptr, 0, &count, nullptr))) {
        return Known::unknown;
    }
    std::vector<XrExtensionProperties> offers(count, {XR_TYPE_EXTENSION_PROPERTIES});
    if (XR_FAILED(list(nullptr, count, &count, offers.data()))) {
        return Known::unknown;
    }
    const auto name_of = [](const XrExtensionProperties& offer) { return std::string_view{offer.extensionName}; };
    return std::ranges::contains(offers, xr::extension::hand_tracking, name_of) ? Known::yes : Known::no;
}

void note_runtime(const Instance& instance) {
    XrInstanceProperties properties{XR_TYPE_INSTANCE_PROPERTIES};
    if (XR_SUCCEEDED(instance.next.xrGetInstanceProperties(instance.handle, &properties))) {
        copy_name(properties.runtimeName, instance.facts->runtime);
        instance.facts->runtime_version = properties.runtimeVersion;
    }
    instance.facts->offers_hands = offers_hands(instance);
}

XrResult XRAPI_CALL create_instance(const XrInstanceCreateInfo* info, const loader::CreateInfo* chain,
                                    XrInstance* handle) {
    XrResult result = XR_SUCCESS;
    state().instances.add([&](Instance& instance) {
        const std::uint32_t number = connect(instance);
        Facts& facts = *instance.facts;
        copy_name(info->applicationInfo.applicationName, facts.application);
        copy_name(info->applicationInfo.engineName, facts.engine);
        const std::span names{info->enabledExtensionNames, info->enabledExtensionCount};
        facts.enabled_hands = std::ranges::contains(names, std::string_view{xr::extension::hand_tracking}) ? 1 : 0;
        result = instance.count(Call::create_instance, create_beneath(instance, *info, *chain, handle));
        if (XR_SUCCEEDED(result)) {
            instance.handle = *handle;
            instance.next.get_function = chain->link->get_function;
            load_next(instance);
            note_runtime(instance);
        }
        facts.is_destroyed = XR_FAILED(result) ? 1 : 0;
        facts.number = number;
        return instance.handle;
    });
    return result;
}

XrResult XRAPI_CALL destroy_instance(XrInstance handle) {
    State& all = state();
    const Instance* instance = all.instances.find(handle);
    if (instance == nullptr) {
        return XR_ERROR_HANDLE_INVALID;
    }
    const auto destroy = instance->next.xrDestroyInstance;
    instance->facts->is_destroyed = 1;
    all.sessions.remove_children(instance, [&](const Session& session) {
        all.trackers.remove_children(&session);
        all.spaces.remove_children(&session);
    });
    // First, because the runtime may give the same handle to another thread at once.
    all.instances.remove(handle);
    return destroy(handle);
}

XrResult XRAPI_CALL get_function(XrInstance handle, const char* name, PFN_xrVoidFunction* function) {
    const Instance* instance = state().instances.find(handle);
    if (instance == nullptr || name == nullptr || function == nullptr) {
        const Instance* other = state().instances.any();
        return other != nullptr ? other->next.get_function(handle, name, function) : XR_ERROR_HANDLE_INVALID;
    }
    PFN_xrVoidFunction ours = hand_hook(name);
    if (ours != nullptr) {
        instance->facts->asked_for_hand_functions = 1;
        if (instance->replays_hands()) {
            *function = ours;
            return XR_SUCCESS;
        }
    }
    const XrResult result = instance->next.get_function(handle, name, function);
    for (const PFN_xrVoidFunction hook : {ours, session_hook(name), instance->is_replaying ? mesh_hook(name) : nullptr,
                                          find_hook(name, {HANDSCOPE_HOOK(xrGetInstanceProcAddr, get_function),
                                                           HANDSCOPE_HOOK(xrDestroyInstance, destroy_instance)})}) {
        if (hook != nullptr && XR_SUCCEEDED(result) && *function != nullptr) {
            *function = hook;
        }
    }
    return result;
}

} // namespace

} // namespace handscope::layer

#ifdef _MSC_VER
#pragma comment(linker, "/export:xrNegotiateLoaderApiLayerInterface")
#define HANDSCOPE_EXPORT
#elifdef _WIN32
#define HANDSCOPE_EXPORT [[gnu::dllexport]]
#else
#define HANDSCOPE_EXPORT [[gnu::visibility("default")]]
#endif

extern "C" HANDSCOPE_EXPORT
    XrResult XRAPI_CALL xrNegotiateLoaderApiLayerInterface(const handscope::layer::loader::Offer* offer,
                                                           const char* /*layer_name*/,
                                                           handscope::layer::loader::Answer* answer) {
    namespace layer = handscope::layer;
    constexpr std::uint32_t version = layer::loader::interface_version;
    if (offer == nullptr || answer == nullptr || answer->header.size < sizeof *answer ||
        offer->oldest_interface > version || offer->newest_interface < version) {
        return XR_ERROR_INITIALIZATION_FAILED;
    }
    answer->interface_version = version;
    answer->api_version = XR_MAKE_VERSION(1, 0, 0);
    answer->get_function = layer::get_function;
    answer->create_instance = layer::create_instance;
    return XR_SUCCESS;
}
