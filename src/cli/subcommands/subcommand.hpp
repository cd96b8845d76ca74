#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "cli/exit_error.hpp"
#include "cli/options/option_values.hpp"

namespace civrules::cli {

/// One subcommand of `civrules`, such as `check`: its help, its options and its entry point.
struct Subcommand {
  std::string_view name;
  std::string_view summary;
  /// Shown at the end of its help.
  std::string_view examples;
  /// Its own options. all_subcommands() adds the common ones.
  std::vector<CommandLineOption> options;
  /// May throw an ExitError.
  ExitStatus (*run)(const OptionValues& args);
};

inline constexpr std::array common_options{option::ruleset, option::plugin, option::data,
                                           option::dialect, option::seed,   option::config,
                                           option::colour,  option::log};

/// Every subcommand, with the common options added to its own.
std::vector<Subcommand> all_subcommands();

// Each of these is defined in a file of its own, and listed in all_subcommands().
Subcommand check_subcommand();
Subcommand diff_subcommand();
Subcommand explain_subcommand();
Subcommand export_subcommand();
Subcommand info_subcommand();
Subcommand lsp_subcommand();
Subcommand lua_subcommand();
Subcommand manual_subcommand();
Subcommand new_subcommand();
Subcommand odds_subcommand();
Subcommand play_subcommand();
Subcommand query_subcommand();
Subcommand reference_subcommand();
Subcommand replay_subcommand();
Subcommand report_subcommand();
Subcommand serve_subcommand();
Subcommand simulate_subcommand();
Subcommand test_subcommand();

}  // namespace civrules::cli
