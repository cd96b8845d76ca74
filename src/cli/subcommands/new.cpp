#include <fmt/core.h>

#include "author/new_plugin/new_plugin.hpp"
#include "base/utf8.hpp"
#include "cli/folders.hpp"
#include "cli/games/loading.hpp"
#include "cli/output/standard_streams.hpp"
#include "cli/subcommands/subcommand.hpp"
#include "command/words.hpp"
#include "game/setup_checks.hpp"

namespace civrules::cli {
namespace {

constexpr CommandLineOption folder_operand{"folder", CommandLineOption::Kind::operand, "DIR",
                                           "The folder to make, which gives the plugin its name"};

constexpr std::string_view next_steps =
    R"(Made the plugin {0}, with an event, a discovery and their tests. Next:
  civrules test {0}
  civrules check {0}{1}
  civrules play --plugin {0}{1}
)";

ExitStatus start(const OptionValues& args) {
  const std::string path = args.text(folder_operand).value_or("");
  if (path.empty()) {
    args.refuse(folder_operand, "name the plugin, as in \"civrules new my-events\"");
  }
  const load::RulesetRequest request = rules_request(args.with(option::plugin, {}));
  const auto rules = load_rules(request, args);
  or_fail(game::unfit_for_play(*rules));
  or_fail(author::create_plugin(
      {bundled_files_folder() + "/data/new-plugin", path, request.ruleset}, *rules));
  const std::string ruleset = args.is_on_command_line(option::ruleset)
                                  ? " --ruleset " + command::as_word(request.ruleset)
                                  : "";
  print(printable(fmt::format(next_steps, command::as_word(path), ruleset)));
  return ExitStatus::success;
}

}  // namespace

Subcommand new_subcommand() {
  return {.name = "new",
          .summary = "Start a plugin with an event, a discovery and a passing test",
          .examples =
              "Examples:\n"
              "  civrules new my-events\n"
              "  civrules new my-events --ruleset classic",
          .options = {folder_operand},
          .run = start};
}

}  // namespace civrules::cli
