#include "cli/subcommands/subcommand.hpp"

#include <algorithm>

namespace civrules::cli {

std::vector<Subcommand> all_subcommands() {
  std::vector<Subcommand> subcommands{
      play_subcommand(),     serve_subcommand(),    new_subcommand(),     check_subcommand(),
      info_subcommand(),     test_subcommand(),     explain_subcommand(), odds_subcommand(),
      simulate_subcommand(), report_subcommand(),   diff_subcommand(),    manual_subcommand(),
      lsp_subcommand(),      export_subcommand(),   query_subcommand(),   lua_subcommand(),
      replay_subcommand(),   reference_subcommand()};
  for (Subcommand& subcommand : subcommands) {
    std::ranges::copy(common_options, std::back_inserter(subcommand.options));
  }
  return subcommands;
}

}  // namespace civrules::cli
