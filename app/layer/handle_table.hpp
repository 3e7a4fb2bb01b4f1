#pragma once

#include <atomic>
#include <optional>

namespace handscope::layer {

/// What we know of each handle. Finding neither locks nor allocates. OpenXR forbids using a handle
/// while it is destroyed, so a value that was found stays for the call. Nodes are reused and never
/// freed: a thread may still be in a call while the process exits.
template <class Handle, class Value>
class HandleTable {
    struct Node {
        std::atomic<Handle> handle{};
        /// Apart from the value, which only its own handle's threads may read.
        std::atomic<const void*> parent = nullptr;
        std::atomic<bool> is_taken = true;
        std::optional<Value> value;
        Node* next = nullptr;
    };

public:
    /// `make` fills in the value and returns its handle, or a null handle to add nothing.
    template <class Make>
    void add(Make make) {
        Node& node = take_node();
        const Handle handle = make(node.value.emplace());
        if constexpr (requires { node.value->session; }) {
            node.parent = node.value->session;
        } else if constexpr (requires { node.value->instance; }) {
            node.parent = node.value->instance;
        }
        node.handle = handle;
        if (handle == Handle{}) {
            release(node);
        }
    }

    Value* find(Handle wanted) const {
        return find_if([&](Handle handle) { return handle == wanted; });
    }

    Value* any() const {
        return find_if([](Handle) { return true; });
    }

    void remove(Handle handle) {
        for (Node* node = first_; node != nullptr && handle != Handle{}; node = node->next) {
            if (node->handle == handle) {
                release(*node);
            }
        }
    }

    /// For the handles that end with their session or instance. `before_each` gets their values.
    template <class Action = void (*)(const Value&)>
    void remove_children(const void* parent, Action before_each = [](const Value&) {}) {
        for (Node* node = first_; node != nullptr; node = node->next) {
            if (node->parent == parent) {
                before_each(*node->value);
                release(*node);
            }
        }
    }

private:
    template <class Matches>
    Value* find_if(Matches matches) const {
        for (Node* node = first_; node != nullptr; node = node->next) {
            if (const Handle handle = node->handle; handle != Handle{} && matches(handle)) {
                return &*node->value;
            }
        }
        return nullptr;
    }

    Node& take_node() {
        for (Node* node = first_; node != nullptr; node = node->next) {
            if (!node->is_taken.exchange(true)) {
                return *node;
            }
        }
        auto* node = new Node; // NOLINT(cppcoreguidelines-owning-memory)
        node->next = first_;
        while (!first_.compare_exchange_weak(node->next, node)) {
        }
        return *node;
    }

    static void release(Node& node) {
        node.handle = Handle{};
        node.parent = nullptr;
        node.value.reset();
        node.is_taken = false;
    }

    std::atomic<Node*> first_ = nullptr;
};

} // namespace handscope::layer
