#include "capi/c_host.hpp"

#include <stdexcept>

namespace civrules::testing {
namespace {

using game::Game;

/// The subject of a fact about the world.
constexpr TileId the_world(0);

/// The lists of a World have the newest first, and their order decides who gets free upkeep.
template <class IdType>
std::vector<IdType> oldest_first(const std::vector<IdType>& ids) {
  return {ids.rbegin(), ids.rend()};
}

}  // namespace

CHost::CHost(const Game& game, const std::string& ruleset, const civrules_load_options* options) {
  const World& world = game.world;
  civrules_rules* rules = nullptr;
  check(civrules_rules_load(ruleset.c_str(), options, &rules, nullptr));
  check(civrules_world_new(rules, 1, &world_));
  civrules_rules_free(rules);

  state_world(world);
  for (const PlayerId id : world.players()) {
    check(civrules_add_player(world_, id.index()));
  }
  for (const CityId id : world.cities()) {
    check(civrules_add_city(world_, id.index(), world.city(id).owner.index()));
    link("city.tile", id, world.city(id).tile);
    const civrules_context at{.struct_size = sizeof at, .parts = CIVRULES_CITY, .city = id.index()};
    check(civrules_prepare(world_, &at, &cities_.emplace_back()));
  }
  for (const TileId id : world.grid().tiles()) {
    state(game, id);
  }
  for (const CityId id : world.cities()) {
    state(game, id);
  }
  for (const PlayerId id : world.players()) {
    state(game, id);
  }
}

CHost::~CHost() {
  for (civrules_prepared* prepared : cities_) {
    civrules_prepared_free(prepared);
  }
  civrules_world_free(world_);
}

int CHost::number_of(EffectType type) {
  int number = 0;
  check(civrules_effect_number(world_, names("effect").at(index_of(type)), &number));
  return number;
}

void CHost::check(civrules_status status) const {
  if (status != CIVRULES_OK) {
    throw std::runtime_error(world_ != nullptr ? civrules_error(world_)
                                               : civrules_status_text(status));
  }
}

const std::vector<const char*>& CHost::names(const char* kind) {
  std::vector<const char*>& all = names_[kind];
  if (all.empty()) {
    const civrules_definition* each = nullptr;
    check(civrules_rules_list(civrules_world_rules(world_), kind, &each));
    for (; each != nullptr; each = each->next) {
      all.push_back(each->name);
    }
  }
  return all;
}

void CHost::set(const char* fact, auto subject, std::int64_t value) {
  check(civrules_set(world_, fact, subject.index(), nullptr, value));
}

void CHost::set(const char* fact, auto subject, const char* kind, auto key, std::int64_t value) {
  if (std::is_enum_v<decltype(key)> || key != decltype(key)()) {
    check(civrules_set(world_, fact, subject.index(), names(kind).at(index_of(key)), value));
  }
}

void CHost::link(const char* fact, auto subject, auto other, std::int64_t value) {
  if (other) {
    check(civrules_link(world_, fact, subject.index(), other.index(), nullptr, value));
  }
}

void CHost::state_world(const World& world) {
  for (const SettingInfo& info : setting_table()) {
    set("world.setting", the_world, "setting", info.setting, world.settings()[info.setting]);
  }
  check(civrules_make_map(world_, world.grid().width(), world.grid().height(),
                          world.settings()[Setting::topology], names("terrain").front()));
  set("world.turn", the_world, world.date().turn);
  set("world.year", the_world, world.date().year);
  set("world.fragment", the_world, world.date().fragment);
  for (const TechId tech : world.facts().techs_ever_known) {
    set("world.tech_ever", the_world, "tech", tech);
  }
  for (const BuildingId wonder : world.facts().wonders_ever_built) {
    set("world.wonder_ever", the_world, "building", wonder);
  }
}

void CHost::state(const Game& game, PlayerId id) {
  const Player& player = game.player(id);
  set("player.nation", id, "nation", player.nation);
  set("player.style", id, "style", player.style);
  set("player.government", id, "government", player.government);
  if (player.ai) {
    set("player.ai_level", id, "ai_level", *player.ai);
  }
  set("player.barbarian", id, player.is_barbarian());
  set("player.team", id, player.team);
  set("player.alive", id, player.alive);
  set("player.history", id, player.history);
  set("player.gold", id, player.gold);
  set("player.age", id, player.turns_alive);
  set("player.future_techs", id, player.future_techs);
  set("player.had_first_city", id, player.had_first_city);
  link("player.shares_research", id, player.research_holder);
  set("player.rate", id, "output", OutputType::science, game.rates(id).science);
  set("player.rate", id, "output", OutputType::gold, game.rates(id).tax);
  set("player.rate", id, "output", OutputType::luxury, game.rates(id).luxury);
  for (const ShipPart part : {ShipPart::structural, ShipPart::component, ShipPart::module}) {
    set("player.spaceship", id, "ship_part", part, game.spaceship(id).parts[part]);
  }
  set("player.spaceship_launched", id, game.spaceship(id).arrival_year.has_value());
  for (const TechId tech : player.techs) {
    set("player.tech", id, "tech", tech);
  }
  for (const AchievementId achievement : player.achievements) {
    set("player.achievement", id, "achievement", achievement);
  }
  for (const BuildingId wonder : player.lost_wonders) {
    set("player.lost_wonder", id, "building", wonder);
  }
  for (const MultiplierId policy : player.multipliers.ids()) {
    set("player.multiplier", id, "multiplier", policy, player.multipliers[policy]);
  }
  for (const PlayerId other : game.world.players()) {
    if (other != id) {
      state(game, id, other);
    }
  }
  for (const UnitId unit : player.units) {
    link("unit.transport", unit, game.unit(unit).transport);
  }
}

void CHost::state(const Game& game, PlayerId id, PlayerId other) {
  const DiplomaticStance& stance = game.world.stance(id, other);
  check(civrules_link(world_, "player.diplomacy", id.index(), other.index(),
                      names("diplomatic_state").at(index_of(stance.state)), 1));
  link("player.embassy", id, other, stance.embassy);
  link("player.shared_vision", id, other, stance.gives_vision);
  link("player.shared_tiles", id, other, stance.gives_tiles);
  link("player.casus_belli", id, other, stance.grievance_turns > 0);
  link("player.contact", id, other, stance.contact_turns > 0);
}

void CHost::state(const Game& game, TileId id) {
  set("tile.terrain", id, "terrain", game.world.ground(id).terrain);
  for (const ExtraId extra : game.world.ground(id).extras) {
    set("tile.extra", id, "extra", extra);
  }
  link("tile.owner", id, game.tile(id).owner);
  link("tile.extras_owner", id, game.tile(id).extras_owner);
  link("tile.worked_by", id, game.tile(id).worked_by);
  for (const UnitId unit : oldest_first(game.tile(id).units)) {
    state(game, unit);
  }
}

void CHost::state(const Game& game, CityId id) {
  const City& city = game.city(id);
  set("city.size", id, city.size);
  set("city.shields", id, city.shield_stock);
  set("city.turn_founded", id, city.turn_founded);
  set("city.radius_sq", id, city.radius_sq);
  set("city.history", id, city.history);
  set("city.was_happy", id, game.was_happy(id));
  set("city.producing_building", id, "building", game.production(id).building);
  set("city.producing_unit", id, "unit_type", game.production(id).unit);
  link("city.founder", id, city.founder);
  for (const BuildingId building : city.buildings) {
    set("city.building", id, "building", building);
  }
  for (const CityStatus status : city.status) {
    set("city.status", id, "city_status", status);
  }
  for (const SpecialistId kind : game.specialists(id).ids()) {
    set("city.specialists", id, "specialist", kind, game.specialists(id)[kind]);
  }
  for (const CityCounterId counter : city.counters.ids()) {
    set("city.counter", id, "counter", counter, city.counters[counter]);
  }
  for (const CitizensOfNationality& minority : city.foreigners) {
    link("city.citizens", id, minority.nationality, minority.count);
  }
  for (const TradeRoute& route : city.routes) {
    if (route.direction != TradeRouteDirection::to) {
      link("city.route", id, route.partner, route.direction == TradeRouteDirection::from ? 2 : 1);
      check(civrules_link(world_, "city.route_goods", id.index(), route.partner.index(),
                          names("goods").at(route.goods.index()), 1));
    }
  }
  for (const UnitId unit : oldest_first(city.supported)) {
    link("unit.home", unit, id);
  }
}

void CHost::state(const Game& game, UnitId id) {
  const Unit& unit = game.unit(id);
  check(civrules_add_unit(world_, id.index(), unit.owner.index(),
                          names("unit_type").at(unit.type.index())));
  link("unit.tile", id, unit.tile);
  set("unit.veteran", id, unit.veteran);
  set("unit.hit_points", id, unit.hit_points);
  set("unit.moves", id, unit.moves);
  set("unit.moved", id, unit.moved);
  set("unit.turn_born", id, unit.turn_born);
  set("unit.turn_formed", id, unit.turn_formed);
  set("unit.activity", id, "activity", unit.activity);
  set("unit.activity_target", id, "extra", game.activity_target(id));
}

}  // namespace civrules::testing
