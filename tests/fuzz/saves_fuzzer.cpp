#include <filesystem>
#include <fstream>
#include <map>

#include <fmt/core.h>
#include <unistd.h>

#include "fuzz/support.hpp"
#include "import/freeciv_save.hpp"
#include "match/match.hpp"
#include "rules/dialect.hpp"
#include "script/interpreter.hpp"

namespace civrules::fuzz {
namespace {

/// Loading would take nearly all the time, so each version's ruleset is loaded once. The plugin is
/// for the state that an exported script saves.
std::shared_ptr<const Ruleset> classic_of(Dialect version) {
  static std::map<Dialect, std::shared_ptr<const Ruleset>> loaded;
  std::shared_ptr<const Ruleset>& rules = loaded[version];
  if (!rules) {
    Report report;
    rules = load::load_ruleset(
        {.ruleset = "classic",
         .plugins = {source_folder() + "/rulesets/chronicles"},
         .data_path = load::with_version_first(load::default_data_path(), version)},
        report);
    insist(rules && rules->dialect == version,
           fmt::format("this needs the classic ruleset of Freeciv {}", name_of(version)));
  }
  return rules;
}

void play_on(import::ImportedGame imported) {
  game::Game& game = imported.game;
  script::start(game);
  run_saved_script(game, imported.script);
  if (game.world.players().empty() && game.grid().size() > 0) {
    const std::vector<game::PlayerSetup> seats(2, {.ai = AiLevel::hard});
    if (start_game(game, seats, imported.start_positions)) {
      return;
    }
  }
  if (!game.world.players().empty()) {
    match::Match(std::move(game)).play_turn();
  }
}

}  // namespace

/// A save or a scenario of Freeciv 3.0, 3.1 or 3.2, for the classic ruleset. One that imports must
/// be fit to play on.
void try_input(std::string_view input) {
  const auto path = std::filesystem::temp_directory_path() / fmt::format("fuzz-{}.sav", ::getpid());
  std::ofstream(path, std::ios::binary) << input;

  Report report;
  const auto save = import::FreecivSave::open(path, report);
  auto imported = save ? save->import(classic_of(save->version()), 1, report) : std::nullopt;
  std::filesystem::remove(path);
  insist(imported || report.has_errors(), render(report));
  if (imported) {
    play_on(std::move(*imported));
  }
}

}  // namespace civrules::fuzz
