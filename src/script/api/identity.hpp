#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/game.hpp"

// What scripts know an object by: its class, its number and its name.

namespace civrules::script {

using game::Game;
using game::ScriptObject;
using game::ScriptValue;

/// False for a unit or a city that is gone.
bool exists(const Game& game, ScriptObject object);
/// Its class, or `nonexistent`.
inline ScriptType present_type(const Game& game, ScriptObject object) {
  return exists(game, object) ? object.type : ScriptType::nonexistent;
}

/// The field `id`. As in Freeciv, units and cities share one series, and none has 0.
int public_id(const Game& game, ScriptObject object);
/// The reverse. The object need not exist.
ScriptObject object_with_public_id(const Game& game, ScriptType type, int id);

/// Null unless the object is one of the ruleset's definitions.
const NamedDefinition* definition_of(const Game& game, ScriptObject object);
/// Finds a definition, a player, a team or a direction by name, in any case.
std::optional<ScriptObject> find_named(const Game& game, ScriptType type, std::string_view name);
/// Its rule name or its own name. Empty if it has neither.
std::string object_name(const Game& game, ScriptObject object);
/// As `tostring` gives it, such as "<City #122 Roma>".
std::string object_text(const Game& game, ScriptObject object);

/// The player's team. One without a team is alone in one of its own.
ScriptObject team_of(const Game& game, PlayerId player);

}  // namespace civrules::script
