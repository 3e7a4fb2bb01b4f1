#include "core/import/import.hpp"
#include "core/mapping/mapper.hpp"
#include "core/retarget/retargeter.hpp"
#include "core/rig/diagnosis.hpp"
#include "core/sim/simulator.hpp"

#include <assimp/Importer.hpp>
#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace handscope {
namespace {

double seconds_for(const auto& work) {
    const auto started = std::chrono::steady_clock::now();
    work();
    return to_seconds(std::chrono::steady_clock::now() - started);
}

/// Both are timed in each iteration, so the machine's noise hits them alike. Assimp reads from
/// memory and does no post-processing, which is the fastest that it can be.
void mapping_against_assimp(benchmark::State& state, const std::filesystem::path& file) {
    const Bytes content = read_file(file, largest_model_file);
    const std::string hint = as_text(content).starts_with("glTF") ? "glb" : extension_of(file).substr(1);
    const auto model = std::make_shared<const Model>(import_model(file));
    double ours = 0;
    double theirs = 0;
    while (state.KeepRunning()) {
        Assimp::Importer importer;
        theirs += seconds_for([&] { importer.ReadFileFromMemory(content.data(), content.size(), 0, hint.c_str()); });
        if (importer.GetScene() == nullptr) {
            state.SkipWithMessage("Assimp alone cannot read this file");
            return;
        }
        ours += seconds_for([&] { benchmark::DoNotOptimize(diagnose(make_rig(model, map_hands(*model).bones))); });
    }
    state.counters["ours_ms"] = 1e3 * ours / static_cast<double>(state.iterations());
    state.counters["share_of_assimp"] = ours / theirs;
}

void retarget_one_hand(benchmark::State& state, const std::filesystem::path& file, RetargetMethod method,
                       UpdateMode mode) {
    const auto model = std::make_shared<const Model>(import_model(file));
    const Rig rig = make_rig(model, map_hands(*model).bones);
    const Side side = rig.hands[Side::right] ? Side::right : Side::left;
    if (!rig.hands[side]) {
        state.SkipWithMessage("no hand");
        return;
    }
    const auto retargeter = make_retargeter(rig, side, method, mode);
    const Simulator simulator{{.faults = false}};
    const std::array hands{simulator.frame(100).hands[side], simulator.frame(400).hands[side]};
    for (std::size_t frame = 0; state.KeepRunning(); ++frame) {
        retargeter->update(hands[frame % hands.size()]);
        benchmark::ClobberMemory();
    }
}

} // namespace
} // namespace handscope

/// usage: rig_bench [Google Benchmark's options] MODEL...
int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): an unreadable model should abort the run
    using namespace handscope;
    benchmark::Initialize(&argc, argv);
    for (const std::filesystem::path file : std::span{argv, static_cast<std::size_t>(argc)}.subspan(1)) {
        const std::string name = to_utf8(file.parent_path().filename());
        benchmark::RegisterBenchmark("map/" + name, mapping_against_assimp, file)->Unit(benchmark::kMillisecond);
        for (const RetargetMethod method : {RetargetMethod::adaptive, RetargetMethod::engine}) {
            for (const UpdateMode mode : {UpdateMode::full, UpdateMode::rotation_only}) {
                benchmark::RegisterBenchmark(
                    fmt::format("{}/{}/{}", retarget_method_names[method], update_mode_names[mode], name),
                    retarget_one_hand, file, method, mode);
            }
        }
    }
    benchmark::RunSpecifiedBenchmarks();
}
