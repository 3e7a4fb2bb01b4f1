#include "app/platform/isolated_import.hpp"

#include "app/platform/child.hpp"
#include "app/platform/system.hpp"
#include "core/import/transfer.hpp"
#include "core/retarget/animation_reader.hpp"

namespace handscope {

namespace {

/// Not 2 or 3, which any failed command and abort() give.
constexpr int refused = 5;
constexpr int refused_as_outside = 4;

std::vector<std::string> command_for(const std::filesystem::path& path, const ModelImport& import) {
    std::vector<std::string> command{import_command};
    for (const std::filesystem::path& folder : import.assets) {
        command.push_back("--assets=" + to_utf8(folder));
    }
    if (import.pixels == Pixels::skipped) {
        command.emplace_back("--skip-pixels");
    }
    if (import.reads_keyframes) {
        command.emplace_back("--keyframes");
    }
    command.insert(command.end(), {"--", to_utf8(path)});
    return command;
}

std::chrono::seconds time_limit(const std::filesystem::path& path) {
    std::error_code unknown;
    const std::uintmax_t size = std::filesystem::file_size(path, unknown);
    return std::chrono::seconds{20 + (unknown ? 0 : size >> 20U)};
}

} // namespace

Model import_in_child(const std::filesystem::path& path, const ModelImport& import, const std::stop_token& stop) {
    const std::chrono::seconds limit = time_limit(path);
    const auto result = platform::run_child(command_for(path, import), platform::Stream::out, limit, stop);
    if (!result) {
        fail("{}: the importer was stopped, as it had not finished within {} s; the file may be damaged", to_utf8(path),
             limit.count());
    }
    const auto& [status, answer] = *result;
    if (status == refused) {
        throw Error{answer};
    }
    if (status == refused_as_outside) {
        throw OutsideModelFolder{answer};
    }
    if (status != 0) {
        fail("{}: cannot read the model: the importer crashed on it, so the file is probably damaged", to_utf8(path));
    }
    return unpack_model(answer);
}

std::unique_ptr<FrameReader> read_animation_in_child(const std::filesystem::path& path, const ImportOptions& options) {
    return read_animation_of(import_in_child(path, {.pixels = Pixels::skipped, .reads_keyframes = true}), path,
                             options);
}

int serve_import(const ImportRequest& request) {
    platform::act_as_child();
    const auto answer = [](std::string_view bytes, int status) { return platform::send_to_parent(bytes) ? status : 1; };
    try {
        return answer(pack_model(import_model(
                          request.model, {request.assets, Pixels{!request.skips_pixels}, request.reads_keyframes})),
                      0);
    } catch (const OutsideModelFolder& error) {
        return answer(error.what(), refused_as_outside);
    } catch (const Error& error) {
        return answer(error.what(), refused);
    }
}

} // namespace handscope
