#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace handscope::layer {

/// Zeroed memory that only this user's processes can open. It is no file, and the system frees it
/// when the last of them ends, however that happens.
class SharedMemory {
public:
    /// What another process opens it by.
    enum class Address : std::uint64_t {};

    static std::optional<SharedMemory> create(std::size_t size);
    /// Empty unless it is this user's, and of that size.
    static std::optional<SharedMemory> open(Address address, std::size_t size);

    SharedMemory(SharedMemory&& other) noexcept;
    SharedMemory& operator=(SharedMemory&& other) noexcept;
    ~SharedMemory();

    Address address() const { return address_; }
    void* data() const { return data_; }

private:
    SharedMemory(Address address, void* data, void* mapping = nullptr)
        : address_{address}, data_{data}, mapping_{mapping} {}

    Address address_;
    void* data_;
    /// Windows' handle, which keeps the name alive.
    void* mapping_;
};

} // namespace handscope::layer
