#include "command/story_explanation.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "base/overloaded.hpp"
#include "base/text.hpp"
#include "engine/events/pick_chances.hpp"
#include "game/outcome/choices.hpp"

namespace civrules::command {
namespace {

using game::Game;

/// The things that a reader might expect the target to look at.
std::vector<TargetThing> things_of_kind(const World& world, TargetKind kind,
                                        const std::vector<TargetThing>& in_reach) {
  std::vector<TargetThing> things;
  switch (kind) {
    case TargetKind::city: things.assign(world.cities().begin(), world.cities().end()); break;
    case TargetKind::player: things.assign(world.players().begin(), world.players().end()); break;
    case TargetKind::tile: return in_reach;
    case TargetKind::unit:
      for (const PlayerId player : world.players()) {
        things.insert(things.end(), world.player(player).units.begin(),
                      world.player(player).units.end());
      }
      break;
  }
  return things;
}

std::string wrong_owner_text(const Game& game, const EventTarget& target, const Context& context,
                             TargetThing thing) {
  if (target.owners == TargetOwners::other && !context.other_player) {
    return "needs to be of \"Other\", but there is no other player";
  }
  const PlayerId owner = owner_of(game.world, thing);
  const std::string found = !game.player(owner).alive           ? "they are out of the game"
                            : target.kind != TargetKind::player ? "its owner is " + game.name(owner)
                            : game.player(owner).is_barbarian() ? "they are barbarians"
                                                                : "they are not";
  return fmt::format("needs to be of \"{}\", but {}", name_of(target.owners), found);
}

/// `chance` is nothing if it is not known.
RuleEvaluation evaluate_pick(const EventTarget& target, const TargetCandidates& candidates,
                             std::size_t place, std::optional<double> chance) {
  const std::int64_t score = candidates.all[place].score;
  if (chance != 0) {
    return {.applies = true,
            .verdict = !chance       ? "may be picked"
                       : chance == 1 ? "is picked"
                                     : "is picked with a chance of " + percent_text(*chance)};
  }
  std::string reason = "the target's count or chance is 0";
  if (candidates.count > 0 && place >= candidates.count && target.pick != TargetPick::random) {
    const std::int64_t last = candidates.all[candidates.count - 1].score;
    reason = score == last
                 ? fmt::format("its \"by\" is {}, and of equals the oldest is picked", score)
                 : fmt::format("its \"by\" is {}, and the pick stops at {}", score, last);
  } else if (score == 0 && target.pick == TargetPick::random) {
    reason = "its weight is 0";
  }
  return {.obstacles = {{reason}}};
}

}  // namespace

std::string thing_name(const Game& game, TargetThing thing) {
  const SubjectNameResolver scope(game);
  return std::visit(
      Overloaded{[&](TileId id) { return tile_text(game.grid(), id); },
                 [&](UnitId id) { return game.name(id) + " " + scope.word_for({.unit = id}); },
                 [&](auto id) { return game.name(id); }},
      thing);
}

std::string pick_summary(const Game& game, EventTargetId id, const Context& context) {
  const EventTarget& target = game.rules().targets[id];
  const TargetCandidates found = find_candidates(game.world, target, context);
  if (!found.fault.empty()) {
    return fmt::format("{} picks nothing, since {}", target.section, found.fault);
  }
  if (found.all.empty()) {
    return fmt::format("{} has no candidate{}", target.section,
                       target.within && !context.tile ? ", since it needs a tile" : "");
  }
  return fmt::format("{} picks {}{} of {}", target.section,
                     found.chance < found.chance_sides ? "up to " : "", found.count,
                     counted(std::ssize(found.all), "candidate"));
}

std::vector<RuleEvaluation> evaluate_candidates(const Game& game, EventTargetId id,
                                                const Context& context) {
  const World& world = game.world;
  const EventTarget& target = game.rules().targets[id];
  const TargetCandidates candidates = find_candidates(world, target, context);
  if (!candidates.fault.empty()) {
    return {};
  }
  const auto chances = pick_chances(candidates, target.pick);
  std::map<TargetThing, std::size_t> places;
  for (const auto& each : candidates.all) {
    places.emplace(each.thing, places.size());
  }
  const std::vector<TargetThing> in_reach = *things_in_reach(world, target, context);
  const std::set<TargetThing> near(in_reach.begin(), in_reach.end());

  std::vector<RuleEvaluation> evaluations;
  for (const TargetThing thing : things_of_kind(world, target.kind, in_reach)) {
    RuleEvaluation& found = evaluations.emplace_back();
    if (const auto place = places.find(thing); place != places.end()) {
      found = evaluate_pick(target, candidates, place->second,
                            chances ? std::optional((*chances)[place->second]) : std::nullopt);
    } else if (!has_wanted_owner(world, target, context, thing)) {
      found.obstacles.push_back({wrong_owner_text(game, target, context, thing)});
    } else if (!near.contains(thing)) {
      found.obstacles.push_back({"is not within reach"});
    } else {
      found.obstacles =
          unmet_parts(world, target.condition, candidate_context(world, context, thing));
    }
    if (!found.applies) {
      found.verdict = "is passed over";
    }
    found.name = thing_name(game, thing);
    found.span = target.span;
  }
  return evaluations;
}

RuleEvaluation evaluate_option(const Game& game, ChoiceOptionId id, const Context& context) {
  const ChoiceOption& option = game.rules().options[id];
  std::vector<ExplanationReason> obstacles = unmet_parts(game.world, option.condition, context);
  const bool is_open = obstacles.empty();
  return {.name = option.section,
          .span = option.span,
          .applies = is_open,
          .verdict = is_open ? "is open" : "is closed",
          .obstacles = std::move(obstacles)};
}

Context context_of_option(const Game& game, ChoiceOptionId id, const Context& context) {
  const DeferredOutcome* open = game::choice_for(game, context.player, {id});
  return open != nullptr ? open->parts.in(game.world) : context;
}

std::vector<RuleEvaluation> evaluate_story(const Game& game, OutcomeId id, Context context) {
  const Outcome& outcome = game.rules().outcomes[id];
  std::vector<RuleEvaluation> evaluations;
  if (outcome.target) {
    evaluations = evaluate_candidates(game, outcome.target, context);
    const EventTarget& target = game.rules().targets[outcome.target];
    const TargetCandidates candidates = find_candidates(game.world, target, context);
    if (candidates.all.empty()) {
      return evaluations;
    }
    context = picked_context(game.world, target, context, candidates.all.front().thing);
  }
  if (outcome.kind == OutcomeKind::choice) {
    for (const ChoiceOptionId option : game.rules().choices[outcome.as<EventChoiceId>()].options) {
      evaluations.push_back(evaluate_option(game, option, context));
    }
  }
  return evaluations;
}

}  // namespace civrules::command
