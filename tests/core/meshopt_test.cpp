#include "core/gltf/compression.hpp"

#include <gtest/gtest.h>
#include <meshoptimizer.h>

namespace handscope::gltf {
namespace {

TEST(Meshopt, ReadsTheSecondVertexFormatAndTheColourFilter) {
    constexpr std::size_t count = 2;
    constexpr std::size_t stride = 4;
    constexpr std::array colours{1.0F, 0.5F, 0.0F, 1.0F, 0.2F, 0.4F, 0.8F, 1.0F};
    std::array<std::uint8_t, count * stride> filtered{};
    meshopt_encodeFilterColor(filtered.data(), count, stride, 8, colours.data());
    std::vector<std::uint8_t> packed(meshopt_encodeVertexBufferBound(count, stride));
    packed.resize(meshopt_encodeVertexBufferLevel(packed.data(), packed.size(), filtered.data(), count, stride, 2, 1));

    const Bytes read =
        decode_meshopt({{"count", count}, {"byteStride", stride}, {"mode", "ATTRIBUTES"}, {"filter", "COLOR"}},
                       std::as_bytes(std::span{packed}));
    ASSERT_EQ(read.size(), colours.size());
    for (std::size_t index = 0; index < colours.size(); ++index) {
        EXPECT_NEAR(std::to_integer<int>(read[index]), 255 * colours[index], 3);
    }
}

} // namespace
} // namespace handscope::gltf
