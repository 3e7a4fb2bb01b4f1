#pragma once

#include "app/layer/channel.hpp"
#include "app/layer/handle_table.hpp"
#include "app/layer/shared_memory.hpp"

#include <bit>
#include <string_view>

/// The OpenXR API layer that `handscope attach` puts into a game.
namespace handscope::layer {

// The functions that we call in the next layer or the runtime.
#define HANDSCOPE_NEXT_FUNCTIONS(X)                                                                                    \
    X(xrEnumerateInstanceExtensionProperties)                                                                          \
    X(xrGetInstanceProperties)                                                                                         \
    X(xrDestroyInstance)                                                                                               \
    X(xrPollEvent)                                                                                                     \
    X(xrGetSystem)                                                                                                     \
    X(xrGetSystemProperties)                                                                                           \
    X(xrCreateSession)                                                                                                 \
    X(xrDestroySession)                                                                                                \
    X(xrBeginSession)                                                                                                  \
    X(xrEndSession)                                                                                                    \
    X(xrEnumerateReferenceSpaces)                                                                                      \
    X(xrCreateReferenceSpace)                                                                                          \
    X(xrDestroySpace)                                                                                                  \
    X(xrLocateSpace)                                                                                                   \
    X(xrLocateViews)                                                                                                   \
    X(xrCreateHandTrackerEXT)                                                                                          \
    X(xrDestroyHandTrackerEXT)                                                                                         \
    X(xrLocateHandJointsEXT)                                                                                           \
    X(xrGetHandMeshFB)                                                                                                 \
    X(xrCreateHandMeshSpaceMSFT)                                                                                       \
    X(xrUpdateHandMeshMSFT)

/// Null where it is not offered.
struct Next {
    PFN_xrGetInstanceProcAddr get_function = nullptr;
#define HANDSCOPE_MEMBER(name) PFN_##name name = nullptr;
    HANDSCOPE_NEXT_FUNCTIONS(HANDSCOPE_MEMBER)
#undef HANDSCOPE_MEMBER
};

struct Instance {
    XrInstance handle{};
    Next next;
    bool is_replaying = false;
    std::optional<SharedMemory> memory;
    /// Null if the inspector had gone before the instance was made.
    Channel* channel = nullptr;
    Facts* facts = &unshared_facts;
    Facts unshared_facts{};

    bool replays_hands() const { return is_replaying && facts->enabled_hands != 0; }
    XrResult count(Call call, XrResult result) const { return facts->tallies[call].count(result); }

    /// `fill` writes the sample's hand.
    template <class Fill>
    void publish(Subject subject, XrTime time, const SpaceInfo& space, Fill fill) const {
        if (channel != nullptr) {
            channel->samples.push([&](Sample& sample) {
                sample.instance = facts->number;
                sample.subject = subject;
                sample.is_focused = facts->session_state == XR_SESSION_STATE_FOCUSED ? XR_TRUE : XR_FALSE;
                sample.time = time;
                sample.space = space;
                fill(sample.hand);
            });
        }
    }
};

struct Session {
    Instance* instance = nullptr;
    /// Our own reference spaces, in which a replay is placed.
    std::array<XrSpace, 4> anchors{};
};

struct ReferenceSpace {
    const Session* session = nullptr;
    SpaceInfo info{};
};

struct Tracker {
    const Session* session = nullptr;
    Side side = Side::left;
    /// A stand-in exists only in this layer.
    bool is_stand_in = false;
    /// Another extension has given it a larger set of joints.
    bool has_more_joints = false;
    /// The data sources that the game asked for.
    bool takes_optical = true;
    bool takes_controller = true;
};

struct State {
    HandleTable<XrInstance, Instance> instances;
    HandleTable<XrSession, Session> sessions;
    HandleTable<XrSpace, ReferenceSpace> spaces;
    HandleTable<XrHandTrackerEXT, Tracker> trackers;

    SpaceInfo describe(XrSpace space) const {
        const ReferenceSpace* known = spaces.find(space);
        return known != nullptr ? known->info : SpaceInfo{0, to_xr(Pose{}), std::bit_cast<std::uint64_t>(space)};
    }

    /// A handle that we do not know is for the runtime to judge, and a process has only one runtime.
    Instance* instance_of(const Session* session) const {
        return session != nullptr ? session->instance : instances.any();
    }
};

/// OpenXR's entry points carry no context.
inline State& state() {
    static constinit State only;
    return only;
}

/// The struct of that type in a chain, or null.
template <class Struct>
Struct* find_in_chain(const void* next, XrStructureType type) {
    auto* link = static_cast<XrBaseOutStructure*>(const_cast<void*>(next));
    while (link != nullptr && link->type != type) {
        link = link->next;
    }
    return reinterpret_cast<Struct*>(link);
}

/// The runtime's names need not end in a null.
template <class Text>
void copy_name(const Text& text, Facts::Name& name) {
    name = {};
    std::copy_n(std::begin(text), std::min(std::size(text), name.size() - 1), name.begin());
}

struct Hook {
    std::string_view name;
    PFN_xrVoidFunction function;
};
#define HANDSCOPE_HOOK(name, function)                                                                                 \
    Hook {                                                                                                             \
        #name, reinterpret_cast<PFN_xrVoidFunction>(PFN_##name{function})                                              \
    }

/// Our function of that name, or null.
inline PFN_xrVoidFunction find_hook(std::string_view name, std::initializer_list<Hook> hooks) {
    const auto* found = std::ranges::find(hooks, name, &Hook::name);
    return found != hooks.end() ? found->function : nullptr;
}
PFN_xrVoidFunction session_hook(std::string_view name);
PFN_xrVoidFunction hand_hook(std::string_view name);
/// For other extensions' functions that take a tracker, which in a replay may be a stand-in.
PFN_xrVoidFunction mesh_hook(std::string_view name);

} // namespace handscope::layer
