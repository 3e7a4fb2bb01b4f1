#include "core/base/files.hpp"
#include "core/recording/recording.hpp"

#include <SQLiteCpp/SQLiteCpp.h>
#include <benchmark/benchmark.h>
#include <zstd.h>

#include <ctime>
#include <random>

namespace handscope {
namespace {

double cpu_seconds(const std::function<void()>& work) {
    const std::clock_t started = std::clock();
    work();
    return static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC;
}

/// Only the calls to zstd are timed: no SQLite, no disk, and one buffer that stays in the cache.
double unpack(const std::filesystem::path& path) {
    SQLite::Database database{to_utf8(path)};
    SQLite::Statement rows{database, "SELECT data FROM chunks"};
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context{ZSTD_createDCtx(), ZSTD_freeDCtx};
    Bytes planes(4U << 20U);
    double total = 0;
    while (rows.executeStep()) {
        const SQLite::Column data = rows.getColumn(0);
        const void* bytes = data.getBlob();
        total += cpu_seconds([&] {
            if (ZSTD_isError(
                    ZSTD_decompressDCtx(context.get(), planes.data(), planes.size(), bytes, data.getBytes())) != 0) {
                fail("a chunk does not unpack");
            }
        });
    }
    return total;
}

double open_and_show(const std::filesystem::path& path) {
    constexpr int rounds = 200;
    return cpu_seconds([&] {
               for (int round = 0; round < rounds; ++round) {
                   benchmark::DoNotOptimize(Cursor{open_recording(path)}.frame().time.count());
               }
           }) /
           rounds;
}

double seek(const std::filesystem::path& path) {
    constexpr int rounds = 1000;
    Cursor cursor{open_recording(path)};
    std::mt19937 random{1};
    std::uniform_int_distribution<std::int64_t> anywhere{0, cursor.recording().end().count()};
    return cpu_seconds([&] {
               for (int round = 0; round < rounds; ++round) {
                   cursor.seek(Time{anywhere(random)});
               }
           }) /
           rounds;
}

double read(const std::filesystem::path& path) {
    return cpu_seconds([&] {
        for (const auto reader = open_reader(path); const Frame* frame = reader->next();) {
            benchmark::DoNotOptimize(frame);
        }
    });
}

} // namespace
} // namespace handscope

/// usage: recording_bench unpack|open|seek|read FILE. Prints CPU seconds. recording_bench.py runs it.
int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): an unreadable file should abort the run
    using namespace handscope;
    const std::map<std::string_view, double (*)(const std::filesystem::path&)> jobs{
        {"unpack", unpack}, {"open", open_and_show}, {"seek", seek}, {"read", handscope::read}};
    const std::vector<std::string_view> words(argv, argv + argc);
    fmt::print("{}\n", jobs.at(words.at(1))(words.at(2)));
}
