// Techs and research.

#include "game/player/research.hpp"

#include <cmath>

#include "mechanics/player/tech_cost.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

/// The reverse of tech_for_scripts().
TechId tech_for_game(const Game& game, TechId tech) {
  return game.rules().techs.contains(tech) ? tech : future_tech;
}

bool knows_tech(const Game& game, PlayerId player, TechId tech) {
  return game.rules().techs.contains(tech) && game.player(player).techs.contains(tech);
}

bool has_research_team(const Game& game, PlayerId player) {
  return std::ranges::any_of(game.world.players(), [&](PlayerId other) {
    return other != player && shares_research(game, other, player);
  });
}

double list_price(const Game& game, TechId tech) {
  return game.rules().techs.contains(tech) ? game.tables().techs[tech].list_price : 0;
}

ScriptValue research_target(const Game& game, PlayerId player) {
  const TechId target = game.player(player).researching;
  return target == future_tech
             ? fmt::format("Future Tech. {}", game.player(player).future_techs + 1)
             : game::script_value(target);
}

int bulbs_saved(const Game& game, PlayerId player, TechId given) {
  const game::ResearchProgress& research = game.research(player);
  const TechId tech = tech_for_game(game, given);
  if (game.settings().is_on(Setting::multiresearch)) {
    return research.bulbs_by_tech.contains(tech) ? research.bulbs_by_tech[tech] : 0;
  }
  if (tech == research.saved_target) {
    return research.saved_bulbs - game.bulbs(player);
  }
  const bool is_free =
      tech == game.player(player).researching || research.just_discovered || research.saved_target;
  const std::int64_t at_risk = is_free ? 0 : std::int64_t{game.bulbs(player)} - research.free_bulbs;
  return -as_amount(game, at_risk * game.settings()[Setting::techpenalty] / 100);
}

void add_research_queries(ApiFunctions& api) {
  api.query("Player.bulbs", [](const Game& game, PlayerId id) { return game.bulbs(id); });
  api.query("Player.free_bulbs",
            [](const Game& game, PlayerId id) { return game.research(id).free_bulbs; });
  api.query("Player:bulbs_saved", bulbs_saved);
  api.query("Player:knows_tech", knows_tech);
  api.query("Player:num_future_techs",
            [](const Game& game, PlayerId id) { return game.player(id).future_techs; });
  api.query("Player:technologies_iterate", [](const Game& game, PlayerId id) {
    return objects_of(game.player(id).techs - TechSet{tech_none});
  });
  api.query("Player:can_research", [](const Game& game, PlayerId id, TechId tech) {
    return tech != tech_none && is_researchable(game, id, tech_for_game(game, tech));
  });
  api.query("Player:researching", research_target);
  api.query("Player:researching_cost", [](const Game& game, PlayerId id) {
    return game.player(id).researching ? tech_cost(game, id, game.player(id).researching) : 0;
  });
  api.query("Player:tech_cost", [](const Game& game, PlayerId id, TechId tech) {
    return full_tech_cost(game, id, tech_for_game(game, tech));
  });
  api.query("Player:shares_research", shares_research);
  api.query("Player:research_rule_name", [](const Game& game, PlayerId id) {
    return game.settings().is_on(Setting::team_pooled_research)
               ? object_name(game, team_of(game, id))
               : object_name(game, {ScriptType::player, id.value()});
  });
  api.query("Player:research_name_translation", [](const Game& game, PlayerId id) {
    const NationId nation = game.player(id).nation;
    if (has_research_team(game, id)) {
      return "members of " + object_name(game, team_of(game, id));
    }
    return nation ? game.rules().nations[nation].plural : game.name(id);
  });
  api.query("Tech_Type.cost_base", list_price);
  api.query("Tech_Type:cost", [](const Game& game, TechId tech) {
    return std::floor(list_price(game, tech) * game.settings()[Setting::sciencebox] / 100);
  });
}

template <auto Member>
auto research_rule(const Game& game) {
  return game.rules().research.*Member;
}

