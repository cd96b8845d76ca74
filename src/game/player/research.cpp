#include "game/player/research.hpp"

#include <algorithm>
#include <utility>

#include "game/city/buildings.hpp"
#include "game/city/production.hpp"
#include "game/city/workers.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/messages/tell.hpp"
#include "game/player/government.hpp"
#include "game/scripts/signals.hpp"
#include "mechanics/caps.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/player/government.hpp"
#include "mechanics/player/tech_cost.hpp"
#include "mechanics/player/tech_tree.hpp"

namespace civrules::game {
namespace {

/// Without this limit, a player could learn millions of cheap future techs in one step.
constexpr int max_discoveries_at_once = 1000;

TechId target_of(const Game& game, PlayerId player) {
  return game.player(player).researching;
}

void set_target(Game& game, PlayerId player, TechId target) {
  ResearchProgress& research = game.research(player);
  if (research.bulbs_by_tech.contains(target)) {
    game.bulbs(player) += std::exchange(research.bulbs_by_tech[target], 0);
  }
  for (const PlayerId member : research_members(game, player)) {
    game.world.details(member).researching = target;
  }
}

TechId random_researchable(Game& game, PlayerId player) {
  return game.state.random.research.pick(researchable_techs(game, player));
}

void tell_members(Game& game, PlayerId player, const NewsKind<TechId>& kind, TechId tech) {
  for (const PlayerId member : research_members(game, player)) {
    tell(game, member, {}, kind, tech);
  }
}

bool can_forget(const Game& game, PlayerId player, TechId tech, bool allow_holes) {
  return std::ranges::none_of(game.player(player).techs, [&](TechId id) {
    const Tech& other = game.rules().techs[id];
    return game.tables().techs[id].roots.contains(tech) ||
           (!allow_holes && id != tech_none && (other.req1 == tech || other.req2 == tech));
  });
}

/// Turns to a random government if the player may no longer have its own, or the one that it wants.
void replace_lost_government(Game& game, PlayerId player) {
  GovernmentId& target = game.data(player).target_government;
  const bool is_changing = in_anarchy(game, player);
  const GovernmentId wanted = is_changing ? target : game.player(player).government;
  if (!wanted || can_adopt(game, player, wanted)) {
    return;
  }
  std::vector<GovernmentId> allowed = copy_of(game.rules().governments.ids());
  std::erase_if(allowed, [&](GovernmentId each) { return !can_adopt(game, player, each); });
  const GovernmentId next = allowed.empty() ? game.rules().revolution_government
                                            : game.state.random.politics.pick(allowed);
  if (is_changing) {
    target = next;
  } else {
    start_revolution(game, player, next);
  }
}

void forget(Game& game, PlayerId player, TechId tech) {
  set_tech(game, player, tech, false);
  tell_members(game, player, news::tech_lost, tech);
  for (const PlayerId member : research_members(game, player)) {
    replace_lost_government(game, member);
    for (const CityId city : game.player(member).cities) {
      if (const BuildItem item = game.data(city).production;
          item && availability_obstacle(game, city, item)) {
        replace_production(game, city);
      }
    }
  }
}

void lose_tech_for_debt(Game& game, PlayerId player) {
  std::vector<TechId> candidates{future_tech};
  if (game.player(player).future_techs == 0) {
    candidates = copy_of(game.player(player).techs - TechSet{tech_none});
    std::erase_if(candidates, [&](TechId tech) {
      return !can_forget(game, player, tech, game.rules().research.loss_allows_holes);
    });
  }
  if (candidates.empty()) {
    return;
  }
  const TechId tech = game.state.random.research.pick(candidates);
  const std::int64_t restored_pct = game.settings()[Setting::techlossrestore];
  int& bulbs = game.bulbs(player);
  bulbs =
      restored_pct < 0
          ? 0
          : saturating_add(game, bulbs, full_tech_cost(game, player, tech) * restored_pct / 100);
  forget(game, player, tech);
}

/// Makes the tech known, fires its event, and applies the consequences, such as selling obsolete
/// buildings.
void learn_tech(Game& game, PlayerId player, TechId tech, EventReason reason) {
  const bool earns_bonus = game.tables().techs_flagged[TechFlag::bonus_tech].contains(tech) &&
                           !game.world.facts().techs_ever_known.contains(tech);
  if (target_of(game, player) == tech) {
    game.research(player).just_discovered = true;
    game.research(player).free_bulbs = 0;
    game.research(player).saved_target = {};
  }
  set_tech(game, player, tech, true);
  tell_members(game, player, news::tech_learnt, tech);
  for (const PlayerId member : research_members(game, player)) {
    game.fire(
        Event::tech_researched,
        {.player = member, .reason = reason, .topic = EventTopic::of(RequirementKind::tech, tech)});
    for (const CityId city : game.player(member).cities) {
      sell_obsolete_buildings(game, city);
      grant_centre_extras(game, city);
      // Freeciv moves no citizen to the tiles that a tech brings within reach.
      if (!game.player(member).ai) {
        set_radius(game, city, radius_by_rules(game, city));
      }
    }
    if (game.player(member).ai) {
      ensure_research_target(game, member);
    }
  }
  if (earns_bonus) {
    give_free_tech(game, player);
  }
}

/// How many teams must know a tech for the player to get it free: the lower of the two effects'
/// numbers that are positive. 0 if neither is.
int parasite_threshold(const Game& game, PlayerId player) {
  const auto teams = std::ranges::count_if(game.world.players(), [&](PlayerId other) {
    return game.world.research_holder(other) == other;
  });
  const int by_count = std::max(0, game.effect(EffectType::tech_parasite, player));
  const int by_share =
      as_amount(game, teams * game.effect(EffectType::tech_parasite_pct_max, player) / 100);
  return by_count > 0 && by_share > 0 ? std::min(by_count, by_share) : std::max(by_count, by_share);
}

}  // namespace

void set_tech(Game& game, PlayerId player, TechId tech, bool known) {
  const int future_techs = std::max(0, game.player(player).future_techs + (known ? 1 : -1));
  for (const PlayerId member : research_members(game, player)) {
    if (tech == future_tech) {
      game.world.set_future_techs(member, future_techs);
    } else {
      game.world.set_tech(member, tech, known);
    }
  }
  ResearchProgress& research = game.research(player);
  if (known && research.goal == tech) {
    research.goal = {};
  }
  if (const TechId target = target_of(game, player);
      target && !is_researchable(game, player, target)) {
    set_target(game, player, next_step(game, player, research.goal));
  }
}

void acquire_tech(Game& game, PlayerId player, TechId tech, int price_pct, EventReason reason) {
  int& bulbs = game.bulbs(player);
  if (!game.settings().is_on(Setting::multiresearch)) {
    bulbs =
        saturating_add(game, bulbs, -std::int64_t{tech_cost(game, player, tech)} * price_pct / 100);
  }
  const bool was_target = target_of(game, player) == tech;
  learn_tech(game, player, tech, reason);
  // The bulbs that were meant for it may pay for the next target at once.
  if (was_target) {
    complete_research(game, player);
  }
}

void signal_tech(Game& game, PlayerId player, TechId tech,
                 const std::optional<std::string>& source) {
  signal(game, ScriptSignal::tech_researched, tech_for_scripts(game, tech), player, source);
  for (const PlayerId member : research_members(game, player)) {
    if (member != player) {
      signal(game, ScriptSignal::tech_researched, tech_for_scripts(game, tech), member, source);
    }
  }
}

void keep_free_techs(const Game& game, PlayerId player, std::vector<TechId>& candidates) {
  const FreeTechMethod method = game.rules().research.free_tech_method;
  const TechId target = target_of(game, player);
  const auto cost = [&](TechId tech) { return tech_cost(game, player, tech); };
  if (method == FreeTechMethod::goal && std::ranges::count(candidates, target) > 0) {
    candidates = {target};
  } else if (method == FreeTechMethod::cheapest) {
    const int least = cost(std::ranges::min(candidates, {}, cost));
    std::erase_if(candidates, [&](TechId tech) { return cost(tech) > least; });
  }
}

TechId pick_free_tech(Game& game, PlayerId player) {
  std::vector<TechId> candidates = researchable_techs(game, player);
  keep_free_techs(game, player, candidates);
  return game.state.random.research.pick(candidates);
}

void give_free_tech(Game& game, PlayerId player) {
  acquire_tech(game, player, pick_free_tech(game, player), game.settings()[Setting::freecost],
               EventReason::given);
}

void pass_tech(Game& game, PlayerId from, PlayerId to, TechId tech, Setting price) {
  RandomStream& random = game.state.random.research;
  if (random.chance(game.settings()[Setting::techlost_donor]) &&
      (tech == future_tech ||
       can_forget(game, from, tech, game.rules().research.trade_loss_allows_holes))) {
    forget(game, from, tech);
  }
  if (random.chance(game.settings()[Setting::techlost_recv])) {
    tell_members(game, to, news::tech_not_understood, tech);
  } else {
    const bool is_trade = price == Setting::diplbulbcost;
    acquire_tech(game, to, tech, game.settings()[price],
                 is_trade ? EventReason::traded : EventReason::stolen);
    signal_tech(game, to, tech, is_trade ? "traded" : "stolen");
  }
}

bool steal_tech(Game& game, PlayerId thief, PlayerId victim, TechId wanted) {
  std::vector<TechId> loot = wanted ? std::vector{wanted} : copy_of(game.player(victim).techs);
  std::erase_if(loot, [&](TechId tech) { return !is_stealable(game, thief, victim, tech); });
  if (loot.size() > 1) {
    std::erase(loot, future_tech);
  }
  if (loot.empty() || game.effect(EffectType::not_tech_source, victim) > 0) {
    return false;
  }
  const TechId tech = game.state.random.research.pick(loot);
  tell(game, victim, {}, news::tech_stolen, thief, tech);
  pass_tech(game, victim, thief, tech, Setting::conquercost);
  return true;
}

void add_bulbs(Game& game, PlayerId player, int amount) {
  int& bulbs = game.bulbs(player);
  bulbs = saturating_add(game, bulbs, amount);
  if (ResearchProgress& research = game.research(player); research.saved_target) {
    research.saved_bulbs = saturating_add(game, research.saved_bulbs, amount);
  }
  const std::int64_t forgiven_pct = game.settings()[Setting::techlossforgiveness];
  if (forgiven_pct >= 0 && bulbs < 0) {
    const TechId target = target_of(game, player);
    if (bulbs < -(target ? tech_cost(game, player, target) : 0) * forgiven_pct / 100) {
      lose_tech_for_debt(game, player);
    }
  }
}

void complete_research(Game& game, PlayerId player) {
  for (int count = 0; count < max_discoveries_at_once && target_of(game, player); ++count) {
    const TechId target = target_of(game, player);
    const int cost = tech_cost(game, player, target);
    if (game.bulbs(player) < cost) {
      return;
    }
    game.bulbs(player) -= cost;
    learn_tech(game, player, target, EventReason::researched);
    signal_tech(game, player, target, "researched");
  }
}

void switch_research(Game& game, PlayerId player, TechId target) {
  ResearchProgress& research = game.research(player);
  const TechId before = target_of(game, player);
  if (target == before) {
    return;
  }
  if (before && !research.just_discovered && game.settings().is_on(Setting::multiresearch)) {
    research.bulbs_by_tech.grow_to(before) = std::exchange(game.bulbs(player), 0);
  } else if (target == research.saved_target) {
    game.bulbs(player) = research.saved_bulbs;
    research.saved_target = {};
  } else if (before && !research.just_discovered && !research.saved_target) {
    research.saved_target = before;
    research.saved_bulbs = game.bulbs(player);
    const std::int64_t at_risk = game.bulbs(player) - research.free_bulbs;
    game.bulbs(player) -= as_amount(game, at_risk * game.settings()[Setting::techpenalty] / 100);
  }
  set_target(game, player, target);
  complete_research(game, player);
}

void ensure_research_target(Game& game, PlayerId player) {
  const TechId target = target_of(game, player);
  if (!target || !is_researchable(game, player, target)) {
    const TechId step = next_step(game, player, game.research(player).goal);
    set_target(game, player, step ? step : random_researchable(game, player));
  }
}

void run_tech_parasite(Game& game, PlayerId player) {
  const int needed = parasite_threshold(game, player);
  if (needed <= 0) {
    return;
  }
  std::vector<TechId> techs =
      copy_of(game.world.facts().techs_ever_known - game.player(player).techs);
  std::erase_if(techs, [&](TechId tech) {
    const auto knows_it = [&](PlayerId other) {
      return game.world.research_holder(other) == other && game.player(other).techs.contains(tech);
    };
    return std::ranges::count_if(game.world.players(), knows_it) < needed ||
           !is_obtainable(game, player, tech, game.rules().research.parasite_allows_holes);
  });
  if (!techs.empty()) {
    const TechId tech = game.state.random.research.pick(techs);
    acquire_tech(game, player, tech, game.settings()[Setting::freecost], EventReason::stolen);
    signal_tech(game, player, tech, "stolen");
  }
}

void give_initial_techs(Game& game, PlayerId player) {
  std::vector<TechId> techs = game.rules().start.techs;
  if (const NationId nation = game.player(player).nation) {
    const std::vector<TechId>& own = game.rules().nations[nation].init_techs;
    techs.insert(techs.end(), own.begin(), own.end());
  }
  for (const TechId tech : techs) {
    if (tech != tech_none) {
      set_tech(game, player, tech, true);
    }
  }
}

std::string_view tech_rule_name(const Ruleset& rules, TechId tech) {
  return tech == future_tech ? std::string_view("future") : rules.techs[tech].name;
}

std::string_view tech_name(const Ruleset& rules, TechId tech) {
  return tech == future_tech ? std::string_view("a future tech") : rules.techs[tech].display_name;
}

}  // namespace civrules::game
