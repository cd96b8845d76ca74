#pragma once

#include <string>
#include <variant>

#include "command/scope.hpp"
#include "game/game.hpp"

namespace civrules::command {

/// What `explain`, `odds` and `why` are asked.
struct Question {
  using Matter = std::variant<EffectType, EventId, EventEffectId, EffectId, DiscoveryId, BuildItem>;

  Matter matter;
  /// It has a city if the matter is a discovery or an item.
  Context context;
  /// The subject and the details in words, such as "Rome (Science)".
  std::string where;
};

/// Reads `[KIND] NAME [SUBJECT] [DETAIL...]` to the end of the line. Without a subject, it takes
/// what suits the matter from those that the scope implies. Throws a Fault.
Question read_question(Reader& reader, const game::Game& game, const Scope& scope);

/// Adds to a context for as long as the words are details, such as `science` or `against Bo`, and
/// gives them back in their full spelling. Throws a Fault.
std::string read_details(Reader& reader, const game::Game& game, const Scope& scope,
                         Context& context, EventId event = {});

/// Takes the name of an event effect if it is written in full, as `plugin:section`.
EventEffectId accept_qualified_section(Reader& reader, const Ruleset& rules);

}  // namespace civrules::command