template <Setting Which>
int setting_value(const Game& game) {
  return game.settings()[Which];
}

void add_research_rules(ApiFunctions& api) {
  api.query("game.multiresearch",
            [](const Game& game) { return game.settings().is_on(Setting::multiresearch); });
  api.query("game.tech_cost_style", research_rule<&ResearchRules::cost_style>);
  api.query("game.tech_leakage_style", research_rule<&ResearchRules::leakage>);
  api.query("Game_Info.base_tech_cost", research_rule<&ResearchRules::base_cost>);
  api.query("Game_Info.min_tech_cost", research_rule<&ResearchRules::min_cost>);
  api.query("Game_Info.sciencebox", setting_value<Setting::sciencebox>);
  api.query("Game_Info.tech_leak_pct", setting_value<Setting::techleak>);
  api.query("Game_Info.tech_loss_allow_holes", research_rule<&ResearchRules::loss_allows_holes>);
  api.query("Game_Info.tech_parasite_allow_holes",
            research_rule<&ResearchRules::parasite_allows_holes>);
  api.query("Game_Info.tech_steal_allow_holes", research_rule<&ResearchRules::steal_allows_holes>);
  api.query("Game_Info.tech_trade_allow_holes", research_rule<&ResearchRules::trade_allows_holes>);
  api.query("Game_Info.tech_trade_loss_allow_holes",
            research_rule<&ResearchRules::trade_loss_allows_holes>);
}

/// The player is always told of a tech here, so the flag that asks for that is not read.
TechId give_tech(Game& game, PlayerId player, TechId wanted, int price_pct, bool /*notifies*/,
                 const std::optional<std::string>& source) {
  constexpr std::array named_prices{Setting::freecost, Setting::conquercost, Setting::diplbulbcost};
  if (price_pct < -std::ssize(named_prices)) {
    throw ApiError("the cost must be -3 or more");
  }
  if (knows_tech(game, player, wanted) || !game.player(player).alive) {
    return {};
  }
  const TechId tech = wanted ? tech_for_game(game, wanted) : pick_free_tech(game, player);
  acquire_tech(game, player, tech,
               price_pct < 0
                   ? game.settings()[named_prices[static_cast<std::size_t>(-price_pct - 1)]]
                   : price_pct,
               EventReason::given);
  signal_tech(game, player, tech, source);
  return tech_for_scripts(game, tech);
}

void give_bulbs(ApiCall& call, PlayerId player, int amount, TechId given) {
  Game& game = call.game;
  game::ResearchProgress& research = game.research(player);
  const TechId tech = given ? tech_for_game(game, given) : game.player(player).researching;
  if (!game.player(player).alive) {
    return;
  }
  if (tech == game.player(player).researching) {
    const int known = game.player(player).tech_count();
    if (given) {
      research.saved_target = {};
    } else if (game.rules().research.caravan_bulbs_are_free) {
      research.free_bulbs = std::max(0, saturating_add(game, research.free_bulbs, amount));
    }
    add_bulbs(game, player, amount);
    complete_research(game, player);
    call.cost = std::int64_t{10'000} * (game.player(player).tech_count() - known);
  } else if (game.settings().is_on(Setting::multiresearch)) {
    int& kept = research.bulbs_by_tech.grow_to(tech);
    kept = saturating_add(game, kept, amount);
  } else {
    // As if the player had just switched from that tech, with these bulbs.
    const int before =
        std::exchange(research.saved_target, tech) == tech ? research.saved_bulbs : 0;
    research.saved_bulbs = saturating_add(game, before, std::int64_t{amount} + research.free_bulbs);
    game.bulbs(player) =
        saturating_add(game, research.free_bulbs,
                       amount - std::int64_t{amount} * game.settings()[Setting::techpenalty] / 100);
  }
}

}  // namespace

void add_research_functions(ApiFunctions& api) {
  add_research_queries(api);
  add_research_rules(api);
  api.edit("edit.give_tech", give_tech);
  api.edit("edit.give_bulbs", give_bulbs);
}

}  // namespace civrules::script
