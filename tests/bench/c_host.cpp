#include "bench/c_host.hpp"

#include <stdexcept>

namespace civrules::bench {

CHost::CHost(const World& world, const std::string& ruleset) {
  civrules_rules* rules = nullptr;
  check(civrules_rules_load(ruleset.c_str(), nullptr, &rules, nullptr));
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
    state(world, id);
  }
  for (const CityId id : world.cities()) {
    state(world, id);
  }
  for (const PlayerId id : world.players()) {
    state(world, id);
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
  check(civrules_effect_number(world_, name("effect", index_of(type)), &number));
  return number;
}

void CHost::check(civrules_status status) const {
  if (status != CIVRULES_OK) {
    throw std::runtime_error(world_ != nullptr ? civrules_error(world_)
                                               : civrules_status_text(status));
  }
}

const char* CHost::name(const char* kind, std::size_t position) {
  std::vector<const char*>& names = names_[kind];
  if (names.empty()) {
    const civrules_definition* each = nullptr;
    check(civrules_rules_list(civrules_world_rules(world_), kind, &each));
    for (; each != nullptr; each = each->next) {
      names.push_back(each->name);
    }
  }
  return names.at(position);
}

void CHost::set(const char* fact, auto subject, std::int64_t value) {
  check(civrules_set(world_, fact, subject.index(), nullptr, value));
}

void CHost::pick(const char* fact, auto subject, const char* kind, auto id) {
  if (id) {
    check(civrules_set(world_, fact, subject.index(), name(kind, id.index()), 1));
  }
}

void CHost::link(const char* fact, auto subject, auto other, std::int64_t value) {
  if (other) {
    check(civrules_link(world_, fact, subject.index(), other.index(), nullptr, value));
  }
}

void CHost::state_world(const World& world) {
  for (const SettingInfo& info : setting_table()) {
    check(civrules_set(world_, "world.setting", 0, name("setting", index_of(info.setting)),
                       world.settings()[info.setting]));
  }
  check(civrules_make_map(world_, world.grid().width(), world.grid().height(),
                          world.settings()[Setting::topology], name("terrain", 0)));
  check(civrules_set(world_, "world.turn", 0, nullptr, world.date().turn));
  check(civrules_set(world_, "world.year", 0, nullptr, world.date().year));
  for (const TechId tech : world.facts().techs_ever_known) {
    check(civrules_set(world_, "world.tech_ever", 0, name("tech", tech.index()), 1));
  }
  for (const BuildingId wonder : world.facts().wonders_ever_built) {
    check(civrules_set(world_, "world.wonder_ever", 0, name("building", wonder.index()), 1));
  }
}

void CHost::state(const World& world, PlayerId id) {
  const Player& player = world.player(id);
  pick("player.nation", id, "nation", player.nation);
  pick("player.style", id, "style", player.style);
  pick("player.government", id, "government", player.government);
  if (player.ai) {
    check(civrules_set(world_, "player.ai_level", id.index(),
                       name("ai_level", index_of(*player.ai)), 1));
  }
  set("player.barbarian", id, player.is_barbarian());
  set("player.team", id, player.team);
  set("player.alive", id, player.alive);
  set("player.history", id, player.history);
  for (const TechId tech : player.techs) {
    pick("player.tech", id, "tech", tech);
  }
  for (const AchievementId achievement : player.achievements) {
    pick("player.achievement", id, "achievement", achievement);
  }
  for (const PlayerId other : world.players()) {
    if (other != id) {
      check(civrules_link(world_, "player.diplomacy", id.index(), other.index(),
                          name("diplomatic_state", index_of(world.stance(id, other).state)), 1));
    }
  }
  for (const UnitId unit : player.units) {
    state(world, unit);
  }
}

void CHost::state(const World& world, TileId id) {
  pick("tile.terrain", id, "terrain", world.ground(id).terrain);
  for (const ExtraId extra : world.ground(id).extras) {
    pick("tile.extra", id, "extra", extra);
  }
  link("tile.owner", id, world.tile(id).owner);
  link("tile.worked_by", id, world.tile(id).worked_by);
}

void CHost::state(const World& world, CityId id) {
  const City& city = world.city(id);
  set("city.size", id, city.size);
  set("city.turn_founded", id, city.turn_founded);
  set("city.radius_sq", id, city.radius_sq);
  set("city.history", id, city.history);
  link("city.founder", id, city.founder);
  for (const BuildingId building : city.buildings) {
    pick("city.building", id, "building", building);
  }
  for (const CitizensOfNationality& minority : city.foreigners) {
    link("city.citizens", id, minority.nationality, minority.count);
  }
  for (const TradeRoute& route : city.routes) {
    link("city.route", id, route.partner);
  }
}

void CHost::state(const World& world, UnitId id) {
  const Unit& unit = world.unit(id);
  check(civrules_add_unit(world_, id.index(), unit.owner.index(),
                          name("unit_type", unit.type.index())));
  link("unit.tile", id, unit.tile);
  link("unit.home", id, unit.home);
}

}  // namespace civrules::bench
