#include "load/checks/stock_flags.hpp"

#include <algorithm>
#include <map>

#include "load/checks/server_checks.hpp"

// The loader takes the flags of every version, and outside 3.0 even those that it does not know. A
// server takes only its own, and those that the ruleset declares.

namespace civrules::load {
namespace {

using enum Dialect;
using Family = RequirementValueKind;

/// Roles are no value of a requirement, so they have no family of their own.
constexpr Family unit_roles = Family::nothing;

struct BuiltInFlags {
  Family family;
  /// Separated by spaces.
  std::string_view names;
  Dialects dialects = dialects::all;
};

constexpr auto built_in_flags = std::to_array<BuiltInFlags>({
    {Family::unit_flag,
     "BadCityDefender BadWallAttacker BarbarianOnly CanEscape CanKillEscaping CityBuster Coast "
     "CoastStrict Diplomat EvacuateFirst Fanatic FieldUnit GameLoss HasNoZOC IgTer IgZOC "
     "NewCityGamesOnly NoBuild NoHome NoVeteran NonMil Only_Native_Attack Provoking "
     "Settlers Shield2Gold Spy SuperSpy Unique"},
    {Family::unit_flag, "BeachLander Cant_Fortify OneAttack Partial_Invis", {v3_0}},
    {Family::unit_flag, "NeverProtects", {v3_1, v3_2}},
    {Family::unit_flag, "RandomMovement", {v3_2}},
    {Family::unit_class_flag,
     "AttackNonNative BuildAnywhere CanOccupyCity CollectRansom DamageSlows DoesntOccupyTile "
     "KillCitizen TerrainDefense TerrainSpeed Unreachable ZOC"},
    {Family::unit_class_flag, "CanFortify CanPillage Missile", {v3_0}},
    {Family::unit_class_flag, "HutFrighten NonNatBombardTgt", {v3_1, v3_2}},
    {unit_roles,
     "AttackFastStartUnit AttackStrongStartUnit Barbarian BarbarianBoat BarbarianBuild "
     "BarbarianBuildTech BarbarianLeader BarbarianSea BarbarianSeaTech BarbarianTech "
     "CitiesStartUnit DefendGood DefendGoodStartUnit DefendOk DefendOkStartUnit DiplomatStartUnit "
     "Explorer ExplorerStartUnit Ferryboat FerryStartUnit FirstBuild Hunter Hut HutTech "
     "KingStartUnit Partisan Settlers WorkerStartUnit"},
    {unit_roles, "BarbarianBoatTech", {v3_2}},
    {Family::terrain_flag,
     "CanHaveRiver FreshWater Frozen NoBarbs NoCities NoZoc NotGenerated Starter UnsafeCoast"},
    {Family::terrain_flag, "NoFortify", {v3_0}},
    {Family::terrain_flag, "EnterBorders", {v3_2}},
    {Family::extra_flag,
     "AlwaysOnCityCenter AutoOnCityCenter ConnectLand GlobalWarming NativeTile NaturalDefense "
     "NoStackDeath NuclearWinter Refuel ShowFlag TerrChangeRemoves"},
    {Family::extra_flag, "NoAggressive", {v3_1}},
    {Family::extra_flag, "CauseZoC", {v3_2}},
    {Family::road_flag, "JumpFrom JumpTo River UnrestrictedInfra"},
    {Family::road_flag, "PreventsOtherRoads RequiresBridge", {v3_0}},
    {Family::tech_flag, "Bonus_Tech Bridge Build_Airborne Claim_Ocean Claim_Ocean_Limited"},
    {Family::building_flag, "DisasterProof Gold SaveSmallWonder VisibleByOthers"},
});

/// The flags that a version declares by itself for a file in the format of the version before.
constexpr auto converted_flags = std::to_array<BuiltInFlags>({
    {Family::unit_flag,
     "AddToCity Bombarder Capturable Capturer Cities Marines Nuclear Paratroopers",
     {v3_0}},
    {Family::unit_class_flag, "Airliftable AttFromNonNative", {v3_0}},
    {Family::extra_flag, "DiplomatDefense ParadropFrom", {v3_0}},
    {Family::unit_flag, "BeachLander Cant_Fortify OneAttack", {v3_1}},
    {Family::unit_class_flag, "CanFortify CanPillage Missile", {v3_1}},
});

/// Where the flags of a family are written.
struct FlagPlace {
  Family family;
  RulesetPart part;
  std::string_view section;
  /// Separated by spaces.
  std::string_view keys;
};

/// The tables of `[control]` that declare a ruleset's own flags.
constexpr auto flag_declarations = std::to_array<FlagPlace>({
    {Family::unit_flag, RulesetPart::units, "control", "flags"},
    {Family::unit_class_flag, RulesetPart::units, "control", "class_flags"},
    {Family::terrain_flag, RulesetPart::terrain, "control", "flags"},
    {Family::extra_flag, RulesetPart::terrain, "control", "extra_flags"},
    {Family::tech_flag, RulesetPart::techs, "control", "flags"},
    {Family::building_flag, RulesetPart::buildings, "control", "building_flags"},
});

constexpr auto flag_lists = std::to_array<FlagPlace>({
    {Family::unit_flag, RulesetPart::units, "unit_", "flags"},
    {unit_roles, RulesetPart::units, "unit_", "roles"},
    {Family::unit_class_flag, RulesetPart::units, "unitclass_", "flags"},
    {Family::terrain_flag, RulesetPart::terrain, "terrain_", "flags"},
    {Family::extra_flag, RulesetPart::terrain, "extra_", "flags"},
    {Family::road_flag, RulesetPart::terrain, "road_", "flags"},
    {Family::tech_flag, RulesetPart::techs, "advance_", "flags"},
    {Family::building_flag, RulesetPart::buildings, "building_", "flags"},
    {Family::unit_flag, RulesetPart::cities, "missing_unit_upkeep",
     "food_protected gold_protected shield_protected"},
});

class StockFlagChecker {
 public:
  explicit StockFlagChecker(RulesetLoader& loader)
      : loader_(loader), version_(loader.rules.dialect) {
    for (const BuiltInFlags& row : built_in_flags) {
      known_[row.family] = stock_flag_names(row.family, version_);
    }
  }

