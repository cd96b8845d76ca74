#pragma once

#include "game/commands.hpp"
#include "game/game.hpp"
#include "game/messages/refuse.hpp"
#include "game/setup.hpp"
#include "game/setup_checks.hpp"

// The handlers of each command. `check` returns the reason to refuse it, if any, and `apply`
// carries it out and cannot refuse. Before either runs, execute.cpp has checked that the actor is
// alive and owns the command's `unit` or `city`.
//
// A `check` that reads facts which may be hidden from the actor also takes a FogObserver. It runs
// first with the actor's knowledge, which decides whether the command is refused, and then with
// full knowledge. If only the second run objects, the actor is told why, and the command's `fail`,
// if it has one, runs instead of `apply`.

namespace civrules::game {

// units.cpp
std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const Move& order);
void apply(Game& game, PlayerId actor, const Move& order);
void fail(Game& game, PlayerId actor, const Move& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const GoTo& order);
void apply(Game& game, PlayerId actor, const GoTo& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const Explore& order);
void apply(Game& game, PlayerId actor, const Explore& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const AutoWork& order);
void apply(Game& game, PlayerId actor, const AutoWork& order);
std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const SetActivity& order);
void apply(Game& game, PlayerId actor, const SetActivity& order);
std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const Act& order);
void apply(Game& game, PlayerId actor, const Act& order);
void fail(Game& game, PlayerId actor, const Act& order);
std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const Load& order);
void apply(Game& game, PlayerId actor, const Load& order);
std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const Unload& order);
void apply(Game& game, PlayerId actor, const Unload& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const NameUnit& order);
void apply(Game& game, PlayerId actor, const NameUnit& order);

// cities.cpp
std::optional<Refusal> check(const Game& game, PlayerId actor, const SetProduction& order);
void apply(Game& game, PlayerId actor, const SetProduction& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const SetWorklist& order);
void apply(Game& game, PlayerId actor, const SetWorklist& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const Buy& order);
void apply(Game& game, PlayerId actor, const Buy& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const Sell& order);
void apply(Game& game, PlayerId actor, const Sell& order);
std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const SetWorker& order);
void apply(Game& game, PlayerId actor, const SetWorker& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const ChangeSpecialist& order);
void apply(Game& game, PlayerId actor, const ChangeSpecialist& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const ArrangeWorkers& order);
void apply(Game& game, PlayerId actor, const ArrangeWorkers& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const RenameCity& order);
void apply(Game& game, PlayerId actor, const RenameCity& order);
void apply(Game& game, PlayerId actor, const AllowDisbanding& order);

// players.cpp
std::optional<Refusal> check(const Game& game, PlayerId actor, const SetRates& order);
void apply(Game& game, PlayerId actor, const SetRates& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const SetResearch& order);
void apply(Game& game, PlayerId actor, const SetResearch& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const SetGoal& order);
void apply(Game& game, PlayerId actor, const SetGoal& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const ChangeGovernment& order);
void apply(Game& game, PlayerId actor, const ChangeGovernment& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const SetMultiplier& order);
void apply(Game& game, PlayerId actor, const SetMultiplier& order);
std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const Propose& order);
void apply(Game& game, PlayerId actor, const Propose& order);
std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const Answer& order);
void apply(Game& game, PlayerId actor, const Answer& order);
void fail(Game& game, PlayerId actor, const Answer& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const CancelTreaty& order);
void apply(Game& game, PlayerId actor, const CancelTreaty& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const WithdrawVision& order);
void apply(Game& game, PlayerId actor, const WithdrawVision& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const WithdrawTiles& order);
void apply(Game& game, PlayerId actor, const WithdrawTiles& order);
std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId actor,
                             const PlaceExtra& order);
void apply(Game& game, PlayerId actor, const PlaceExtra& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const Choose& order);
void apply(Game& game, PlayerId actor, const Choose& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const LaunchSpaceship& order);
void apply(Game& game, PlayerId actor, const LaunchSpaceship& order);
void apply(Game& game, PlayerId actor, const Surrender& order);
std::optional<Refusal> check(const Game& game, PlayerId actor, const EndTurn& order);
void apply(Game& game, PlayerId actor, const EndTurn& order);

// editing.cpp and give.cpp: the operator's commands, which have no actor.
std::optional<Refusal> check(const Game& game, const AdvanceTurn& order);
void apply(Game& game, const AdvanceTurn& order);
std::optional<Refusal> check(const Game& game, const MakeMap& order);
void apply(Game& game, const MakeMap& order);
std::optional<Refusal> check(const Game& game, const EditTile& order);
void apply(Game& game, const EditTile& order);
std::optional<Refusal> check(const Game& game, const AddPlayer& order);
void apply(Game& game, const AddPlayer& order);
std::optional<Refusal> check(const Game& game, const AddCity& order);
void apply(Game& game, const AddCity& order);
std::optional<Refusal> check(const Game& game, const AddUnit& order);
void apply(Game& game, const AddUnit& order);
std::optional<Refusal> check(const Game& game, const Give& order);
void apply(Game& game, const Give& order);
std::optional<Refusal> check(const Game& game, const SetField& order);
void apply(Game& game, const SetField& order);
std::optional<Refusal> check(const Game& game, const SetRelation& order);
void apply(Game& game, const SetRelation& order);
std::optional<Refusal> check(const Game& game, const ChangeSetting& order);
void apply(Game& game, const ChangeSetting& order);
std::optional<Refusal> check(const Game& game, const SetController& order);
void apply(Game& game, const SetController& order);
std::optional<Refusal> check(const Game& game, const FixDice& order);
void apply(Game& game, const FixDice& order);
std::optional<Refusal> check(const Game& game, const FireEvent& order);
void apply(Game& game, const FireEvent& order);
std::optional<Refusal> check(const Game& game, const RunScript& order);
void apply(Game& game, const RunScript& order);

/// Refuses a subject that names something which does not exist.
std::optional<Refusal> check_subject(const Game& game, const CommandSubject& subject);
/// Whether the ruleset has such a value for requirements of the kind.
bool is_defined(const Ruleset& rules, RequirementKind kind, int value);

inline std::optional<Refusal> check_tile(const Game& game, TileId tile) {
  return require(game.has(tile), refusal::no_such_tile);
}

/// Checks that a name is valid and unused. `present_holder` has the name now, if anyone does, and
/// `holder` is to get it. Keeping one's own name is allowed.
template <class IdType>
std::optional<Refusal> check_new_name(std::string_view name, IdType present_holder,
                                      IdType holder = {}) {
  if (present_holder && present_holder != holder) {
    return refuse(refusal::name_taken, name);
  }
  return check_name(name);
}

}  // namespace civrules::game
