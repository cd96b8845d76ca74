#pragma once

#include <string>
#include <variant>

#include "command/subject_name_resolver.hpp"
#include "game/game.hpp"

namespace civrules::command {

/// The rule or definition that a question is about.
using QuestionTarget = std::variant<EffectType, EventId, EventEffectId, EffectId, DiscoveryId,
                                    BuildItem, EventTargetId, EventChoiceId, ChoiceOptionId>;

/// A parsed question to `explain`, `odds` or `why`.
struct RulesQuestion {
  QuestionTarget target;
  /// It has a city if the target is a discovery or an item.
  Context context;
  /// The subject and the details in words, such as "Rome (Science)".
  std::string where;
};

/// Reads `[KIND] NAME [SUBJECT] [DETAIL...]` to the end of the line. If the line names no subject,
/// the one that suits the target is taken from `scope.implied`. Throws a CommandParseError.
RulesQuestion read_question(WordReader& reader, const game::Game& game,
                            const SubjectNameResolver& scope);

/// Reads details, such as `science` or `against Bo`, into `context` until a word is not one.
/// Returns the details spelt out in full. Throws a CommandParseError.
std::string read_details(WordReader& reader, const game::Game& game,
                         const SubjectNameResolver& scope, Context& context, EventId event = {});

/// Takes the name of an event effect if it is written in full, as `plugin:section`.
EventEffectId accept_qualified_section(WordReader& reader, const Ruleset& rules);

}  // namespace civrules::command
