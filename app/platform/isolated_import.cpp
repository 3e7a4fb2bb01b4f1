#include "app/platform/isolated_import.hpp"

#include "app/platform/system.hpp"
#include "core/import/transfer.hpp"

#include <reproc++/reproc.hpp>

#include <map>

namespace handscope {

namespace {

constexpr int refused = 2;
constexpr int refused_as_outside = 4;

std::vector<std::string> command_for(const std::filesystem::path& path, const ModelImport& import) {
    std::vector<std::string> command{to_utf8(platform::executable_path()), import_command};
    for (const std::filesystem::path& folder : import.assets) {
        command.push_back("--assets=" + to_utf8(folder));
    }
    if (import.pixels == Pixels::skipped) {
        command.emplace_back("--skip-pixels");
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
    reproc::options options;
    options.redirect.in.type = reproc::redirect::discard;
    options.redirect.err.type = reproc::redirect::discard;
    // A large model spends most of its time on page faults, and huge pages save half of that.
    const std::map<std::string, std::string> environment{{"GLIBC_TUNABLES", "glibc.malloc.hugetlb=1"}};
    options.env.extra = environment;
    options.stop = {{reproc::stop::kill, reproc::infinite}};
    reproc::process child;
    if (const auto error = child.start(command_for(path, import), options)) {
        fail("{}: cannot start the importer: {}", to_utf8(path), error.message());
    }
    const std::chrono::seconds limit = time_limit(path);
    const auto deadline = std::chrono::steady_clock::now() + limit;
    std::string answer;
    std::vector<std::uint8_t> buffer(std::size_t{1} << 16U);
    while (true) {
        if (stop.stop_requested() || std::chrono::steady_clock::now() > deadline) {
            fail("{}: the importer was stopped, as it had not finished within {} s; the file may be damaged",
                 to_utf8(path), limit.count());
        }
        if (const auto [events, error] = child.poll(reproc::event::out, reproc::milliseconds{50});
            error || events != 0) {
            const auto [count, closed] = child.read(reproc::stream::out, buffer.data(), buffer.size());
            if (closed && closed != std::errc::interrupted) {
                break;
            }
            answer.append(reinterpret_cast<const char*>(buffer.data()), closed ? 0 : count);
        }
    }
    const int status = child.wait(reproc::infinite).first;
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

int serve_import(const ImportRequest& request) {
    platform::end_with_parent();
    platform::make_stdout_binary();
    const auto answer = [](std::string_view bytes, int status) {
        return std::fwrite(std::to_address(bytes.begin()), 1, bytes.size(), stdout) == bytes.size() ? status : 1;
    };
    try {
        return answer(pack_model(import_model(request.model, {request.assets, Pixels{!request.skips_pixels}})), 0);
    } catch (const OutsideModelFolder& error) {
        return answer(error.what(), refused_as_outside);
    } catch (const Error& error) {
        return answer(error.what(), refused);
    }
}

} // namespace handscope
