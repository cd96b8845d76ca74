#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/bit_set.hpp"
#include "game/scripts/script_state.hpp"
#include "game/scripts/script_value.hpp"
#include "rules/ruleset.hpp"

namespace civrules::game {

class Game;

/// Runs the scripts of one game. This is all that the game knows of their language. A fault in a
/// script becomes one of the game's warnings.
class ScriptInterpreter {
 public:
  struct SavedVariables {
    std::string bytes;
    /// The names of the values that `bytes` lacks.
    std::vector<std::string> left_out;
  };

  ScriptInterpreter() = default;
  ScriptInterpreter(const ScriptInterpreter&) = delete;
  ScriptInterpreter& operator=(const ScriptInterpreter&) = delete;
  virtual ~ScriptInterpreter() = default;

  /// Runs the ruleset's files.
  virtual void run_files(Game& game) = 0;
  /// Runs more code among them. Messages call it `name`. Returns false if it ends in an error.
  virtual bool run(Game& game, std::string_view name, std::string_view code) = 0;
  virtual void call_handlers(Game& game, ScriptSignal signal,
                             std::span<const ScriptValue> arguments) = 0;
  /// Makes the edits that had to wait for the end of a step: see signals.hpp.
  virtual void make_waiting_edits(Game& game) = 0;
  /// Drops them instead, with a warning.
  virtual void drop_waiting_edits(Game& game) = 0;
  virtual SavedVariables save(const Game& game) = 0;
};

/// Makes an interpreter that holds the variables of the game's ScriptState.
using ScriptInterpreterFactory = std::unique_ptr<ScriptInterpreter> (*)(Game& game);

/// An author's tool that follows what scripts do.
class ScriptObserver {
 public:
  ScriptObserver() = default;
  ScriptObserver(const ScriptObserver&) = delete;
  ScriptObserver& operator=(const ScriptObserver&) = delete;
  virtual ~ScriptObserver() = default;

  /// Called as each line of one of the ruleset's files begins to run.
  virtual void on_line(const Ruleset& /*rules*/, FileId /*file*/, int /*line*/) {}
  /// May choose the result of a random draw, from 0 to `count` - 1.
  virtual std::optional<std::int64_t> choose(std::int64_t /*count*/) { return std::nullopt; }
  /// Called before each entry of the API that changes the game.
  virtual void on_edit(const Game& /*game*/, std::string_view /*entry*/,
                       std::span<const ScriptValue> /*arguments*/) {}
};

/// A game's scripts. An interpreter cannot be copied, so a copy holds the saved variables, and gets
/// an interpreter of its own when it first needs one.
class GameScripts {
 public:
  /// What the game and its scripts are in the middle of. All of it is empty between commands.
  struct Progress {
    /// How many UninterruptedStep objects exist.
    int open_steps = 0;
    /// How many signals that were sent within such a step are being handled.
    int mid_step_signals = 0;
    bool has_waiting_edits = false;
    /// The tiles that such a handler has changed, on which a unit may no longer be able to stay.
    std::vector<TileId> tiles_to_clear;
    /// The units whose loss scripts are hearing of.
    std::vector<UnitId> dying_units;
  };

  GameScripts() = default;
  explicit GameScripts(std::optional<ScriptState> saved);
  /// A copy of the game's scripts.
  explicit GameScripts(const Game& game);

  /// Nothing until a script has run. Its `variables` may be stale: see saved_state().
  std::optional<ScriptState> state;
  /// It must be set before a script can run.
  ScriptInterpreterFactory factory = nullptr;
  /// May be null. Copies of the game share it.
  ScriptObserver* observer = nullptr;
  Progress progress;
  /// Counts the changes that scripts make to the game, so that a caller can tell that there was
  /// one.
  std::uint64_t edit_count = 0;

  bool hears(ScriptSignal signal) const { return heard_.contains(signal); }
  /// Call this after changing `state->handlers`.
  void note_handlers();
  /// Starts the interpreter if need be. `game` is the one that these scripts belong to.
  ScriptInterpreter& interpreter(Game& game);
  /// The state with its variables up to date. The names of any that cannot be saved are added to
  /// `left_out`. Call it only between commands.
  std::optional<ScriptState> saved_state(const Game& game,
                                         std::vector<std::string>* left_out = nullptr) const;

 private:
  BitSet<ScriptSignal> heard_;
  std::unique_ptr<ScriptInterpreter> interpreter_;
};

}  // namespace civrules::game
