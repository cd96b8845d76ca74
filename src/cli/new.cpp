#include "author/starter/starter.hpp"
#include "cli/folders.hpp"
#include "cli/loading.hpp"
#include "cli/output.hpp"
#include "cli/subcommand.hpp"
#include "command/words.hpp"
#include "game/setup.hpp"

namespace civrules::cli {
namespace {

constexpr Option folder_operand{"folder", Option::Form::operand, "DIR",
                                "The folder to make, which gives the plugin its name"};

constexpr std::string_view next_steps =
    R"(Made the plugin {0}, with an event, a discovery and their tests. Next:
  civrules test {0}
  civrules check {0}{1}
  civrules play --plugin {0}{1}
)";

Status start(const Choices& choices) {
  const std::string path = choices.text(folder_operand).value_or("");
  if (path.empty()) {
    choices.refuse(folder_operand, "name the plugin, as in \"civrules new my-events\"");
  }
  const load::Request request = rules_request(choices.with(option::plugin, {}));
  const auto rules = load_rules(request, choices);
  or_fail(game::unfit_for_play(*rules));
  or_fail(author::start_plugin({own_files_folder() + "/data/new-plugin", path, request.ruleset},
                               *rules));
  const std::string ruleset = choices.is_on_command_line(option::ruleset)
                                  ? " --ruleset " + command::as_word(request.ruleset)
                                  : "";
  print(printable(fmt::format(next_steps, command::as_word(path), ruleset)));
  return Status::success;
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
