#include "host/facts/fact_table.hpp"

#include <limits>

#include "host/facts/setters.hpp"

namespace civrules::host {
namespace {

using namespace setters;
using enum EntityKind;
using FactValues = HostFactInfo::FactValues;

constexpr std::nullopt_t unnamed = std::nullopt;

constexpr FactValues yes_or_no{0, 1};
/// For a fact that picks one thing out of many. With `one_or_none`, the value 0 picks none.
constexpr FactValues one{1, 1};
constexpr FactValues one_or_none{0, 1, true, true};
constexpr FactValues a_count{0, largest_number};
constexpr FactValues a_number{-largest_number, largest_number};
constexpr FactValues totals{-largest_total, largest_total};
constexpr FactValues culture{0, 10'000'000};
constexpr FactValues knowledge_level{0, max_knowledge};
constexpr FactValues radius{0, std::int64_t{MapGrid::max_area_radius} * MapGrid::max_area_radius};
constexpr FactValues any_setting{std::numeric_limits<int>::min(), std::numeric_limits<int>::max()};

constexpr HostFactInfo label(std::string_view name, EntityKind subject,
                             void (*set)(HostState&, const ResolvedFact&)) {
  return {name, subject, none, unnamed, yes_or_no, set, nullptr, true};
}

constexpr auto fact_rows = std::to_array<HostFactInfo>({
    {"world.turn", none, none, unnamed, a_count, date<&GameDate::turn>},
    {"world.year", none, none, unnamed, a_number, date<&GameDate::year>},
    {"world.fragment", none, none, unnamed, a_count, date<&GameDate::fragment>},
    label("world.year_name", none, year_name),
    {"world.setting", none, none, HostNameKind::setting, any_setting, setting},
    {"world.fixed_roll", none, none, unnamed, {-1, 99}, fixed_roll},
    {"world.tech_ever", none, none, HostNameKind::tech, one, tech_ever},
    {"world.wonder_ever", none, none, HostNameKind::building, one, wonder_ever},
    {"world.variable", none, none, HostNameKind::variable, totals, variable<none>,
     variable_of<none>},
    {"world.variable_turns", none, none, HostNameKind::variable, a_count, expiry<none>,
     expiry_of<none>},

    label("player.name", player, player_name),
    {"player.nation", player, none, HostNameKind::nation, one_or_none,
     identity<&PlayerIdentity::nation>},
    {"player.style", player, none, HostNameKind::style, one_or_none,
     identity<&PlayerIdentity::style>},
    {"player.ai_level", player, none, HostNameKind::ai_level, one_or_none,
     identity<&PlayerIdentity::ai>},
    {"player.barbarian", player, none, unnamed, yes_or_no, identity<&PlayerIdentity::barbarian>},
    {"player.team", player, none, unnamed, {-1, largest_number}, identity<&PlayerIdentity::team>},
    {"player.alive", player, none, unnamed, yes_or_no, identity<&PlayerIdentity::alive>},
    {"player.government", player, none, HostNameKind::government, one_or_none, government},
    {"player.tech", player, none, HostNameKind::tech, yes_or_no, tech},
    {"player.future_techs", player, none, unnamed, a_count, future_techs},
    {"player.researching", player, none, HostNameKind::tech, one_or_none,
     detail<&Player::researching>},
    {"player.achievement", player, none, HostNameKind::achievement, yes_or_no, achievement},
    {"player.multiplier", player, none, HostNameKind::multiplier, a_number, multiplier},
    {"player.gold", player, none, unnamed, a_number, detail<&Player::gold>},
    {"player.bulbs", player, none, unnamed, a_number, detail<&Player::bulbs>},
    {"player.age", player, none, unnamed, a_count, detail<&Player::turns_alive>},
    {"player.history", player, none, unnamed, culture, detail<&Player::history>},
    {"player.had_first_city", player, none, unnamed, yes_or_no, detail<&Player::had_first_city>},
    {"player.lost_wonder", player, none, HostNameKind::building, one, lost_wonder},
    {"player.diplomacy", player, player, HostNameKind::diplomatic_state, one, diplomacy},
    {"player.embassy", player, player, unnamed, yes_or_no, detail<&DiplomaticStance::embassy>},
    {"player.shared_vision", player, player, unnamed, yes_or_no,
     detail<&DiplomaticStance::gives_vision>},
    {"player.casus_belli", player, player, unnamed, yes_or_no,
     detail<&DiplomaticStance::grievance_turns>},
    {"player.contact", player, player, unnamed, yes_or_no,
     detail<&DiplomaticStance::contact_turns>},
    {"player.variable", player, none, HostNameKind::variable, totals, variable<player>,
     variable_of<player>},
    {"player.variable_turns", player, none, HostNameKind::variable, a_count, expiry<player>,
     expiry_of<player>},

    label("city.name", city, city_name),
    {"city.owner", city, player, unnamed, one, city_owner},
    {"city.tile", city, tile, unnamed, one_or_none, city_tile},
    {"city.size", city, none, unnamed, {1, limits::city_size}, city_size},
    {"city.food", city, none, unnamed, a_number, detail<&City::food_stock>},
    {"city.shields", city, none, unnamed, a_number, detail<&City::shield_stock>},
    {"city.building", city, none, HostNameKind::building, yes_or_no, building},
    {"city.founder", city, player, unnamed, one_or_none, detail<&City::founder>},
    {"city.turn_founded", city, none, unnamed, a_number, detail<&City::turn_founded>},
    {"city.radius_sq", city, none, unnamed, radius, detail<&City::radius_sq>},
    {"city.history", city, none, unnamed, culture, detail<&City::history>},
    {"city.status", city, none, HostNameKind::city_status, yes_or_no, status},
    {"city.citizens", city, player, unnamed, {0, limits::city_size}, citizens},
    {"city.route", city, city, unnamed, {0, 2}, route},
    {"city.route_goods", city, city, HostNameKind::goods, {0, 1, true}, route_goods},
    {"city.counter", city, none, HostNameKind::counter, a_number, counter},
    {"city.cell", city, none, HostNameKind::quantity, totals, cell_quantity},
    {"city.adjacent_cell", city, cell, HostNameKind::quantity, totals, cell_quantity},
    {"city.neighbour", city, city, unnamed, yes_or_no, neighbour},
    {"city.variable", city, none, HostNameKind::variable, totals, variable<city>,
     variable_of<city>},
    {"city.variable_turns", city, none, HostNameKind::variable, a_count, expiry<city>,
     expiry_of<city>},
    {"city.discovery", city, none, HostNameKind::discovery, yes_or_no, discovery, discovery_of},
    {"city.knowledge", city, none, HostNameKind::knowledge, knowledge_level, knowledge,
     knowledge_of},
    {"city.knowledge_limit", city, none, HostNameKind::knowledge, knowledge_level, knowledge_limit,
     limit_of},
    {"city.trait", city, none, HostNameKind::trait, yes_or_no, trait, trait_of},
    {"city.modifier", city, none, HostNameKind::modifier, a_number, modifier, modifier_of},

    {"unit.type", unit, none, HostNameKind::unit_type, one, unit_type},
    {"unit.owner", unit, player, unnamed, one, unit_owner},
    {"unit.tile", unit, tile, unnamed, one_or_none, unit_tile},
    {"unit.home", unit, city, unnamed, one_or_none, home},
    {"unit.transport", unit, unit, unnamed, one_or_none, transport},
    {"unit.veteran", unit, none, unnamed, a_count, detail<&Unit::veteran>},
    {"unit.hit_points", unit, none, unnamed, a_count, detail<&Unit::hit_points>},
    {"unit.moves", unit, none, unnamed, a_count, detail<&Unit::moves>},
    {"unit.moved", unit, none, unnamed, yes_or_no, detail<&Unit::moved>},
    {"unit.activity", unit, none, HostNameKind::activity, one, detail<&Unit::activity>},
    {"unit.turn_born", unit, none, unnamed, a_number, detail<&Unit::turn_born>},
    {"unit.turn_formed", unit, none, unnamed, a_number, detail<&Unit::turn_formed>},

    {"tile.terrain", tile, none, HostNameKind::terrain, one, terrain},
    {"tile.extra", tile, none, HostNameKind::extra, yes_or_no, extra},
    {"tile.owner", tile, player, unnamed, one_or_none, detail<&Tile::owner>},
    {"tile.extras_owner", tile, player, unnamed, one_or_none, detail<&Tile::extras_owner>},
    {"tile.worked_by", tile, city, unnamed, one_or_none, worked_by},
});

}  // namespace

std::span<const HostFactInfo> fact_table() {
  return fact_rows;
}

}  // namespace civrules::host
