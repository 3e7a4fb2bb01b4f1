#pragma once

#include "app/layer/sample.hpp"

#include <atomic>

namespace handscope::layer {

/// From any number of the game's threads and processes to the inspector. A writer borrows one of
/// several lanes and never waits, so one that is stopped or killed in mid-write holds up nobody.
class SampleQueue {
public:
    static constexpr std::size_t lane_count = 8;
    static constexpr std::size_t lane_length = 512;

    /// `fill` writes the sample in place. Where there is no room, the sample is counted as dropped.
    template <class Fill>
    void push(Fill fill) {
        for (StripId& lane : lanes_) {
            if (lane.is_borrowed.exchange(1, std::memory_order_acquire) != 0) {
                continue;
            }
            const std::uint64_t written = lane.written.load(std::memory_order_relaxed);
            const bool has_room = written - lane.read.load(std::memory_order_acquire) < lane_length;
            if (has_room) {
                Slot& slot = lane.slots[written % lane_length];
                slot.ticket = tickets_.fetch_add(1);
                fill(slot.sample);
                lane.written.store(written + 1, std::memory_order_release);
            }
            lane.is_borrowed.store(0, std::memory_order_release);
            if (has_room) {
                return;
            }
        }
        ++dropped_;
    }

    /// For the one reader. Each writer's samples come in the order in which it wrote them.
    template <class Take>
    void drain(Take take) {
        // A later ticket could overtake its writer's earlier one, in a lane that was just seen empty.
        const std::uint64_t limit = tickets_.load();
        for (std::size_t count = 0; count < lane_count * lane_length; ++count) {
            StripId* first = nullptr;
            std::uint64_t lowest = limit;
            for (StripId& lane : lanes_) {
                if (lane.read != lane.written && lane.front().ticket < lowest) {
                    first = &lane;
                    lowest = lane.front().ticket;
                }
            }
            if (first == nullptr) {
                return;
            }
            take(first->front().sample);
            ++first->read;
        }
    }

    std::uint64_t dropped() const { return dropped_; }

private:
    struct Slot {
        std::uint64_t ticket;
        Sample sample;
    };

    struct StripId {
        const Slot& front() const { return slots[read % lane_length]; }

        std::atomic<std::uint32_t> is_borrowed;
        std::atomic<std::uint64_t> written;
        std::array<Slot, lane_length> slots;
        std::atomic<std::uint64_t> read;
    };

    std::atomic<std::uint64_t> tickets_;
    std::atomic<std::uint64_t> dropped_;
    std::array<StripId, lane_count> lanes_;
};

} // namespace handscope::layer
