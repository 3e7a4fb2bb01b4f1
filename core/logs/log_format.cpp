#include "core/base/text.hpp"
#include "core/logs/log_plan.hpp"
#include "core/recording/csv_rows.hpp"
#include "core/recording/csv_writer.hpp"
#include "core/recording/formats.hpp"

namespace handscope {

namespace {

std::unique_ptr<FrameReader> read_own_csv(const std::filesystem::path& path, const ImportOptions& options) {
    auto rows = std::make_unique<CsvRows>(path);
    LogMeaning meaning = rows->meaning(options);
    return std::make_unique<LogReader>(std::move(rows), std::move(meaning));
}

std::unique_ptr<FrameReader> read_log(const std::filesystem::path& path, const ImportOptions& options) {
    // A pipe can be read only once, which is too little to find a layout.
    if (std::error_code ignored; std::filesystem::is_other(path, ignored)) {
        return read_own_csv(path, options);
    }
    auto table = logs::open_table(path);
    if (table->line_word() == "line" && needs_csv_rows(table->names(), options)) {
        return read_own_csv(path, options);
    }
    const logs::LogPlan plan = logs::plan_log(std::move(table), options);
    if (!plan.questions.empty()) {
        std::vector<std::string> questions;
        questions.reserve(plan.questions.size());
        for (const auto& [problem, option] : plan.questions) {
            questions.push_back(fmt::format("{}; {}", problem, option));
        }
        throw UnclearLog{fmt::format("{}: {}", to_utf8(path), fmt::join(questions, ". And "))};
    }
    return logs::read_by_plan(plan);
}

/// Our own JSON files say what they are, and others hold few numbers.
bool is_log(const std::filesystem::path& path) {
    constexpr std::ptrdiff_t fewest_numbers = 40;
    if (extension_of(path) != ".json") {
        return true;
    }
    std::string start = read_start(path, std::size_t{64} << 10U);
    if (start.contains("\"handscope-") || start.contains("\"engine_ready\"")) {
        return false;
    }
    std::erase_if(start, [](char c) { return c <= ' ' || c == '-'; });
    const auto starts_a_number = [](const auto& pair) {
        const auto [before, c] = pair;
        return c >= '0' && c <= '9' && std::string_view{":[,("}.contains(before);
    };
    return std::ranges::count_if(std::views::pairwise(start), starts_a_number) >= fewest_numbers;
}

} // namespace

RecordingFormat make_log_format() {
    return {.extensions = {".csv", ".tsv", ".txt", ".log", ".dat", ".json", ".jsonl", ".ndjson", ".npy", ".npz", ".pkl",
                           ".pickle", ".h5", ".hdf5"},
            .recognises = is_log,
            .stream = read_log,
            .make_writer = [](const std::filesystem::path& path, Overwrite overwrite, Appear appear)
                -> std::unique_ptr<ChunkWriter> { return std::make_unique<CsvWriter>(path, overwrite, appear); },
            .takes_import_options = true};
}

} // namespace handscope
