#include "ai/war/strikes.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// Roads could take a soldier further, but away from where it is needed.
constexpr int longest_sortie = 4;
/// Ends a run of attacks in a ruleset where they cost no moves.
constexpr int most_attacks = 8;
/// What leaving its place and taking wounds costs a soldier, as a share of its price.
constexpr double sortie_cost_share = 0.3;
constexpr int soldiers_to_break_through = 3;
/// A soldier that is weaker than this share of the defender would hardly scratch it.
constexpr double least_breaking_ratio = 0.5;

/// Whether an aircraft that has `moves` left on the tile, and then attacks, can still get home.
bool can_return(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit, TileId tile,
                int moves) {
  const game::View& view = player.view;
  const UnitType& type = view.type_of(unit);
  if (type.fuel == 0 || player.profile_of(unit).category != UnitCategory::aircraft) {
    return true;
  }
  const SurveyedCity* home = empire.nearest_city(tile);
  const int one_move = player.rules.movement.fragments;
  const int attack_cost = view.effect(
      EffectType::action_success_actor_move_cost,
      {.unit = unit, .unit_type = view.unit(unit).type, .action = id_of(Action::attack)});
  const int moves_after =
      type.flags.contains(UnitFlag::one_attack) ? 0 : moves - std::max(one_move, attack_cost);
  const int range =
      std::max(0, moves_after) / one_move + (view.data(unit).fuel - 1) * type.move_rate;
  return home != nullptr && player.distance(tile, home->tile) <= range;
}

/// The build cost of the units that a win against the tile would destroy.
double shields_at_stake(const ActingPlayer& player, TileId tile) {
  const bool all_die = player.view.settings().is_on(Setting::killstack) &&
                       !player.view.ground(tile)->extra_flags.contains(ExtraFlag::no_stack_death);
  double stake = 0;
  for (const game::SeenUnit& foe : player.view.units_at(tile)) {
    const UnitType& type = player.rules.unit_types[foe.type];
    // A ferry is taken to be half full.
    const double cost = type.build_cost * (1 + type.transport_capacity / 2.0);
    stake = all_die ? stake + cost : std::max(stake, cost);
  }
  return stake;
}

/// The likely gain in shields. Not above 0 if the unit should leave the tile alone.
double gain_of_attack(const ActingPlayer& player, UnitId unit, TileId tile, double least_chance) {
  const std::optional<CombatOdds> odds = player.view.odds(unit, tile);
  if (odds && player.profile_of(unit).only_wounds) {
    // It risks nothing, but is not worth a walk for a soldier.
    const bool is_worth_it = player.profile_of(unit).category != UnitCategory::soldier ||
                             player.distance(player.tile_of(unit), tile) == 1;
    return is_worth_it ? odds->win_chance * shields_at_stake(player, tile) : 0;
  }
  if (!odds || odds->win_chance < least_chance) {
    return 0;
  }
  const UnitCategory category = player.profile_of(unit).category;
  const bool goes_out =
      category == UnitCategory::soldier && player.distance(player.tile_of(unit), tile) > 1;
  const double lost_share = category == UnitCategory::missile
                                ? 1
                                : 1 - odds->win_chance + (goes_out ? sortie_cost_share : 0);
  return odds->win_chance * shields_at_stake(player, tile) -
         lost_share * player.view.type_of(unit).build_cost;
}

TileId best_target_tile(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit,
                        FightingOrders orders) {
  const int range = orders.holds_its_tile ? 1 : striking_range(player, unit);
  BestChoice<TileId> best{0};
  TileId last;
  for (const game::SeenUnit& foe : empire.foes) {
    if (std::exchange(last, foe.tile) == foe.tile ||
        player.distance(player.tile_of(unit), foe.tile) > range) {
      continue;
    }
    const double gain = gain_of_attack(player, unit, foe.tile, orders.least_chance);
    if (gain > best.score && way_to_strike(player, empire, unit, foe.tile)) {
      best.offer(foe.tile, gain);
    }
  }
  return best.choice;
}

}  // namespace

int striking_range(const ActingPlayer& player, UnitId unit) {
  const int step =
      std::max(1, player.view.tables().classes[player.view.type_of(unit).unit_class].cheapest_step);
  const int steps = (player.view.unit(unit).moves + step - 1) / step;
  return player.profile_of(unit).category == UnitCategory::soldier ? std::min(steps, longest_sortie)
                                                                   : steps;
}

std::optional<std::vector<TileId>> way_to_strike(const ActingPlayer& player,
                                                 const EmpireSurvey& empire, UnitId unit,
                                                 TileId tile) {
  const game::View& view = player.view;
  if (!player.can_attack_on(view.unit(unit).type, tile) ||
      player.distance(player.tile_of(unit), tile) > striking_range(player, unit)) {
    return std::nullopt;
  }
  game::PathRequest request = view.path_request(unit);
  request.max_turns = 0;
  // A tired attack is weaker, so a unit that has to move first keeps a whole move for it.
  const int least_left = player.rules.combat.tired_attack ? player.rules.movement.fragments : 1;
  game::PathSearch search = view.search(request, tile);
  while (const TileId near = search.next()) {
    const int moves_left = request.moves - search.cost(near);
    if (player.distance(near, tile) == 1 && !search.is_hostile(near) &&
        (near == request.start || moves_left >= least_left)) {
      return can_return(player, empire, unit, near, moves_left)
                 ? std::optional(search.steps_to(near))
                 : std::nullopt;
    }
  }
  return std::nullopt;
}

bool close_in(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit, TileId tile) {
  const auto steps =
      player.is_ready(unit) ? way_to_strike(player, empire, unit, tile) : std::nullopt;
  const auto take = [&](TileId step) {
    return player.is_ready(unit) && player.view.can_step(unit, step) &&
           player.submit(game::Move{unit, step});
  };
  return steps && std::ranges::all_of(*steps, take) && player.is_ready(unit) &&
         player.distance(player.tile_of(unit), tile) == 1;
}

void fight_in_the_field(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit,
                        FightingOrders orders) {
  for (int attack = 0; attack < most_attacks && !empire.foes.empty() && player.is_ready(unit) &&
                       player.profile_of(unit).attack > 0 && !player.profile_of(unit).is_nuclear;
       ++attack) {
    const TileId target = best_target_tile(player, empire, unit, orders);
    if (!target || !close_in(player, empire, unit, target) ||
        !player.submit(game::Move{unit, target})) {
      return;
    }
  }
}

void break_through(const ActingPlayer& player, const EmpireSurvey& empire, UnitId unit) {
  if (!player.is_ready(unit)) {
    return;
  }
  for (const TileId tile : player.view.grid().neighbours(player.tile_of(unit))) {
    const std::optional<CombatOdds> odds = player.view.odds(unit, tile);
    if (!odds || odds->attack_power < least_breaking_ratio * odds->defense_power) {
      continue;
    }
    const auto helpers =
        std::ranges::count_if(empire.units[UnitCategory::soldier], [&](UnitId each) {
          return player.is_ready(each) && player.distance(player.tile_of(each), tile) == 1;
        });
    if (helpers >= soldiers_to_break_through && player.submit(game::Move{unit, tile})) {
      return;
    }
  }
}

}  // namespace civrules::ai
