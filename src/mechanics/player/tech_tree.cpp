#include "mechanics/player/tech_tree.hpp"

#include <algorithm>

#include "base/copy_of.hpp"
#include "engine/conditions/evaluate.hpp"

namespace civrules {
namespace {

/// False if the condition fails on something that never changes, such as the player's nation.
bool could_ever_hold(const GameFacts& game, PlayerId player, const Condition& condition) {
  return std::ranges::none_of(literals(condition), [&](const ConditionLiteral& each) {
    return info_of(each.requirement().kind).cache.lifetime ==
               RequirementCaching::Lifetime::whole_game &&
           evaluate(game.world, each.requirement(), World::context(player)) ==
               (each.present ? Truth::no : Truth::yes);
  });
}

TechId cheapest_step(const GameFacts& game, PlayerId player, TechId goal) {
  TechId cheapest;
  const auto price = [&](TechId tech) { return game.tables().techs[tech].list_price; };
  for (const TechId tech : techs_toward(game, player, goal)) {
    if ((!cheapest || price(tech) < price(cheapest)) && is_researchable(game, player, tech)) {
      cheapest = tech;
    }
  }
  return cheapest;
}

/// Follows the first requirement of each tech down from the goal, and then the other branches in
/// the order in which they were passed. Known techs are walked too, which bears on that order.
TechId first_step(const GameFacts& game, PlayerId player, TechId goal) {
  std::vector branches{goal};
  TechSet passed{tech_none, goal};
  for (std::size_t branch = 0; branch < branches.size(); ++branch) {
    for (TechId tech = branches[branch]; tech;) {
      if (is_researchable(game, player, tech)) {
        return tech;
      }
      const Tech& rules = game.rules().techs[tech];
      std::vector needs{rules.req1, rules.req2, rules.root_req};
      std::ranges::copy(game.tables().techs[tech].roots, std::back_inserter(needs));
      tech = {};
      for (const TechId need : needs) {
        if (need && !passed.contains(need)) {
          passed.insert(need);
          (tech ? branches.emplace_back() : tech) = need;
        }
      }
    }
  }
  return {};
}

}  // namespace

std::vector<PlayerId> research_members(const GameFacts& game, PlayerId player) {
  if (game.player(player).team < 0) {
    return {player};
  }
  std::vector<PlayerId> members = copy_of(game.world.players());
  std::erase_if(members, [&](PlayerId other) {
    return other != player && (!game.player(other).alive || game.world.research_holder(other) !=
                                                                game.world.research_holder(player));
  });
  return members;
}

bool has_more(const GameFacts& game, PlayerId holder, PlayerId than, TechId tech) {
  return tech == future_tech ? game.player(holder).future_techs > game.player(than).future_techs
                             : game.player(holder).techs.contains(tech);
}

bool is_researchable(const GameFacts& game, PlayerId player, TechId tech) {
  if (tech == future_tech) {
    return researchable_techs(game, player).front() == future_tech;
  }
  const Tech& rules = game.rules().techs[tech];
  const TechSet& known = game.player(player).techs;
  if (known.contains(tech) || rules.disabled || !known.contains(rules.req1) ||
      !known.contains(rules.req2) || !known.includes(game.tables().techs[tech].roots)) {
    return false;
  }
  return rules.research_reqs.is_trivial() ||
         std::ranges::any_of(research_members(game, player), [&](PlayerId member) {
           return holds(game.world, rules.research_reqs, World::context(member));
         });
}

std::optional<Obstacle> research_obstacle(const GameFacts& game, PlayerId player, TechId tech) {
  const bool is_known = tech != future_tech && game.player(player).techs.contains(tech);
  return unless(is_researchable(game, player, tech),
                is_known ? obstacle::tech_known : obstacle::prerequisites_missing);
}

std::vector<TechId> researchable_techs(const GameFacts& game, PlayerId player) {
  std::vector<TechId> techs;
  for (const TechId tech : game.rules().techs.ids()) {
    if (tech != tech_none && is_researchable(game, player, tech)) {
      techs.push_back(tech);
    }
  }
  return techs.empty() ? std::vector{future_tech} : techs;
}

bool is_obtainable(const GameFacts& game, PlayerId player, TechId tech, bool allow_holes) {
  const TechSet& known = game.player(player).techs;
  if (allow_holes && tech != future_tech) {
    return !known.contains(tech) && !game.rules().techs[tech].disabled &&
           known.includes(game.tables().techs[tech].roots);
  }
  return is_researchable(game, player, tech);
}

bool is_stealable(const GameFacts& game, PlayerId thief, PlayerId victim, TechId tech) {
  return has_more(game, victim, thief, tech) &&
         (tech == future_tech ||
          is_obtainable(game, thief, tech, game.rules().research.steal_allows_holes));
}

bool is_reachable(const GameFacts& game, PlayerId player, TechId tech) {
  return std::ranges::all_of(techs_toward(game, player, tech), [&](TechId id) {
    const Tech& needed = game.rules().techs[id];
    return !needed.disabled && needed.root_req != id &&
           could_ever_hold(game, player, needed.research_reqs);
  });
}

TechSet techs_toward(const GameFacts& game, PlayerId player, TechId goal) {
  const TechSet& known = game.player(player).techs;
  TechSet missing;
  for (std::vector open{goal}; !open.empty();) {
    const TechId tech = open.back();
    open.pop_back();
    if (tech && !known.contains(tech) && !missing.contains(tech)) {
      missing.insert(tech);
      open.push_back(game.rules().techs[tech].req1);
      open.push_back(game.rules().techs[tech].req2);
      for (const TechId root : game.tables().techs[tech].roots) {
        open.push_back(root);
      }
    }
  }
  return missing;
}

TechId next_step(const GameFacts& game, PlayerId player, TechId goal) {
  if (!goal || game.player(player).techs.contains(goal)) {
    return {};
  }
  return game.player(player).ai ? cheapest_step(game, player, goal)
                                : first_step(game, player, goal);
}

}  // namespace civrules
