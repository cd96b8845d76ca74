#include "host/facts/fact_table.hpp"

#include <limits>

#include "host/facts/setters.hpp"

namespace civrules::host::fact_rows {
namespace {

namespace set = setters;
namespace get = getters;
using enum EntityKind;
using Kind = HostNameKind;
using FactValues = HostFactInfo::FactValues;

constexpr std::nullopt_t unnamed = std::nullopt;

constexpr FactValues yes_or_no{0, 1};
/// For history, which cannot be taken back.
constexpr FactValues only_yes{1, 1};
/// For a fact that picks one thing out of many. With `one_or_none`, the value 0 picks none.
constexpr FactValues one{1, 1, true};
constexpr FactValues one_or_none{0, 1, true, true, true};
constexpr FactValues a_count{0, largest_number};
constexpr FactValues a_number{-largest_number, largest_number};
constexpr FactValues count_or_none{-1, largest_number};
constexpr FactValues citizen_count{0, limits::city_size};
constexpr FactValues totals{-largest_total, largest_total};
constexpr FactValues culture{0, 10'000'000};
constexpr FactValues knowledge_level{0, max_knowledge};
constexpr FactValues radius{0, MapGrid::max_area_radius_sq};
constexpr FactValues any_setting{std::numeric_limits<int>::min(), std::numeric_limits<int>::max()};

constexpr HostFactInfo label(std::string_view name, EntityKind subject,
                             decltype(HostFactInfo::set) setter,
                             decltype(HostFactInfo::get_label) getter) {
  return {name, subject, none, unnamed, yes_or_no, setter, nullptr, getter};
}

/// A fact that is kept in one member, which `setter` writes.
template <auto member>
constexpr HostFactInfo kept_in(std::string_view name, EntityKind subject, EntityKind other,
                               std::optional<Kind> names, FactValues values,
                               decltype(HostFactInfo::set) setter) {
  return {name, subject, other, names, values, setter, get::plain<member>};
}

/// The same for a member that is written directly.
template <auto member>
constexpr HostFactInfo detail(std::string_view name, EntityKind subject, EntityKind other,
                              std::optional<Kind> names, FactValues values) {
  return kept_in<member>(name, subject, other, names, values, set::detail<member>);
}

template <auto member>
constexpr HostFactInfo identity(std::string_view name, std::optional<Kind> names,
                                FactValues values) {
  return kept_in<member>(name, player, none, names, values, set::identity<member>);
}

template <std::size_t count>
constexpr auto mark_required(std::array<HostFactInfo, count> rows) {
  for (HostFactInfo& row : rows) {
    const auto& names = names_of<RequiredFact>;
    if (const auto found = std::ranges::find(names, row.name); found != names.end()) {
      row.required = static_cast<RequiredFact>(found - names.begin());
    }
  }
  return rows;
}

constexpr auto all = mark_required(std::to_array<HostFactInfo>({
    kept_in<&GameDate::turn>("world.turn", none, none, unnamed, a_count, set::turn),
    kept_in<&GameDate::year>("world.year", none, none, unnamed, a_number,
                             set::date<&GameDate::year>),
    kept_in<&GameDate::fragment>("world.fragment", none, none, unnamed, a_count,
                                 set::date<&GameDate::fragment>),
    label("world.year_name", none, set::year_name, get::year_name),
    {"world.setting", none, none, Kind::setting, any_setting, set::setting, get::setting},
    {"world.fixed_roll", none, none, unnamed, {-1, 99}, set::fixed_roll, get::fixed_roll},
    {"world.tech_ever", none, none, Kind::tech, only_yes, set::tech_ever,
     get::has<&WorldFacts::techs_ever_known>},
    {"world.wonder_ever", none, none, Kind::building, only_yes, set::wonder_ever,
     get::has<&WorldFacts::wonders_ever_built>},
    {"world.variable", none, none, Kind::variable, totals, set::variable<none>,
     get::variable<none>},
    {"world.variable_turns", none, none, Kind::variable, a_count, set::expiry<none>,
     get::expiry<none>},

    label("player.name", player, set::player_name, get::player_name),
    identity<&Player::nation>("player.nation", Kind::nation, one_or_none),
    identity<&Player::style>("player.style", Kind::style, one_or_none),
    identity<&Player::ai>("player.ai_level", Kind::ai_level, one_or_none),
    identity<&Player::barbarian>("player.barbarian", unnamed, yes_or_no),
    identity<&Player::team>("player.team", unnamed, count_or_none),
    identity<&Player::alive>("player.alive", unnamed, yes_or_no),
    kept_in<&Player::government>("player.government", player, none, Kind::government, one_or_none,
                                 set::government),
    {"player.rate", player, none, Kind::output, {0, 100}, set::rate, get::rate},
    {"player.tech", player, none, Kind::tech, yes_or_no, set::tech, get::has<&Player::techs>},
    kept_in<&Player::future_techs>("player.future_techs", player, none, unnamed, a_count,
                                   set::future_techs),
    detail<&Player::researching>("player.researching", player, none, Kind::tech, one_or_none),
    detail<&Player::research_holder>("player.shares_research", player, player, unnamed,
                                     one_or_none),
    {"player.achievement", player, none, Kind::achievement, yes_or_no, set::achievement,
     get::has<&Player::achievements>},
    {"player.multiplier", player, none, Kind::multiplier, a_number, set::multiplier,
     get::each<&Player::multipliers>},
    detail<&Player::gold>("player.gold", player, none, unnamed, a_number),
    detail<&Player::bulbs>("player.bulbs", player, none, unnamed, a_number),
    detail<&Player::turns_alive>("player.age", player, none, unnamed, a_count),
    detail<&Player::history>("player.history", player, none, unnamed, culture),
    detail<&Player::had_first_city>("player.had_first_city", player, none, unnamed, yes_or_no),
    {"player.lost_wonder", player, none, Kind::building, only_yes, set::lost_wonder,
     get::has<&Player::lost_wonders>},
    {"player.spaceship", player, none, Kind::ship_part, a_count, set::ship_parts, get::ship_parts},
    {"player.spaceship_launched", player, none, unnamed, yes_or_no, set::ship_launched,
     get::ship_launched},
    kept_in<&DiplomaticStance::state>("player.diplomacy", player, player, Kind::diplomatic_state,
                                      one, set::diplomacy),
    detail<&DiplomaticStance::embassy>("player.embassy", player, player, unnamed, yes_or_no),
    detail<&DiplomaticStance::gives_vision>("player.shared_vision", player, player, unnamed,
                                            yes_or_no),
    detail<&DiplomaticStance::gives_tiles>("player.shared_tiles", player, player, unnamed,
                                           yes_or_no),
    detail<&DiplomaticStance::grievance_turns>("player.casus_belli", player, player, unnamed,
                                               yes_or_no),
    detail<&DiplomaticStance::contact_turns>("player.contact", player, player, unnamed, yes_or_no),
    {"player.variable", player, none, Kind::variable, totals, set::variable<player>,
     get::variable<player>},
    {"player.variable_turns", player, none, Kind::variable, a_count, set::expiry<player>,
     get::expiry<player>},

    label("city.name", city, set::city_name, get::city_name),
    kept_in<&City::owner>("city.owner", city, player, unnamed, one, set::city_owner),
    kept_in<&City::tile>("city.tile", city, tile, unnamed, one_or_none, set::city_tile),
    kept_in<&City::size>("city.size", city, none, unnamed, {1, limits::city_size}, set::city_size),
    {"city.specialists", city, none, Kind::specialist, citizen_count, set::specialists,
     get::each<&FormulaFacts::OfCity::specialists>},
    detail<&City::food_stock>("city.food", city, none, unnamed, a_number),
    detail<&City::shield_stock>("city.shields", city, none, unnamed, a_number),
    {"city.building", city, none, Kind::building, yes_or_no, set::building,
     get::has<&City::buildings>},
    {"city.producing_building", city, none, Kind::building, one_or_none,
     set::production<&BuildItem::building>, get::production<&BuildItem::building>},
    {"city.producing_unit", city, none, Kind::unit_type, one_or_none,
     set::production<&BuildItem::unit>, get::production<&BuildItem::unit>},
    detail<&City::founder>("city.founder", city, player, unnamed, one_or_none),
    detail<&City::turn_founded>("city.turn_founded", city, none, unnamed, a_number),
    detail<&City::radius_sq>("city.radius_sq", city, none, unnamed, radius),
    detail<&City::history>("city.history", city, none, unnamed, culture),
    {"city.status", city, none, Kind::city_status, yes_or_no, set::status, get::status},
    detail<&FormulaFacts::OfCity::was_happy>("city.was_happy", city, none, unnamed, yes_or_no),
    detail<&FormulaFacts::OfCity::airlifts>("city.airlifts", city, none, unnamed, a_count),
    detail<&FormulaFacts::OfCity::turn_plague>("city.turn_plague", city, none, unnamed,
                                               count_or_none),
    {"city.citizens", city, player, unnamed, citizen_count, set::citizens, get::citizens},
    {"city.route", city, city, unnamed, {0, 3}, set::route, get::route},
    {"city.route_goods",
     city,
     city,
     Kind::goods,
     {0, 1, true, true},
     set::route_goods,
     get::route_goods},
    {"city.counter", city, none, Kind::counter, a_number, set::counter, get::each<&City::counters>},
    {"city.cell", city, none, Kind::quantity, totals, set::cell_quantity, get::cell_quantity},
    {"city.adjacent_cell", city, cell, Kind::quantity, totals, set::cell_quantity,
     get::cell_quantity},
    {"city.neighbour", city, city, unnamed, yes_or_no, set::neighbour, get::neighbour},
    {"city.variable", city, none, Kind::variable, totals, set::variable<city>, get::variable<city>},
    {"city.variable_turns", city, none, Kind::variable, a_count, set::expiry<city>,
     get::expiry<city>},
    {"city.discovery", city, none, Kind::discovery, yes_or_no, set::discovery, get::discovery},
    {"city.knowledge", city, none, Kind::knowledge, knowledge_level, set::knowledge,
     get::knowledge},
    {"city.knowledge_limit", city, none, Kind::knowledge, knowledge_level, set::knowledge_limit,
     get::knowledge_limit},
    {"city.trait", city, none, Kind::trait, yes_or_no, set::trait, get::trait},
    {"city.modifier", city, none, Kind::modifier, a_number, set::modifier, get::modifier},

    kept_in<&Unit::type>("unit.type", unit, none, Kind::unit_type, one, set::unit_type),
    kept_in<&Unit::owner>("unit.owner", unit, player, unnamed, one, set::unit_owner),
    kept_in<&Unit::tile>("unit.tile", unit, tile, unnamed, one_or_none, set::unit_tile),
    kept_in<&Unit::home>("unit.home", unit, city, unnamed, one_or_none, set::home),
    kept_in<&Unit::transport>("unit.transport", unit, unit, unnamed, one_or_none, set::transport),
    detail<&Unit::veteran>("unit.veteran", unit, none, unnamed, a_count),
    kept_in<&Unit::hit_points>("unit.hit_points", unit, none, unnamed, a_count, set::hit_points),
    detail<&Unit::moves>("unit.moves", unit, none, unnamed, a_count),
    detail<&Unit::moved>("unit.moved", unit, none, unnamed, yes_or_no),
    detail<&FormulaFacts::OfUnit::paradropped>("unit.paradropped", unit, none, unnamed, yes_or_no),
    detail<&Unit::activity>("unit.activity", unit, none, Kind::activity, one),
    detail<&FormulaFacts::OfUnit::activity_target>("unit.activity_target", unit, none, Kind::extra,
                                                   one_or_none),
    detail<&Unit::turn_born>("unit.turn_born", unit, none, unnamed, a_number),
    detail<&Unit::turn_formed>("unit.turn_formed", unit, none, unnamed, a_number),

    kept_in<&TerrainWithExtras::terrain>("tile.terrain", tile, none, Kind::terrain, one,
                                         set::terrain),
    {"tile.extra", tile, none, Kind::extra, yes_or_no, set::extra,
     get::has<&TerrainWithExtras::extras>},
    detail<&Tile::owner>("tile.owner", tile, player, unnamed, one_or_none),
    detail<&Tile::extras_owner>("tile.extras_owner", tile, player, unnamed, one_or_none),
    kept_in<&Tile::worked_by>("tile.worked_by", tile, city, unnamed, one_or_none, set::worked_by),
}));

}  // namespace
}  // namespace civrules::host::fact_rows

std::span<const civrules::host::HostFactInfo> civrules::host::fact_table() {
  return fact_rows::all;
}
