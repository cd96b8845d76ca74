#include "mechanics/player/tech_cost.hpp"

#include <algorithm>

#include "engine/derived_facts.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/player/tech_tree.hpp"

namespace civrules {
namespace {

/// The percentage of a tech's cost that the player pays. The weakest computer players pay more.
int science_cost_pct(const Player& player) {
  return player.ai == AiLevel::novice || player.ai == AiLevel::handicapped ? 250 : 100;
}

/// The number of techs that costs grow with. It includes "None" and future techs.
int techs_counted(const Player& player) {
  return player.tech_count() + 1;
}

/// The cost less the discount for the other players who know the tech.
double after_leakage(const GameFacts& game, PlayerId player, TechId tech, double cost) {
  const TechLeakage style = game.rules().research.leakage;
  if (style == TechLeakage::none || game.effect(EffectType::tech_leakage, player) <= 0) {
    return cost;
  }
  const std::vector<PlayerId> members = research_members(game, player);
  int players = 0;
  int knowing = 0;
  for (const PlayerId other : game.world.players()) {
    if (!game.player(other).alive ||
        (style == TechLeakage::normal_players && game.player(other).is_barbarian())) {
      continue;
    }
    ++players;
    const auto hears_from = [&](PlayerId member) { return has_embassy(game.world, member, other); };
    if (has_more(game, other, player, tech) &&
        (style != TechLeakage::embassies ||
         (std::ranges::count(members, other) == 0 && std::ranges::any_of(members, hears_from)))) {
      ++knowing;
    }
  }
  return std::max(
      0.0, cost - cost * knowing * game.settings()[Setting::techleak] / std::max(players, 1) / 100);
}

double mean_over(const std::vector<PlayerId>& members, auto&& value) {
  double total = 0;
  for (const PlayerId member : members) {
    total += value(member);
  }
  return total / static_cast<double>(members.size());
}

}  // namespace

int tech_cost(const GameFacts& game, PlayerId player, TechId tech) {
  return tech != future_tech && game.player(player).techs.contains(tech)
             ? 0
             : full_tech_cost(game, player, tech);
}

int full_tech_cost(const GameFacts& game, PlayerId player, TechId tech) {
  const ResearchRules& rules = game.rules().research;
  const std::vector<PlayerId> members = research_members(game, player);
  // The price stays fractional until the last step.
  const double listed =
      tech == future_tech || rules.cost_style == TechCostStyle::civ_1_2
          ? static_cast<double>(rules.base_cost) * techs_counted(game.player(player))
          : game.tables().techs[tech].list_price;
  const double scaled = mean_over(members, [&](PlayerId member) {
    return listed * game.effect(EffectType::tech_cost_factor, member);
  });
  const double reduced = after_leakage(game, player, tech, scaled);
  const double cost = mean_over(members, [&](PlayerId member) {
    const int pct = science_cost_pct(game.player(member));
    return pct == 100 ? reduced : reduced * pct / 100;
  });
  return std::max(1, as_amount(game, cost * (game.settings()[Setting::sciencebox] / 100.0)));
}

int tech_upkeep(const GameFacts& game, PlayerId player) {
  const ResearchRules& rules = game.rules().research;
  if (rules.upkeep_style == TechUpkeepStyle::none) {
    return 0;
  }
  const Player& facts = game.player(player);
  const std::int64_t count = techs_counted(facts);
  const std::int64_t future = facts.future_techs;
  std::int64_t by_count = rules.base_cost * count * (count + 1) / 2;
  double upkeep = 0;
  if (rules.cost_style != TechCostStyle::civ_1_2) {
    for (const TechId tech : facts.techs - TechSet{tech_none}) {
      upkeep += game.tables().techs[tech].list_price;
    }
    by_count =
        future > 0 ? rules.base_cost * (future * (2 * count + future + 1) + 2 * count) / 2 : 0;
  }
  upkeep += static_cast<double>(by_count);
  const std::vector<PlayerId> members = research_members(game, player);
  // Freeciv adds these two factors here, though it multiplies them in a tech's cost.
  upkeep *= mean_over(members, [&](PlayerId member) {
    return game.effect(EffectType::tech_cost_factor, member) +
           science_cost_pct(game.player(member)) / 100.0;
  });
  upkeep *= game.settings()[Setting::sciencebox] / 100.0;
  upkeep = upkeep / static_cast<double>(members.size()) / std::max(rules.upkeep_divider, 1);
  upkeep -= game.effect(EffectType::tech_upkeep_free, player);
  return as_amount(game, upkeep * static_cast<double>(rules.upkeep_style == TechUpkeepStyle::cities
                                                          ? facts.cities.size()
                                                          : 1));
}

}  // namespace civrules
