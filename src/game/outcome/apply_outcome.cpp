#include "game/outcome/apply_outcome.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "game/action/partisans.hpp"
#include "game/city/buildings.hpp"
#include "game/city/growth.hpp"
#include "game/city/production.hpp"
#include "game/city/workers.hpp"
#include "game/map/labels.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/map/vision.hpp"
#include "game/outcome/outcome_news.hpp"
#include "game/outcome/outcome_rows.hpp"
#include "game/player/barbarians.hpp"
#include "game/player/ending.hpp"
#include "game/player/research.hpp"
#include "game/player/treaty.hpp"
#include "game/unit/lifecycle.hpp"
#include "game/unit/orders.hpp"
#include "game/unit/relocation.hpp"
#include "mechanics/map/tile_changes.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "mechanics/unit/movement.hpp"

namespace civrules::game {
namespace {

OutcomeValueText done_if(bool possible) {
  return possible ? OutcomeValueText("") : std::nullopt;
}

OutcomeValueText listed(const std::vector<std::string>& names) {
  return names.empty() ? OutcomeValueText() : join_list(names, "and");
}

/// Adds to a player's gold or bulbs. A loss stops at 0, and leaves a negative total as it is.
void add_floored(const Game& game, int& held, std::int64_t amount) {
  const std::int64_t sum = std::max<std::int64_t>(std::min(held, 0), held + amount);
  if (sum > max_amount) {
    report_limit(game, fmt::format("the total stops at the limit of {}", max_amount));
  }
  held = static_cast<int>(std::min<std::int64_t>(sum, max_amount));
}

OutcomeValueText give_techs(Game& game, const Outcome& outcome, const QueuedOutcome& queued) {
  const PlayerId player = queued.context.player;
  std::vector<std::string> names;
  const auto give = [&](TechId tech) {
    acquire_tech(game, player, tech, game.settings()[Setting::freecost], EventReason::given);
    signal_tech(game, player, tech, "script");
    names.emplace_back(tech_name(game.rules(), tech));
  };
  if (const auto named = outcome.as<TechId>()) {
    if (!game.player(player).techs.contains(named)) {
      give(named);
    }
    return listed(names);
  }
  RandomStream random(queued.draw);
  for (std::int64_t count = queued.amount; count > 0; --count) {
    std::vector<TechId> candidates = researchable_techs(game, player);
    std::erase_if(candidates, [&](TechId tech) { return queued.named_techs.contains(tech); });
    if (outcome.picks_free_tech && !candidates.empty()) {
      keep_free_techs(game, player, candidates);
    }
    if (!candidates.empty()) {
      give(random.pick(candidates));
    }
  }
  return listed(names);
}

bool set_building(Game& game, CityId city, BuildingId building, bool present) {
  if (game.city(city).buildings.contains(building) == present ||
      (present && stands_elsewhere(game, city, building))) {
    return false;
  }
  if (present) {
    add_building(game, city, building);
  } else {
    game.world.set_building(city, building, false);
  }
  refresh_city(game, city);
  return true;
}

bool set_extra(Game& game, const Context& context, ExtraId extra, bool present) {
  if (game.world.has_extra(context.tile, extra) == present ||
      (present && !is_native_to_tile(game, extra, context.tile))) {
    return false;
  }
  if (present) {
    add_extra(game, context.tile, extra, context.player);
  } else {
    remove_extra(game, context.tile, extra);
  }
  return true;
}

bool set_terrain(Game& game, TileId tile, TerrainId terrain) {
  if (game.world.ground(tile).terrain == terrain || would_destroy_city(game, tile, terrain)) {
    return false;
  }
  change_terrain(game, tile, terrain);
  return true;
}

/// `held + amount`, kept within the limits.
int changed_by(int held, std::int64_t amount, int least, int most) {
  return static_cast<int>(std::clamp<std::int64_t>(held + amount, least, std::max(least, most)));
}

void add_shields(Game& game, CityId city, std::int64_t amount) {
  int stock = game.city(city).shield_stock;
  add_floored(game, stock, amount);
  set_shields(game, city, stock);
}

void add_to_unit(Game& game, UnitId id, OutcomeKind kind, std::int64_t amount) {
  const UnitType& type = game.world.type_of(id);
  UnitDetails& unit = game.world.details(id);
  if (kind == OutcomeKind::add_hit_points) {
    unit.hit_points = changed_by(unit.hit_points, amount, 1, type.hit_points);
  } else if (kind == OutcomeKind::add_veteran) {
    set_veteran(game, id, changed_by(unit.veteran, amount, 0, max_amount));
  } else if (kind == OutcomeKind::add_moves) {
    unit.moves = changed_by(unit.moves, amount, 0, max_stock);
  } else if (type.fuel > 0) {
    game.data(id).fuel = changed_by(game.data(id).fuel, amount, 1, type.fuel);
  }
}

bool move_to(Game& game, UnitId unit, TileId tile) {
  if (game.unit(unit).tile == tile || teleport_obstacle(game, unit, tile, false)) {
    return false;
  }
  cancel_order(game, unit);
  relocate(game, unit, tile, 0);
  return true;
}

}  // namespace

OutcomeValueText apply_outcome(Game& game, const QueuedOutcome& queued) {
  if (queued.status != QueuedOutcome::Status::to_apply) {
    return done_if(queued.status == QueuedOutcome::Status::applied);
  }
  const Outcome& outcome = game.rules().outcomes[queued.outcome];
  const Context& context = queued.context;
  RandomStream random(queued.draw);
  switch (outcome.kind) {
    case OutcomeKind::gold:
      add_floored(game, game.world.details(context.player).gold, queued.amount);
      break;
    case OutcomeKind::bulbs:
      add_floored(game, game.bulbs(context.player), queued.amount);
      complete_research(game, context.player);
      break;
    case OutcomeKind::give_tech: return give_techs(game, outcome, queued);
    case OutcomeKind::units: return listed(apply_unit_rows(game, queued));
    case OutcomeKind::cities: return listed(apply_city_rows(game, queued));
    case OutcomeKind::give_building:
    case OutcomeKind::remove_building:
      return done_if(set_building(game, context.city, outcome.as<BuildingId>(),
                                  outcome.kind == OutcomeKind::give_building));
    case OutcomeKind::add_extra:
    case OutcomeKind::remove_extra:
      return done_if(
          set_extra(game, context, outcome.as<ExtraId>(), outcome.kind == OutcomeKind::add_extra));
    case OutcomeKind::change_terrain:
      return done_if(set_terrain(game, context.tile, outcome.as<TerrainId>()));
    case OutcomeKind::partisans: {
      const CityId city = game.tile(context.tile).city;
      const int raised =
          raise_partisans(game, context.player, context.tile, static_cast<int>(queued.amount),
                          city ? game.city(city).radius_sq : game.rules().city.radius_sq, random);
      return raised > 0 ? OutcomeValueText(std::to_string(raised)) : std::nullopt;
    }
    case OutcomeKind::reveal_map:
      reveal_around(game, context.player, context.tile, static_cast<int>(queued.amount));
      break;
    case OutcomeKind::barbarians: return done_if(unleash_barbarians(game, context.tile, random));
    case OutcomeKind::kill_unit: lose_unit(game, context.unit, UnitLossReason::killed); break;
    case OutcomeKind::victory: declare_winner(game, context.player); break;
    case OutcomeKind::add_citizens:
      resize_city(game, context.city,
                  changed_by(game.city(context.city).size, queued.amount, 1, limits::city_size));
      publish_city(game, game.city(context.city).tile);
      break;
    case OutcomeKind::add_food:
      add_floored(game, game.world.details(context.city).food_stock, queued.amount);
      break;
    case OutcomeKind::add_shields: add_shields(game, context.city, queued.amount); break;
    case OutcomeKind::add_hit_points:
    case OutcomeKind::add_veteran:
    case OutcomeKind::add_moves:
    case OutcomeKind::add_fuel: add_to_unit(game, context.unit, outcome.kind, queued.amount); break;
    case OutcomeKind::move_unit: return done_if(move_to(game, context.unit, context.tile));
    case OutcomeKind::label_tile:
      set_label(game, context.tile, render_value(game.world, queued, names_in(game, context)));
      break;
    case OutcomeKind::set_relation:
      return done_if(impose_relation(game, context.player, context.other_player,
                                     static_cast<DiplomaticState>(outcome.named)));
    // The engine has applied these, and a Message changes nothing.
    case OutcomeKind::set_variable:
    case OutcomeKind::clear_variable:
    case OutcomeKind::add_variable:
    case OutcomeKind::give_discovery:
    case OutcomeKind::remove_discovery:
    case OutcomeKind::fire_event:
    case OutcomeKind::choice:
    case OutcomeKind::nothing:
    case OutcomeKind::message: break;
  }
  return "";
}

}  // namespace civrules::game
