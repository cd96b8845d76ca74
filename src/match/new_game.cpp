#include "match/new_game.hpp"

#include <utility>

#include "script/interpreter.hpp"

namespace civrules::match {

Result<game::Game, Failure> new_game(std::shared_ptr<const Ruleset> rules,
                                     game::NewGameOptions options) {
  options.prepare = [more = std::move(options.prepare)](game::Game& game) {
    script::start(game);
    if (more) {
      more(game);
    }
  };
  return game::new_game(std::move(rules), options);
}

Result<game::Game, Failure> empty_game(std::shared_ptr<const Ruleset> rules, std::uint64_t seed,
                                       game::ScriptObserver* observer) {
  Result<game::Game, Failure> game = game::empty_game(std::move(rules), seed);
  if (game) {
    game->scripts.observer = observer;
    script::start(*game);
  }
  return game;
}

}  // namespace civrules::match
