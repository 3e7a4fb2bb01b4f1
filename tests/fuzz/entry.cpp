// libFuzzer's entry points. `--reader=NAME` picks the reader; tests/e2e/test_fuzz.py runs them.

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "tests/fuzz/json_mutator.hpp"
#include "tests/fuzz/readers.hpp"

#include <algorithm>
#include <array>

namespace handscope::fuzz {

namespace {

struct Reader {
    std::string_view option;
    const char* file;
    void (*read)(const std::filesystem::path&);
};

constexpr std::array readers{
    Reader{"--reader=gltf", "input.glb", read_gltf},
    Reader{"--reader=map", "input.json", read_map},
    Reader{"--reader=csv", "input.csv", read_log},
    Reader{"--reader=json", "input.json", read_log},
    Reader{"--reader=array", "input.npz", read_log},
    Reader{"--reader=layout", "input.json", read_layout_file},
    Reader{"--reader=animation", "input.glb", read_model_animation},
    Reader{"--reader=hands", "input.hands", read_hands},
    Reader{"--reader=chunk", "input.chunk", read_chunk},
    Reader{"--reader=preset", "input.json", read_preset_file},
    Reader{"--reader=labels", "input.csv", read_label_file},
};

/// The entry points carry no context.
const Reader& chosen(std::span<char*> arguments = {}) {
    static const Reader& reader = [&]() -> const Reader& {
        const auto found = std::ranges::find_first_of(readers, arguments, {}, &Reader::option);
        expect(found != readers.end());
        return *found;
    }();
    return reader;
}

} // namespace

void expect(bool condition, std::source_location where) {
    if (!condition) {
        fmt::print(stderr, "expectation failed at {}:{}\n", where.file_name(), where.line());
        std::abort();
    }
}

} // namespace handscope::fuzz

extern "C" {

std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

/// Assimp leaks when it refuses a file, which costs the importer's short-lived process nothing.
const char* __lsan_default_suppressions() { // NOLINT(bugprone-reserved-identifier)
    return "leak:libassimp";
}

int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    handscope::fuzz::chosen({*arguments, static_cast<std::size_t>(*count)});
    return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const auto& reader = handscope::fuzz::chosen();
    handscope::write_file(reader.file, {data, size}, handscope::Overwrite::yes);
    try {
        reader.read(reader.file);
    } catch (const handscope::Error& refusal) {
        handscope::fuzz::expect(*refusal.what() != '\0');
    }
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room, unsigned seed) {
    const auto changed = seed % 4 != 0 ? handscope::fuzz::mutate_json({data, size}, seed) : std::nullopt;
    return changed && changed->size() <= room ? changed->copy(data, room) : LLVMFuzzerMutate(data, size, room);
}
}
