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
constexpr int heaviest_weight = 1000;

bool exists(const Ruleset& rules, BuildItem item) {
  return item.unit ? !item.building && rules.unit_types.contains(item.unit)
                   : rules.buildings.contains(item.building);
}

Obstacle work_obstacle(const Observer& observer, CityId city, TileId tile) {
  const GameFacts& game = observer.game();
  if (game.tile(tile).worked_by == city) {
    return "it works it already";
  }
  if (!can_work(observer, city, tile)) {
    return "it is out of reach, or somebody else's";
  }
  return unless(specialist_count(game, city) > 0,
                "it has no specialist to send; free a tile first");
}

Obstacle sale_obstacle(const Game& game, const Sell& order) {
  if (!game.city(order.city).buildings.contains(order.building)) {
    return "it has none";
  }
  if (game.rules().buildings[order.building].genus != Genus::improvement) {
    return "it is not for sale";
  }
  return unless(!game.data(order.city).did_sell, "the city has sold once this turn");
}

}  // namespace

Verdict check(const Game& game, PlayerId /*actor*/, const SetProduction& order) {
  if (!exists(game.rules(), order.item)) {
    return refuse("There is no such thing to build.");
  }
  const CityData& data = game.data(order.city);
  const bool is_bought = data.did_buy && data.shield_stock > 0 && data.production != order.item;
  const Obstacle obstacle = is_bought ? "it has bought something else this turn"
                                      : build_obstacle(game, order.city, order.item);
  return obstacle ? cannot(data.name, "build " + game.name(order.item), obstacle) : Verdict();
}

void apply(Game& game, PlayerId /*actor*/, const SetProduction& order) {
  change_production(game, order.city, order.item);
}

Verdict check(const Game& game, PlayerId /*actor*/, const SetWorklist& order) {
  if (order.items.size() > longest_worklist) {
    return refuse("A queue holds at most {} things.", longest_worklist);
  }
  return require(
      std::ranges::all_of(order.items, [&](BuildItem item) { return exists(game.rules(), item); }),
      "There is no such thing to build.");
}

void apply(Game& game, PlayerId /*actor*/, const SetWorklist& order) {
  game.data(order.city).worklist = order.items;
}

Verdict check(const Game& game, PlayerId actor, const Buy& order) {
  const CityData& data = game.data(order.city);
  if (const Obstacle obstacle = buy_obstacle(game, order.city)) {
    return cannot(data.name, "buy " + game.name(data.production), obstacle);
  }
  if (const int price = buy_price(game, order.city); price > game.data(actor).gold) {
    return refuse("{} costs {} gold, and you have {}.", game.name(data.production), price,
                  game.data(actor).gold);
  }
  return {};
}

void apply(Game& game, PlayerId /*actor*/, const Buy& order) {
  buy_production(game, order.city);
}

Verdict check(const Game& game, PlayerId /*actor*/, const Sell& order) {
  if (!game.rules().buildings.contains(order.building)) {
    return refuse("There is no such building.");
  }
  return cannot(game.name(order.city), "sell " + game.name(order.building),
                sale_obstacle(game, order));
}

void apply(Game& game, PlayerId /*actor*/, const Sell& order) {
  sell_building(game, order.city, order.building);
  game.data(order.city).did_sell = true;
  refresh_city(game, order.city);
}

Verdict check(const Game& game, const Observer& observer, PlayerId /*actor*/,
              const SetWorker& order) {
  if (Verdict verdict = check_tile(game, order.tile)) {
    return verdict;
  }
  if (order.works) {
    return cannot(game.name(order.city), "work that tile",
                  work_obstacle(observer, order.city, order.tile));
  }
  return cannot(game.name(order.city), "free that tile",
                order.tile == game.city(order.city).tile
                    ? "it is the city's own"
                    : unless(game.tile(order.tile).worked_by == order.city, "it does not work it"));
}

void apply(Game& game, PlayerId /*actor*/, const SetWorker& order) {
  Specialists& specialists = game.data(order.city).specialists;
  if (order.works) {
    --*std::ranges::find_if(specialists, [](int count) { return count > 0; });
  } else {
    ++specialists[game.tables().default_specialist];
  }
  game.world.details(order.tile).worked_by = order.works ? order.city : CityId();
}

Verdict check(const Game& game, PlayerId /*actor*/, const ChangeSpecialist& order) {
  const Catalog<Specialist>& kinds = game.rules().specialists;
  if (!kinds.contains(order.from) || !kinds.contains(order.to)) {
    return refuse("There is no such specialist.");
  }
  if (game.data(order.city).specialists[order.from] == 0) {
    return refuse("{} has no {}.", game.name(order.city), kinds[order.from].display_name);
  }
  return cannot(game.name(order.city), "have " + kinds[order.to].display_name,
                unless(may_employ(game, order.city, order.to), "their requirements are not met"));
}

void apply(Game& game, PlayerId /*actor*/, const ChangeSpecialist& order) {
  Specialists& specialists = game.data(order.city).specialists;
  --specialists[order.from];
  ++specialists[order.to];
}

Verdict check(const Game& /*game*/, PlayerId /*actor*/, const ArrangeWorkers& order) {
  const auto is_too_heavy = [&](Output output) {
    const int weight = (*order.weights)[output];
    return weight < -heaviest_weight || weight > heaviest_weight;
  };
  if (order.weights && std::ranges::any_of(all_outputs, is_too_heavy)) {
    return refuse("A weight is from -{0} to {0}.", heaviest_weight);
  }
  return {};
}

void apply(Game& game, PlayerId /*actor*/, const ArrangeWorkers& order) {
  arrange_workers(game, order.city, order.weights);
}

Verdict check(const Game& game, PlayerId actor, const RenameCity& order) {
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
