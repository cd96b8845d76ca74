#pragma once

#include "command/explanation.hpp"
#include "engine/events/targets.hpp"

// The parts of an explanation that are about targets and choices.

namespace civrules::command {

/// Such as "Rome", "4,7" or "Warriors @u12".
std::string thing_name(const game::Game& game, TargetThing thing);

/// Such as "target_ports picks 1 of 3 candidates".
std::string pick_summary(const game::Game& game, EventTargetId id, const Context& context);
/// Why each thing of the target's kind is picked or passed over. Tiles that are out of reach, or
/// have another owner, are left out.
std::vector<RuleEvaluation> evaluate_candidates(const game::Game& game, EventTargetId id,
                                                const Context& context);

RuleEvaluation evaluate_option(const game::Game& game, ChoiceOptionId id, const Context& context);
/// The context of the player's oldest open choice that has the option, or else `context` itself.
Context context_of_option(const game::Game& game, ChoiceOptionId id, const Context& context);

/// The candidates of the outcome's target, and the options of the choice that it is.
std::vector<RuleEvaluation> evaluate_story(const game::Game& game, OutcomeId id, Context context);

}  // namespace civrules::command
