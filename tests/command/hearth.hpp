#pragma once

#include <cstdlib>
#include <string>
#include <vector>

#include <boost/test/unit_test.hpp>

#include "command/command.hpp"
#include "game/execute.hpp"
#include "game/setup.hpp"
#include "load/load.hpp"

namespace civrules {

inline std::string source_folder() {
  const char* folder = std::getenv("CIVRULES_SOURCE");
  BOOST_TEST_REQUIRE(folder != nullptr, "CIVRULES_SOURCE must name the source tree");
  return folder;
}

inline std::shared_ptr<const Ruleset> hearth() {
  static const auto rules = [] {
    Report report;
    return load::load_ruleset({.ruleset = "hearth", .own_folders = {source_folder() + "/rulesets"}},
                              report);
  }();
  BOOST_TEST_REQUIRE(bool(rules));
  return rules;
}

inline void run_command(const std::string& line, game::Game& game) {
  const auto order = command::parse(line, game);
  BOOST_TEST_REQUIRE(bool(order), line << ": " << (order ? "" : order.error().message));
  const std::optional<game::Refusal> refusal = execute(game, order->actor, order->command);
  BOOST_TEST_REQUIRE(!refusal, line << ": " << (refusal ? refusal->text : ""));
}

/// A game of our own ruleset, built by these lines of a scenario.
inline game::Game hearth_game(const std::vector<std::string>& lines) {
  game::Game game = *game::empty_game(hearth(), 1);
  for (const std::string& line : lines) {
    run_command(line, game);
  }
  return game;
}

}  // namespace civrules
