#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "game/city/founding.hpp"
#include "game/city/growth.hpp"
#include "game/city/production.hpp"
#include "game/city/workers.hpp"
#include "game/command/handlers.hpp"
#include "game/command/subject.hpp"
#include "game/map/terrain_changes.hpp"
#include "game/player/diplomacy.hpp"
#include "game/player/government.hpp"
#include "game/player/players.hpp"
#include "game/scripts/signals.hpp"
#include "game/turn.hpp"
#include "game/unit/lifecycle.hpp"
#include "mechanics/unit/movement.hpp"

namespace civrules::game {
namespace {

NationId nation_for(const Game& game, const AddPlayer& order) {
  if (order.nation) {
    return order.nation;
  }
  const std::vector<NationId> free = free_nations(game);
  const auto named = std::ranges::find_if(free, [&](NationId id) {
    const Nation& nation = game.rules().nations[id];
    return same_name(nation.name, order.name) || same_name(nation.plural, order.name);
  });
  return named != free.end() ? *named : free.empty() ? NationId(0) : free.front();
}

std::optional<Refusal> check_place(const Game& game, PlayerId owner, TileId tile) {
  if (!game.world.has(owner) || !game.player(owner).alive) {
    return refuse(refusal::no_such_living_player);
  }
  if (std::optional<Refusal> refused = check_tile(game, tile)) {
    return refused;
  }
  return require(is_friendly(game, owner, tile), refusal::foreign_tile);
}

std::pair<int, int> bounds_of(const Game& game, const SetField& order) {
  const auto type = [&]() -> const UnitType& { return game.world.type_of(order.subject.unit); };
  switch (order.field) {
    case EditableField::gold:
    case EditableField::infrapoints:
    case EditableField::bulbs: return {0, max_amount};
    case EditableField::size: return {1, limits::city_size};
    case EditableField::food:
    case EditableField::shields:
    case EditableField::moves: return {0, max_stock};
    case EditableField::veteran: return {0, static_cast<int>(type().veteran_levels.size()) - 1};
    case EditableField::hp: return {1, type().hit_points};
    case EditableField::fuel: return {std::min(1, type().fuel), type().fuel};
  }
  return {};
}

}  // namespace

std::optional<Refusal> check_subject(const Game& game, const CommandSubject& subject) {
  const auto is_sound = [&](auto id) { return !id || game.world.has(id); };
  return require(is_sound(subject.player) && is_sound(subject.city) && is_sound(subject.unit) &&
                     (!subject.tile || game.has(subject.tile)),
                 refusal::no_such_subject);
}

std::optional<Refusal> check(const Game& game, const AdvanceTurn& /*order*/) {
  return require(!game.is_over(), refusal::game_over);
}

void apply(Game& game, const AdvanceTurn& /*order*/) {
  advance_turn(game);
}

std::optional<Refusal> check(const Game& game, const MakeMap& order) {
  if (game.grid().size() > 0) {
    return refuse(refusal::map_exists);
  }
  if (!game.rules().terrains.contains(order.terrain)) {
    return refuse(refusal::no_such_terrain);
  }
  if (!suits_height(order.topology, order.height)) {
    return refuse(refusal::odd_map_height);
  }
  return check_map_size(order.width, order.height, 1);
}

void apply(Game& game, const MakeMap& order) {
  make_map(game, MapGrid(order.width, order.height, order.topology), order.terrain);
}

std::optional<Refusal> check(const Game& game, const EditTile& order) {
  const Ruleset& rules = game.rules();
  const auto is_extra = [&](ExtraId id) { return rules.extras.contains(id); };
  if (!game.has(order.tile) || (order.terrain && !rules.terrains.contains(order.terrain)) ||
      !std::ranges::all_of(order.add | order.remove, is_extra)) {
    return refuse(refusal::no_such_tile_terrain_or_extra);
  }
  return require(!order.terrain || !would_destroy_city(game, order.tile, order.terrain),
                 refusal::terrain_would_destroy_city);
}

void apply(Game& game, const EditTile& order) {
  if (order.terrain) {
    change_terrain(game, order.tile, order.terrain);
  }
  for (const ExtraId extra : order.remove) {
    remove_extra(game, order.tile, extra);
  }
  for (const ExtraId extra : order.add) {
    add_extra(game, order.tile, extra);
  }
}

std::optional<Refusal> check(const Game& game, const AddPlayer& order) {
  if (game.state.players.size() >= limits::players) {
    return refuse(refusal::too_many_players, limits::players);
  }
  if (order.nation && !game.rules().nations.contains(order.nation)) {
    return refuse(refusal::no_such_nation);
  }
  return check_new_name(order.name, find_player(game, order.name));
}

void apply(Game& game, const AddPlayer& order) {
  const PlayerId player =
      add_player(game, {.nation = nation_for(game, order), .ai = order.ai}, order.name);
  limit_rates(game, player);
  set_at_war_with_all(game, player);
}

std::optional<Refusal> check(const Game& game, const AddCity& order) {
  if (std::optional<Refusal> refused = check_place(game, order.owner, order.tile)) {
    return refused;
  }
  if (game.tile(order.tile).city) {
    return refuse(game, refusal::city_stands_there, game.tile(order.tile).city);
  }
  if (const Terrain& terrain = game.world.terrain(order.tile);
      terrain.flags.contains(TerrainFlag::no_cities)) {
    return refuse(game, refusal::terrain_forbids_city, terrain);
  }
  if (order.size < 1 || order.size > limits::city_size) {
    return refuse(refusal::bad_city_size, limits::city_size);
  }
  return check_new_name(order.name, find_city(game, order.name));
}

void apply(Game& game, const AddCity& order) {
  evict_worker(game, order.tile);
  const CityId city = register_city(game, order.owner, order.tile, order.name);
  game.world.set_size(city, order.size);
  // So that it can buy at once.
  --game.world.details(city).turn_founded;
  game.world.details(order.owner).had_first_city = true;
  establish_city(game, city);
}

std::optional<Refusal> check(const Game& game, const AddUnit& order) {
  if (std::optional<Refusal> refused = check_place(game, order.owner, order.tile)) {
    return refused;
  }
  if (!game.rules().unit_types.contains(order.type)) {
    return refuse(refusal::no_such_unit_type);
  }
  if (game.world.unit_count() >= max_units) {
    return refuse(refusal::too_many_units, unit_limit_phrase());
  }
  if (!can_place(game, order.owner, order.type, order.tile)) {
    return refuse(game, refusal::needs_transport, order.type, game.world.terrain(order.tile));
  }
  return order.name.empty() ? std::nullopt
                            : check_new_name(order.name, find_unit(game, order.name));
}

void apply(Game& game, const AddUnit& order) {
  game.set_name(create_unit(game, order.owner, order.type, order.tile), order.name);
}

std::optional<Refusal> check(const Game& game, const SetField& order) {
  if (index_of(order.field) >= count_of<EditableField> ||
      !field_value(game, order.subject, order.field)) {
    return refuse(refusal::no_such_field);
  }
  if (const auto [least, most] = bounds_of(game, order);
      order.value < least || order.value > most) {
    return refuse(refusal::bad_field_value, name_of(order.field), least, most);
  }
  return {};
}

void apply(Game& game, const SetField& order) {
  const auto& [player, city, unit, tile] = order.subject;
  switch (order.field) {
    case EditableField::gold: game.world.details(player).gold = order.value; break;
    case EditableField::bulbs: game.bulbs(player) = order.value; break;
    case EditableField::infrapoints: game.data(player).infrastructure_points = order.value; break;
    case EditableField::size: resize_city(game, city, order.value); break;
    case EditableField::food: game.world.details(city).food_stock = order.value; break;
    case EditableField::shields: set_shields(game, city, order.value); break;
    case EditableField::veteran: set_veteran(game, unit, order.value); break;
    case EditableField::hp: game.world.details(unit).hit_points = order.value; break;
    case EditableField::moves: game.world.details(unit).moves = order.value; break;
    case EditableField::fuel: game.data(unit).fuel = order.value; break;
  }
}

std::optional<Refusal> check(const Game& game, const SetRelation& order) {
  return require(game.world.has(order.a) && game.world.has(order.b) && order.a != order.b &&
                     index_of(order.state) < count_of<DiplomaticState>,
                 refusal::bad_relation);
}

void apply(Game& game, const SetRelation& order) {
  set_relation(game, order.a, order.b, order.state);
}

std::optional<Refusal> check(const Game& game, const ChangeSetting& order) {
  const std::optional<Setting> setting = find_setting(order.name);
  if (setting == Setting::xsize || setting == Setting::ysize || setting == Setting::topology) {
    return refuse(refusal::map_is_fixed);
  }
  Settings settings = game.settings();
  return apply_setting(settings, order.name, order.value);
}

void apply(Game& game, const ChangeSetting& order) {
  Settings settings = game.settings();
  apply_setting(settings, order.name, order.value);
  game.world.set_settings(settings);
}

std::optional<Refusal> check(const Game& game, const SetController& order) {
  return require(game.world.has(order.player), refusal::no_such_player);
}

void apply(Game& game, const SetController& order) {
  PlayerIdentity identity = game.player(order.player);
  identity.ai = order.ai;
  game.world.set_identity(order.player, identity);
  limit_rates(game, order.player);
}

std::optional<Refusal> check(const Game& /*game*/, const FixDice& order) {
  const int shown = order.hundredths.value_or(0);
  return require(shown >= 0 && shown < 100, refusal::bad_die);
}

void apply(Game& game, const FixDice& order) {
  game.events.fix_dice(order.hundredths);
}

std::optional<Refusal> check(const Game& game, const FireEvent& order) {
  if (!game.rules().events.contains(order.event)) {
    return refuse(refusal::no_such_event);
  }
  if (order.other_player && !game.world.has(order.other_player)) {
    return refuse(refusal::no_such_other_player);
  }
  const EventTopic& topic = order.topic;
  if (topic.kind != RequirementKind::none &&
      (topic.kind != game.rules().events[order.event].topic ||
       !is_defined(game.rules(), topic.kind, topic.value))) {
    return refuse(refusal::bad_event_topic);
  }
  if (order.reason && !game.rules().events[order.event].reasons.contains(*order.reason)) {
    return refuse(refusal::bad_event_reason);
  }
  return check_subject(game, order.subject);
}

void apply(Game& game, const FireEvent& order) {
  Context context = context_of(game, order.subject);
  context.other_player = order.other_player;
  context.reason = order.reason;
  context.set_topic(order.topic);
  game.events.fire(game.world, order.event, context);
  signal_event(game, order.event, context);
}

std::optional<Refusal> check(const Game& game, const RunScript& /*order*/) {
  return require(game.scripts.factory != nullptr, refusal::runs_no_scripts);
}
void apply(Game& game, const RunScript& order) {
  game.scripts.interpreter(game).run(game, "line", order.code);
}

}  // namespace civrules::game
