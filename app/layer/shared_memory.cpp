#include "app/layer/shared_memory.hpp"

#include <array>
#include <memory>
#include <utility>

#ifdef _WIN32
#include <cstdio>
#include <windows.h>
#else
#include <sched.h>
#include <sys/shm.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#ifdef __SANITIZE_THREAD__
// ThreadSanitizer takes every clone for a fork, and cannot survive one that shares memory. It misses this alias.
extern "C" int __clone(int (*)(void*), void*, int, void*, ...);
#define clone __clone
#endif

namespace handscope::layer {

SharedMemory::SharedMemory(SharedMemory&& other) noexcept
    : address_{other.address_}, data_{std::exchange(other.data_, nullptr)},
      mapping_{std::exchange(other.mapping_, nullptr)} {}

SharedMemory& SharedMemory::operator=(SharedMemory&& other) noexcept {
    std::swap(address_, other.address_);
    std::swap(data_, other.data_);
    std::swap(mapping_, other.mapping_);
    return *this;
}

#ifdef _WIN32

namespace {

std::array<char, 48> name_of(SharedMemory::Address address) {
    std::array<char, 48> name{};
    std::snprintf(name.data(), name.size(), "Local\\Handscope-%llu", static_cast<unsigned long long>(address));
    return name;
}

} // namespace

std::optional<SharedMemory> SharedMemory::create(std::size_t size) {
    LARGE_INTEGER clock{};
    QueryPerformanceCounter(&clock);
    const Address address{std::uint64_t{GetCurrentProcessId()} << 32U | clock.LowPart};
    // The default security descriptor admits the creator's account and the system.
    HANDLE mapping = CreateFileMappingA(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0, static_cast<DWORD>(size),
                                        name_of(address).data());
    const bool is_new = GetLastError() != ERROR_ALREADY_EXISTS;
    const SharedMemory keeps_the_name{address, nullptr, mapping};
    return mapping != nullptr && is_new ? open(address, size) : std::nullopt;
}

std::optional<SharedMemory> SharedMemory::open(Address address, std::size_t size) {
    HANDLE mapping = OpenFileMappingA(FILE_MAP_WRITE, FALSE, name_of(address).data());
    SharedMemory memory{address, mapping != nullptr ? MapViewOfFile(mapping, FILE_MAP_WRITE, 0, 0, size) : nullptr,
                        mapping};
    return memory.data_ != nullptr ? std::optional{std::move(memory)} : std::nullopt;
}

SharedMemory::~SharedMemory() {
    if (data_ != nullptr) {
        UnmapViewOfFile(data_);
    }
    if (mapping_ != nullptr) {
        CloseHandle(mapping_);
    }
}

#else

// System V's kind, because Linux lets a segment be opened after it is marked for removal. A named file
// would outlive a killed process, and a descriptor does not reach a game inside Steam's container.
std::optional<SharedMemory> SharedMemory::create(std::size_t size) {
    struct Job {
        std::size_t size;
        std::optional<SharedMemory> memory;
    } job{size};
    const auto work = [](void* argument) {
        auto& [wanted, memory] = *static_cast<Job*>(argument);
        setpgid(0, 0);
        if (const int id = shmget(IPC_PRIVATE, wanted, IPC_CREAT | 0600); id >= 0) {
            memory = open(static_cast<Address>(id), wanted);
            shmctl(id, IPC_RMID, nullptr);
        }
        return 0;
    };
    // A kill between making and marking the segment would leave it for good. So a helper does both, in
    // our address space but as a process and group of its own, which that kill does not reach.
    alignas(16) std::array<std::byte, 65536> stack{};
    const int helper = clone(work, std::to_address(stack.end()), CLONE_VM | CLONE_VFORK, &job);
    if (helper > 0) {
        waitpid(helper, nullptr, __WALL);
    }
    return std::move(job.memory);
}

std::optional<SharedMemory> SharedMemory::open(Address address, std::size_t size) {
    const int id = static_cast<int>(address);
    shmid_ds segment{};
    if (shmctl(id, IPC_STAT, &segment) != 0 || segment.shm_segsz != size || segment.shm_perm.cuid != geteuid()) {
        return std::nullopt;
    }
    void* data = shmat(id, nullptr, 0);
    if (reinterpret_cast<std::intptr_t>(data) == -1) {
        return std::nullopt;
    }
    return SharedMemory{address, data};
}

SharedMemory::~SharedMemory() {
    if (data_ != nullptr) {
        shmdt(data_);
    }
}

#endif

} // namespace handscope::layer
