#include "game/scripts/game_scripts.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "game/game.hpp"

namespace civrules::game {

GameScripts::GameScripts(std::optional<ScriptState> saved) : state(std::move(saved)) {
  note_handlers();
}

GameScripts::GameScripts(const Game& game) : GameScripts(game.scripts.saved_state(game)) {
  factory = game.scripts.factory;
  observer = game.scripts.observer;
}

void GameScripts::note_handlers() {
  heard_ = {};
  for (const ScriptSignalInfo& info : script_signals()) {
    if (state && std::ranges::count(state->handlers, info.name, &ScriptHandler::signal) > 0) {
      heard_.insert(info.signal);
    }
  }
}

ScriptInterpreter& GameScripts::interpreter(Game& game) {
  if (factory == nullptr) {
    throw std::logic_error("a script is to run in a game that was given no interpreter");
  }
  if (!state) {
    state = ScriptState{.random = RandomStream(game.state.seed, "scripts")};
  }
  if (!interpreter_) {
    interpreter_ = factory(game);
  }
  return *interpreter_;
}

std::optional<ScriptState> GameScripts::saved_state(const Game& game,
                                                    std::vector<std::string>* left_out) const {
  std::optional<ScriptState> saved = state;
  if (interpreter_) {
    ScriptInterpreter::SavedVariables variables = interpreter_->save(game);
    saved->variables = std::move(variables.bytes);
    if (left_out != nullptr) {
      *left_out = std::move(variables.left_out);
    }
  }
  return saved;
}

}  // namespace civrules::game
