// The C API for the game's formulas, and for whether an order is legal.

#include "host/formulas.hpp"

#include "capi/boundary.hpp"
#include "host/legality.hpp"

using namespace civrules;
using namespace civrules::capi;

namespace {

civrules_outputs outputs_in_c(const OutputAmounts& amounts) {
  return {amounts[OutputType::food], amounts[OutputType::shield], amounts[OutputType::trade],
          amounts[OutputType::gold], amounts[OutputType::luxury], amounts[OutputType::science]};
}

civrules_figures figures_in_c(const host::CityReport& report) {
  return {.production = outputs_in_c(report.production),
          .waste = outputs_in_c(report.waste),
          .usage = outputs_in_c(report.usage),
          .surplus = outputs_in_c(report.surplus),
          .gold_upkeep = report.gold_upkeep,
          .happy = report.mood.happy,
          .content = report.mood.content,
          .unhappy = report.mood.unhappy,
          .angry = report.mood.angry,
          .in_disorder = report.mood.in_disorder(),
          .is_happy = report.happy,
          .is_celebrating = report.celebrating,
          .pollution = report.pollution,
          .plague_risk = report.plague_risk,
          .granary_size = report.granary_size,
          .may_grow = report.may_grow,
          .radius_sq = report.radius_sq};
}

}  // namespace

civrules_status civrules_tile_output(civrules_world* world, const civrules_context* context,
                                     civrules_outputs* output) {
  return answer(world, output, "output", [&](const host::HostState& state) {
    return outputs_in_c(host::tile_output(state, host_context_of(context)));
  });
}

civrules_status civrules_city_figures(civrules_world* world, civrules_id city,
                                      const civrules_figures** figures) {
  return answer(world, figures, "figures", [&](const host::HostState& state) {
    world->figures = figures_in_c(host::city_report(state, city));
    return &world->figures;
  });
}

civrules_status civrules_upkeep(civrules_world* world, const civrules_context* context,
                                civrules_outputs* upkeep) {
  return answer(world, upkeep, "upkeep", [&](const host::HostState& state) {
    return outputs_in_c(host::upkeep(state, host_context_of(context)));
  });
}

civrules_status civrules_combat_odds(civrules_world* world, civrules_id attacker,
                                     civrules_id defender, const civrules_odds** odds) {
  return answer(world, odds, "odds", [&](const host::HostState& state) {
    const CombatOdds fight = host::combat_odds(state, attacker, defender);
    world->odds = {fight.attack_power, fight.defense_power, fight.attacker_firepower,
                   fight.defender_firepower, fight.win_chance};
    return &world->odds;
  });
}

civrules_status civrules_best_defender(civrules_world* world, civrules_id attacker,
                                       civrules_id tile, civrules_id* defender, int* found) {
  clear(found);
  return answer(world, defender, "defender", [&](const host::HostState& state) {
    const std::optional<host::HostId> best = host::best_defender(state, attacker, tile);
    required(found, "found") = best ? 1 : 0;
    return best.value_or(0);
  });
}

civrules_status civrules_move_rate(civrules_world* world, civrules_id unit, int* moves) {
  return answer(world, moves, "moves",
                [&](const host::HostState& state) { return host::move_rate(state, unit); });
}

civrules_status civrules_step_cost(civrules_world* world, civrules_id unit, civrules_id from,
                                   civrules_id to, int* moves) {
  return answer(world, moves, "moves", [&](const host::HostState& state) {
    return host::step_cost(state, unit, from, to);
  });
}

civrules_status civrules_tiles_within(civrules_world* world, civrules_id tile, int radius_sq,
                                      const civrules_id** tiles, size_t* count) {
  clear(count);
  return answer(world, tiles, "tiles", [&](const host::HostState& state) {
    require(count, "count");
    world->tiles = host::tiles_within(state, tile, radius_sq);
    *count = world->tiles.size();
    return world->tiles.data();
  });
}

civrules_status civrules_build_cost(civrules_world* world, civrules_id city, const char* kind,
                                    const char* name, int* shields) {
  return answer(world, shields, "shields", [&](const host::HostState& state) {
    return host::build_cost(state, city, host::find_kind(text(kind, "kind")), text(name, "name"));
  });
}

civrules_status civrules_buy_price(civrules_world* world, civrules_id city, int* gold) {
  return answer(world, gold, "gold",
                [&](const host::HostState& state) { return host::buy_price(state, city); });
}

civrules_status civrules_tech_cost(civrules_world* world, civrules_id player, const char* tech,
                                   int* bulbs) {
  return answer(world, bulbs, "bulbs", [&](const host::HostState& state) {
    return host::tech_cost(state, player, optional_text(tech));
  });
}

civrules_status civrules_legal(civrules_world* world, const char* kind, const char* name,
                               const civrules_context* context, const civrules_context* target,
                               const civrules_verdict** verdict) {
  return answer(world, verdict, "verdict", [&](const host::HostState& state) {
    const host::Legality found = host::legality(state, text(kind, "kind"), optional_text(name),
                                                host_context_of(context), host_context_of(target));
    world->verdict_action = found.action;
    world->verdict = {.is_legal = !found.obstacle,
                      .reason = found.obstacle ? found.obstacle->name : nullptr,
                      .text = found.obstacle ? found.obstacle->english : nullptr,
                      .action = found.action.empty() ? nullptr : world->verdict_action.c_str(),
                      .price = found.price.value_or(-1),
                      .chance = found.chance,
                      .spends_actor = found.spends_actor};
    return &world->verdict;
  });
}
