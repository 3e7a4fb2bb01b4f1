#include "app/platform/child.hpp"

#include "app/platform/system.hpp"
#include "core/base/clock.hpp"
#include "core/base/error.hpp"
#include "core/base/files.hpp"

#include <reproc++/reproc.hpp>

#include <map>

namespace handscope::platform {

namespace {

constexpr const char* parent_variable = "HANDSCOPE_PARENT";

} // namespace

void act_as_child() {
    if (const char* parent = std::getenv(parent_variable)) {
        act_as_child_of(std::stoi(parent));
    }
}

std::optional<ChildResult> run_child(std::vector<std::string> arguments, Stream stream, std::chrono::seconds limit,
                                     const std::stop_token& stop) {
    const bool wants_errors = stream == Stream::errors;
    reproc::options options;
    options.redirect.in.type = reproc::redirect::discard;
    options.redirect.out.type = wants_errors ? reproc::redirect::discard : reproc::redirect::pipe;
    options.redirect.err.type = wants_errors ? reproc::redirect::pipe : reproc::redirect::discard;
    // A large model spends most of its time on page faults, and huge pages save half of that.
    const std::map<std::string, std::string> environment{{"GLIBC_TUNABLES", "glibc.malloc.hugetlb=1"},
                                                         {parent_variable, std::to_string(process_id())}};
    options.env.extra = environment;
    options.stop = {{reproc::stop::kill, reproc::infinite}};
    arguments.insert(arguments.begin(), to_utf8(executable_path()));
    const auto expected = expect_child();
    reproc::process child;
    if (const auto error = child.start(arguments, options)) {
        fail("cannot start a second process of Handscope: {}", error.message());
    }
    const auto deadline = Clock::now() + limit;
    ChildResult result;
    std::vector<std::uint8_t> buffer(std::size_t{1} << 16U);
    while (!stop.stop_requested() && Clock::now() < deadline) {
        const auto [events, error] =
            child.poll(wants_errors ? reproc::event::err : reproc::event::out, reproc::milliseconds{50});
        if (!error && events == 0) {
            continue;
        }
        const auto [count, closed] =
            child.read(wants_errors ? reproc::stream::err : reproc::stream::out, buffer.data(), buffer.size());
        if (closed && closed != std::errc::interrupted) {
            result.status = child.wait(reproc::infinite).first;
            return result;
        }
        result.output.append(reinterpret_cast<const char*>(buffer.data()), closed ? 0 : count);
    }
    return std::nullopt;
}

} // namespace handscope::platform
