#include <filesystem>
#include <fstream>

#include <fmt/core.h>
#include <unistd.h>

#include "fuzz/support.hpp"
#include "import/freeciv_save.hpp"
#include "match/match.hpp"

namespace civrules::fuzz {

/// A Freeciv save of the classic ruleset. One that imports must be fit to play on.
void try_input(std::string_view input) {
  static const auto rules = [] {
    Report report;
    return load::load_ruleset({.ruleset = "classic", .data_path = load::default_data_path()},
                              report);
  }();
  insist(rules != nullptr, "this needs Freeciv's classic ruleset");
  const auto path = std::filesystem::temp_directory_path() / fmt::format("fuzz-{}.sav", ::getpid());
  std::ofstream(path, std::ios::binary) << input;

  Report report;
  const auto save = import::FreecivSave::open(path, report);
  auto imported = save ? save->import(rules, 1, report) : std::nullopt;
  std::filesystem::remove(path);
  insist(imported || report.has_errors(), render(report));
  if (imported && !imported->game.world.players().empty()) {
    match::Match(std::move(imported->game)).play_turn();
  }
}

}  // namespace civrules::fuzz
