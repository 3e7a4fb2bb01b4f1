#pragma once

#include "app/panels/panel_table.hpp"
#include "core/base/error.hpp"
#include "core/recording/reader.hpp"

#include <CLI/CLI.hpp>

namespace handscope::cli {

/// Collects the commands and their options, and afterwards runs the one that was chosen.
class CommandLine {
public:
    CLI::App& app() { return app_; }

    /// The options live as long as the command line. Every command with a `json` member gets --json.
    template <class Options>
    std::pair<CLI::App&, Options&> add_command(const char* name, const char* help, int (*command)(const Options&),
                                               const std::string& examples = {}) {
        const auto options = std::make_shared<Options>();
        CLI::App& added = *app_.add_subcommand(name, help)->footer(examples.empty() ? "" : "Examples:\n" + examples);
        if constexpr (requires { options->json; }) {
            added.add_flag("--json", options->json, "Print one JSON object");
        }
        added.callback([this, options, command] { chosen_ = [options, command] { return command(*options); }; });
        return {added, *options};
    }

    /// Empty if the arguments name no command.
    const std::function<int()>& chosen() const { return chosen_; }

private:
    CLI::App app_{"Handscope shows what XR hand tracking really delivers. With no command it opens the window.",
                  "handscope"};
    std::function<int()> chosen_;
};

/// One of the words, in any letter case.
inline CLI::Option* add_word(CLI::App& command, const std::string& name, const std::vector<std::string>& words,
                             const std::function<void(const std::string&)>& store, const std::string& help) {
    return command.add_option_function<std::string>(name, store, help)
        ->transform(CLI::IsMember(words, CLI::ignore_case).description(""))
        ->type_name(CLI::detail::join(words, "|"));
}

/// One of an enumeration's names, from the `first` on.
template <class Target, class Key>
CLI::Option* add_choice(CLI::App& command, const std::string& name, Target& target, const EnumNames<Key>& names,
                        const std::string& help, std::size_t first = 0) {
    const auto store = [&target, &names](const std::string& word) {
        const Key key = *find_named(names, word);
        target = key;
    };
    return add_word(command, name, {names.begin() + first, names.end()}, store, help);
}

inline void add_panel_option(CLI::App& command, std::optional<std::string>& panel) {
    std::vector<std::string> names(ui::panel_table.size());
    std::ranges::transform(ui::panel_table, names.begin(), &ui::PanelEntry::name);
    add_word(command, "--panel", names, [&panel](const std::string& name) { panel = name; }, "The panel to show first");
}

template <class Target>
CLI::Option* add_seconds(CLI::App& command, const std::string& name, Target& target, const std::string& help) {
    const auto store = [&target, name](double seconds) {
        if (!(seconds >= 0 && seconds <= longest_time_s)) {
            fail("{} {}: expected a number of seconds, 0 or more", name, seconds);
        }
        target = seconds;
    };
    return command.add_option_function<double>(name, store, help)->type_name("SECONDS");
}

/// A command that has a --hand of its own keeps it, and must pass it on.
void add_import_options(CLI::App& command, ImportOptions& options);

inline void add_assets_option(CLI::App& command, std::vector<std::filesystem::path>& folders) {
    command.add_option("--assets", folders, "Also let the model refer to files under this folder")
        ->check(CLI::Validator{CLI::ExistingDirectory}.description(""))
        ->type_name("DIR")
        ->allow_extra_args(false);
}

void add_pinch_commands(CommandLine& line);
void add_attach_command(CommandLine& line);

} // namespace handscope::cli
