#include "load/dialects/vocabulary.hpp"

#include <algorithm>
#include <iterator>

#include <fmt/core.h>

namespace civrules::load {
namespace {

using enum Dialect;
using dialects::between, dialects::fork, dialects::mainline, dialects::ours, dialects::since;

constexpr auto dialect_specific_names = std::to_array<DialectSpecificName>({
    {RequirementValueKind::relation, "Is foreign", between(v2_6, v3_0)},
    {RequirementValueKind::relation, "Foreign", since(v3_1), "Is foreign"},
    {RequirementValueKind::relation, "Has team embassy", mainline(v3_2)},
    {RequirementValueKind::relation, "Hosts team embassy", mainline(v3_2)},
    {RequirementValueKind::relation, "Has Contact", fork},
    {RequirementValueKind::ai_level, "Handicapped", between(v2_1, v3_0) | fork},
    {RequirementValueKind::ai_level, "Restricted", mainline(v3_1), "Handicapped"},
    {RequirementValueKind::city_tile, "Claimed", since(v2_6)},
    {RequirementValueKind::city_tile, "Extras Owned", mainline(v3_1)},
    {RequirementValueKind::city_tile, "Worked", mainline(v3_2)},
    {RequirementValueKind::city_tile, "Same Continent", mainline(v3_2)},
    {RequirementValueKind::city_tile, "Bordering TClass Region", mainline(v3_2)},
    {RequirementValueKind::city_status, "Starved", mainline(v3_2)},
    {RequirementValueKind::city_status, "Disorder", mainline(v3_2)},
    {RequirementValueKind::city_status, "Celebration", mainline(v3_2)},
    {RequirementValueKind::city_status, "Transferred", mainline(v3_2)},
    {RequirementValueKind::city_status, "Loyal", ours},
    {RequirementValueKind::unit_state, "Transporting", since(v3_0)},
    {RequirementValueKind::unit_state, "HasHomeCity", since(v3_0)},
    {RequirementValueKind::unit_state, "OnNativeTile", since(v3_0)},
    {RequirementValueKind::unit_state, "OnDomesticTile", Dialects{v3_0} | fork},
    {RequirementValueKind::unit_state, "InNativeExtra", since(v3_1)},
    {RequirementValueKind::unit_state, "MovedThisTurn", since(v3_1)},
    {RequirementValueKind::terrain_alteration, "CanBase", mainline(v3_2)},
    {RequirementValueKind::terrain_alteration, "CanPlace", mainline(v3_2)},
    {RequirementValueKind::genus, "Convert", mainline(v3_2)},
    {RequirementValueKind::activity, "Clean", mainline(v3_2)},
    {RequirementValueKind::activity, "Pollution", Dialects{v3_1} | fork},
    {RequirementValueKind::activity, "Fallout", Dialects{v3_1} | fork},
    {RequirementValueKind::activity, "Sentry", since(v3_3)},
    {RequirementValueKind::activity, "Goto", since(v3_3)},
    {RequirementValueKind::activity, "Explore", since(v3_3)},
    {RequirementValueKind::setting, "alltemperate", between(v3_0, v3_1) | fork},
    {RequirementValueKind::setting, "singlepole", between(v3_0, v3_1) | fork},
    {RequirementValueKind::action, "Disband Unit Recover", mainline(v3_1), "Recycle Unit"},
    {RequirementValueKind::action, "Conquer City Shrink", mainline(v3_3), "Conquer City"},
});

/// The flags of one family that dialects other than 3.0 have built in. The names are separated by
/// `|`.
struct OtherDialectFlags {
  RequirementValueKind family;
  std::string_view names;
};

constexpr auto other_flags = std::to_array<OtherDialectFlags>({
    {RequirementValueKind::unit_flag,
     "AEGIS|AddToCity|AirUnit|Airbase|Bombarder|Capturable|Capturer|Carrier|Cities|Fighter|"
     "Flagless|Helicopter|HelpWonder|Horse|IgTired|IgWall|Marines|Missile|Missile_Carrier|"
     "NeverProtects|No_Land_Attack|Nuclear|Paratroopers|Pikemen|ProvidesRansom|RandomMovement|"
     "TradeRoute|Transform|Trireme|Unbribable|Undisbandable|Workers"},
    {RequirementValueKind::unit_class_flag,
     "Airliftable|AttFromNonNative|HutFrighten|NonNatBombardTgt|RiverNative|RoadNative"},
    {RequirementValueKind::terrain_flag, "EnterBorders|NoPollution|Oceanic|Unsafe"},
    {RequirementValueKind::extra_flag, "CauseZoC|DiplomatDefense|NoAggressive|ParadropFrom"},
    {RequirementValueKind::base_flag, "DiplomatDefense|NativeTile|NoStackDeath|ParadropFrom"},
    {RequirementValueKind::road_flag,
     "AlwaysOnCityCenter|AutoOnCityCenter|ConnectLand|NativeTile|Natural"},
    {RequirementValueKind::tech_flag,
     "Airbase|Boat_Fast|Farmland|Fortress|Population_Pollution_Inc|Railroad|Reduce_Trireme_Loss1|"
     "Reduce_Trireme_Loss2|Watchtower"},
    {RequirementValueKind::building_flag, "Indestructible|Infra"},
});

constexpr std::string_view other_roles =
    "AttackFast|AttackStrong|BarbarianBoatTech|BorderPolice|Cities|Diplomat|GameLoss|Migrant";

bool is_in_list(std::string_view name, std::string_view names) {
  return index_of_name(split(names, '|'), name).has_value();
}

}  // namespace

const DialectSpecificName* find_dialect_specific_name(RequirementValueKind kind,
                                                      std::string_view name) {
  const auto* found =
      std::ranges::find_if(dialect_specific_names, [&](const DialectSpecificName& term) {
        return term.kind == kind && same_name(term.name, name);
      });
  return found == dialect_specific_names.end() ? nullptr : found;
}

std::vector<DialectSpecificName> names_of_kind(RequirementValueKind kind) {
  std::vector<DialectSpecificName> names;
  std::ranges::copy_if(dialect_specific_names, std::back_inserter(names),
                       [&](const DialectSpecificName& term) { return term.kind == kind; });
  return names;
}

bool is_flag_of_another_dialect(RequirementValueKind family, std::string_view name) {
  const auto* row = std::ranges::find(other_flags, family, &OtherDialectFlags::family);
  return row != other_flags.end() && is_in_list(name, row->names);
}

bool is_role_of_another_dialect(std::string_view name) {
  return is_in_list(name, other_roles);
}

Ranges ranges_in(Dialect dialect) {
  using enum Range;
  Ranges ranges{local, adjacent, Range::city, continent, player, world};
  if (dialect >= v2_4) {
    ranges.insert(cardinal);
  }
  if (mainline(v3_2).contains(dialect)) {
    ranges.insert(Range::tile);
  }
  return dialect >= v2_6 ? ranges | Ranges{trade_route, team, alliance} : ranges;
}

Dialects dialects_allowing(RequirementKind kind, Range range) {
  const DialectSpecificRanges& dated = info_of(kind).dated_ranges;
  return dated.ranges.contains(range) ? dated.dialects : dialects::all;
}

void warn_of_extension(std::string_view what, std::string_view stock_behaviour, Span span,
                       ReadMode mode, Report& report) {
  if (mode.stock && !mode.extended) {
    report.warning(code::not_stock_freeciv, span, "{} works in civrules, but {}{} {}", what,
                   fork.contains(mode.dialect) ? "" : "Freeciv ", name_of(mode.dialect),
                   stock_behaviour);
  }
}

bool check_dialect(std::string_view what, Span span, Dialects known_to, ReadMode mode,
                   Severity refusal, Report& report) {
  const Dialect dialect = mode.dialect;
  if (!mode.stock || known_to.contains(dialect)) {
    return true;
  }
  if (known_to == ours) {
    warn_of_extension(what, "refuses it", span, mode, report);
    return true;
  }
  const auto before = static_cast<Dialect>(std::max<std::size_t>(index_of(dialect), 1) - 1);
  // Later features were backported to these versions after they branched off.
  const bool is_later = dialect == freeciv21 ? known_to.contains(freeciv21_dev)
                                             : between(v3_1, v3_3).contains(dialect) &&
                                                   known_to.intersects(mainline(dialect));
  const bool was_earlier =
      (mode.development || (mode.tolerant && dialect > v3_0)) && known_to.contains(before);
  if ((is_later && (mode.extended || !mode.has_known_server())) || was_earlier) {
    warn_of_extension(what, "may refuse it, as it is of another version", span, mode, report);
    return true;
  }
  Dialect nearest = *known_to.begin();
  for (const Dialect other : known_to) {
    nearest = other < dialect ? other : nearest;
  }
  const bool is_gone = nearest < dialect;
  report
      .add(refusal, code::unknown_name, span,
           fmt::format("{} does not exist in version {}", what, name_of(dialect)))
      .hint("the {} version to have it is {}", is_gone ? "last" : "first", name_of(nearest));
  return false;
}

}  // namespace civrules::load
