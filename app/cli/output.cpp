#include "app/cli/output.hpp"

#include "app/platform/system.hpp"
#include "core/base/clock.hpp"
#include "core/base/text.hpp"

namespace handscope::cli {

void print_json(const Json& json) {
    fmt::print("{}\n", json.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void warn(std::string_view text) {
    platform::print_to_stderr(fmt::format("handscope: warning: {}\n", printable(text)));
}

void write_output(const std::filesystem::path& path, std::string_view content, Overwrite overwrite) {
    platform::catch_stop_signals();
    write_file(path, content, overwrite);
}

Json findings_to_json(const std::vector<RigFinding>& findings, const Model& model) {
    Json list = Json::array();
    for (const RigFinding& finding : findings) {
        Json bones = Json::array();
        for (const NodeIndex node : finding.bones) {
            bones.push_back(model.nodes[node].name);
        }
        list.push_back({{"code", finding.code},
                        {"severity", severity_names[finding.severity]},
                        {"message", finding.message},
                        {"remedy", finding.remedy},
                        {"bones", bones}});
    }
    return list;
}

void print_findings(const std::vector<RigFinding>& findings) {
    for (const RigFinding& finding : findings) {
        fmt::print("\n{} [{}]: {}\n  {}\n", severity_names[finding.severity], finding.code, finding.message,
                   finding.remedy);
    }
}

Json derived_to_json(const Details& details) {
    Json list = Json::array();
    for (const Derived part : all_derived) {
        if (details.derived[part]) {
            list.push_back(derived_names[part]);
        }
    }
    return list;
}

Json derived_notes_to_json(const Details& details) {
    Json notes = Json::object();
    for (const Derived part : all_derived) {
        if (!details.derived_notes[part].empty()) {
            notes[derived_names[part]] = details.derived_notes[part];
        }
    }
    return notes;
}

void print_derived(const Details& details) {
    for (const std::string& statement : derived_statements(details)) {
        fmt::print("Derived, not recorded: {}.\n", statement);
    }
}

ProgressLine::~ProgressLine() {
    if (is_shown_) {
        std::fprintf(stderr, "\r%*s\r", static_cast<int>(title_.size()) + 16, "");
        std::fflush(stderr);
    }
}

void ProgressLine::show(double amount, std::string_view unit) {
    if (const auto now = Clock::now(); now >= next_) {
        next_ = now + std::chrono::milliseconds{100};
        is_shown_ = platform::stderr_is_terminal();
        if (is_shown_) {
            platform::print_to_stderr(fmt::format("\r{} {:.0f}{}", title_, amount, unit));
        }
    }
}

} // namespace handscope::cli
