#include <algorithm>

#include "game/city/buildings.hpp"
#include "game/city/production.hpp"
#include "game/city/workers.hpp"
#include "game/command/handlers.hpp"
#include "game/map/vision.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/work_area.hpp"

namespace civrules::game {
namespace {

constexpr std::size_t longest_worklist = 64;
constexpr int max_weight = 1000;

bool exists(const Ruleset& rules, BuildItem item) {
  return item.unit ? !item.building && rules.unit_types.contains(item.unit)
                   : rules.buildings.contains(item.building);
}

std::optional<Obstacle> work_obstacle(const FogObserver& observer, CityId city, TileId tile) {
  const GameFacts& game = observer.game();
  if (game.tile(tile).worked_by == city) {
    return obstacle::tile_worked_already;
  }
  if (!can_work(observer, city, tile)) {
    return obstacle::tile_out_of_reach;
  }
  return unless(specialist_count(game, city) > 0, obstacle::no_spare_specialist);
}

std::optional<Obstacle> sale_obstacle(const Game& game, const Sell& order) {
  if (!game.city(order.city).buildings.contains(order.building)) {
    return obstacle::city_has_none;
  }
  if (game.rules().buildings[order.building].genus != BuildingGenus::improvement) {
    return obstacle::not_for_sale;
  }
  return unless(!game.data(order.city).did_sell, obstacle::sold_this_turn);
}

}  // namespace

std::optional<Refusal> check(const Game& game, PlayerId /*actor*/, const SetProduction& order) {
  if (!exists(game.rules(), order.item)) {
    return refuse(refusal::no_such_item);
  }
  const CityData& data = game.data(order.city);
  const bool is_bought =
      data.did_buy && game.city(order.city).shield_stock > 0 && data.production != order.item;
  const std::optional<Obstacle> obstacle =
      is_bought ? obstacle::bought_something_else : build_obstacle(game, order.city, order.item);
  return refuse_if(obstacle, game, refusal::cannot_build, order.city, order.item);
}

void apply(Game& game, PlayerId /*actor*/, const SetProduction& order) {
  change_production(game, order.city, order.item);
}

std::optional<Refusal> check(const Game& game, PlayerId /*actor*/, const SetWorklist& order) {
  if (order.items.size() > longest_worklist) {
    return refuse(refusal::worklist_too_long, longest_worklist);
  }
  return require(
      std::ranges::all_of(order.items, [&](BuildItem item) { return exists(game.rules(), item); }),
      refusal::no_such_item);
}

void apply(Game& game, PlayerId /*actor*/, const SetWorklist& order) {
  game.data(order.city).worklist = order.items;
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const Buy& order) {
  const CityData& data = game.data(order.city);
  if (const std::optional<Obstacle> obstacle = buy_obstacle(game, order.city)) {
    return refuse(game, refusal::cannot_buy, order.city, data.production, *obstacle);
  }
  if (const int price = buy_price(game, order.city); price > game.player(actor).gold) {
    return refuse(game, refusal::cannot_afford, data.production, price, game.player(actor).gold);
  }
  return {};
}

void apply(Game& game, PlayerId /*actor*/, const Buy& order) {
  buy_production(game, order.city);
}

std::optional<Refusal> check(const Game& game, PlayerId /*actor*/, const Sell& order) {
  if (!game.rules().buildings.contains(order.building)) {
    return refuse(refusal::no_such_building);
  }
  return refuse_if(sale_obstacle(game, order), game, refusal::cannot_sell, order.city,
                   order.building);
}

void apply(Game& game, PlayerId /*actor*/, const Sell& order) {
  sell_building(game, order.city, order.building, BuildingLossReason::sold);
  game.data(order.city).did_sell = true;
  refresh_city(game, order.city);
}

std::optional<Refusal> check(const Game& game, const FogObserver& observer, PlayerId /*actor*/,
                             const SetWorker& order) {
  if (std::optional<Refusal> refused = check_tile(game, order.tile)) {
    return refused;
  }
  if (order.works) {
    return refuse_if(work_obstacle(observer, order.city, order.tile), game,
                     refusal::cannot_work_tile, order.city);
  }
  const std::optional<Obstacle> obstacle =
      order.tile == game.city(order.city).tile
          ? obstacle::tile_is_centre
          : unless(game.tile(order.tile).worked_by == order.city, obstacle::tile_not_worked);
  return refuse_if(obstacle, game, refusal::cannot_free_tile, order.city);
}

void apply(Game& game, PlayerId /*actor*/, const SetWorker& order) {
  SpecialistCounts& specialists = game.data(order.city).specialists;
  if (order.works) {
    --*std::ranges::find_if(specialists, [](int count) { return count > 0; });
  } else {
    ++specialists[game.tables().default_specialist];
  }
  game.world.details(order.tile).worked_by = order.works ? order.city : CityId();
}

std::optional<Refusal> check(const Game& game, PlayerId /*actor*/, const ChangeSpecialist& order) {
  const DefinitionCatalog<Specialist>& kinds = game.rules().specialists;
  if (!kinds.contains(order.from) || !kinds.contains(order.to)) {
    return refuse(refusal::no_such_specialist);
  }
  if (game.data(order.city).specialists[order.from] == 0) {
    return refuse(game, refusal::no_specialist_of_type, order.city, kinds[order.from]);
  }
  return refuse_if(
      unless(may_employ(game, order.city, order.to), obstacle::specialist_requirements_unmet), game,
      refusal::cannot_employ, order.city, kinds[order.to]);
}

void apply(Game& game, PlayerId /*actor*/, const ChangeSpecialist& order) {
  SpecialistCounts& specialists = game.data(order.city).specialists;
  --specialists[order.from];
  ++specialists[order.to];
}

std::optional<Refusal> check(const Game& /*game*/, PlayerId /*actor*/,
                             const ArrangeWorkers& order) {
  const auto is_out_of_range = [&](OutputType output) {
    const int weight = (*order.weights)[output];
    return weight < -max_weight || weight > max_weight;
  };
  if (order.weights && std::ranges::any_of(all_outputs, is_out_of_range)) {
    return refuse(refusal::bad_weight, max_weight);
  }
  return {};
}

void apply(Game& game, PlayerId /*actor*/, const ArrangeWorkers& order) {
  arrange_workers(game, order.city, order.weights);
}

std::optional<Refusal> check(const Game& game, PlayerId actor, const RenameCity& order) {
  return check_new_name(order.name, find_known_city(game, actor, order.name), order.city);
}

void apply(Game& game, PlayerId /*actor*/, const RenameCity& order) {
  game.set_name(order.city, order.name);
  publish_city(game, game.city(order.city).tile);
}

void apply(Game& game, PlayerId /*actor*/, const AllowDisbanding& order) {
  game.data(order.city).may_disband = order.allowed;
}

}  // namespace civrules::game