  void check() {
    for (const FlagPlace& place : flag_declarations) {
      for (const FieldReader& control : own_sections(loader_, place.part, place.section)) {
        declare(place.family, control.rows(place.keys));
        check_format(place, control.rows(place.keys));
      }
    }
    for (const FlagPlace& place : flag_lists) {
      for (const FieldReader& fields : own_sections(loader_, place.part, place.section)) {
        check_lists(place, fields);
      }
    }
    for (const auto& [kind, name] : own_requirement_names(loader_)) {
      if (const Family family = info_of(kind).value;
          family != unit_roles && known_.contains(family)) {
        check_name(family, name);
      }
    }
  }

 private:
  void declare(Family family, const std::vector<FieldReader>& rows) {
    if (family == Family::building_flag && version_ < v3_2) {
      return;
    }
    for (const FieldReader& row : rows) {
      const std::string_view name = without_qualifier(row.record().string("name").value_or(""));
      if (index_of_name(known_[family], name)) {
        loader_.report.error(code::duplicate, row.span_of("name"), "there is already a {} \"{}\"",
                             noun_of(family), name);
      }
      known_[family].push_back(name);
    }
  }

  void check_format(const FlagPlace& place, const std::vector<FieldReader>& rows) {
    const syntax::Section* header =
        loader_.ruleset_package().find(place.part)->syntax.find("datafile");
    const auto* converted = std::ranges::find_if(converted_flags, [&](const BuiltInFlags& row) {
      return row.family == place.family && row.dialects.contains(version_);
    });
    if (header == nullptr || converted == converted_flags.end() ||
        header->integer("format_version").value_or(1) >= format_version_of(version_)) {
      return;
    }
    for (const FieldReader& row : rows) {
      const std::string_view name = without_qualifier(row.record().string("name").value_or(""));
      if (index_of_name(split(converted->names, ' '), name)) {
        loader_.report
            .error(code::duplicate, row.span_of("name"),
                   "Freeciv {} declares \"{}\" by itself for a file in an older format",
                   name_of(version_), name)
            .hint("write format_version = {} in [datafile]", format_version_of(version_));
      }
    }
  }

  void check_lists(const FlagPlace& place, const FieldReader& fields) {
    for (const std::string_view key : split(place.keys, ' ')) {
      for (const Token name : fields.strings(key)) {
        check_name(place.family, name);
      }
    }
  }

  void check_name(Family family, Token name) {
    const std::vector<std::string_view>& known = known_[family];
    if (index_of_name(known, without_qualifier(name.text))) {
      return;
    }
    const std::string near = wants_hints(loader_.report) ? suggestion(name.text, known) : "";
    const bool can_declare = std::ranges::count(flag_declarations, family, &FlagPlace::family) > 0;
    loader_.report
        .error(code::unknown_name, name.span, "Freeciv {} has no {} \"{}\"", name_of(version_),
               family == unit_roles ? "role" : noun_of(family), name.text)
        .advice =
        near.empty() && can_declare ? "a ruleset declares its own flags in [control]" : near;
  }

  RulesetLoader& loader_;
  Dialect version_;
  std::map<Family, std::vector<std::string_view>> known_;
};

}  // namespace

std::vector<std::string_view> stock_flag_names(RequirementValueKind family, Dialect version) {
  std::vector<std::string_view> names;
  for (const BuiltInFlags& row : built_in_flags) {
    if (row.family == family && row.dialects.contains(version)) {
      std::ranges::copy(split(row.names, ' '), std::back_inserter(names));
    }
  }
  return names;
}

void check_stock_flags(RulesetLoader& loader) {
  // A ruleset that needs civrules may use its flags, and those that plugins declare.
  if (loader.mode().is_stock_only()) {
    StockFlagChecker(loader).check();
  }
}

}  // namespace civrules::load
