#include "rules/words/term_words.hpp"

#include <array>

#include "rules/conditions/requirement_info.hpp"

namespace civrules {
namespace {

// Each of these is in the order of its enum.

constexpr auto relation_words = std::to_array<HelpPhrases>({
    {"no contact yet", "contact"},
    {"war", "no war"},
    {"a cease-fire", "no cease-fire"},
    {"an armistice", "no armistice"},
    {"peace", "no peace treaty"},
    {"an alliance", "no alliance"},
    {"a team mate", "no team mate"},
    {"vision shared with them", "no vision shared with them"},
    {"vision shared by them", "no vision shared by them"},
    {"an embassy built with them", "no embassy built with them"},
    {"an embassy built by them", "no embassy built by them"},
    {"an embassy with them", "no embassy with them"},
    {"an embassy of theirs", "no embassy of theirs"},
    {"a cause for war", "no cause for war"},
    {"a cause for war given", "no cause for war given"},
    {"a foreign nation", "no foreign nation involved"},
    {"a team's embassy with them", "no team's embassy with them"},
    {"an embassy of their team's", "no embassy of their team's"},
    {"recent contact", "no recent contact"},
});
static_assert(relation_words.size() == count_of<DiplomaticRelation>);

constexpr auto tile_words = std::to_array<HelpPhrases>({
    {"a city", "no city"},
    {"claimed territory", "unclaimed territory"},
    {"a base that has an owner", "no base that has an owner"},
    {"citizens at work", "no citizens at work"},
    {"the same continent", "another continent"},
    {"the same coast", "another coast"},
});
static_assert(tile_words.size() == count_of<CityTileProperty>);

constexpr auto status_words = std::to_array<HelpPhrases>({
    {"its founder as the owner", "an owner other than its founder"},
    {"famine", "no famine"},
    {"disorder", "no disorder"},
    {"celebration", "no celebration"},
    {"a change of owner in the past", "no change of owner in the past"},
    {"loyal citizens", "disloyal citizens"},
});
static_assert(status_words.size() == count_of<CityStatus>);

constexpr auto unit_state_words = std::to_array<HelpPhrases>({
    {"are aboard a transport", "are not aboard a transport"},
    {"carry cargo", "carry no cargo"},
    {"have a home city", "have no home city"},
    {"are within their own borders", "are outside their own borders"},
    {"are on their own kind of terrain", "are not on their own kind of terrain"},
    {"are where they need no transport", "are where they need a transport"},
    {"are in a base or on a road of their kind", "are in no base and on no road of their kind"},
    {"have moved this turn", "have not moved this turn"},
});
static_assert(unit_state_words.size() == count_of<UnitState>);

constexpr auto player_state_words = std::to_array<HelpPhrases>({
    {"barbarians", "a nation other than barbarians"},
    {"a capital", "no capital"},
});
static_assert(player_state_words.size() == count_of<PlayerState>);

constexpr auto tile_relation_words = std::to_array<HelpPhrases>({
    {"land beside land, or sea beside sea", "land beside sea"},
    {"the same land or sea", "another land or sea"},
    {"a land or sea that the other surrounds", "a land or sea that the other does not surround"},
    {"only that other land or sea", "more than that other land or sea"},
});
static_assert(tile_relation_words.size() == count_of<TileRelation>);

constexpr auto genus_words = name_list("a great wonder", "a small wonder", "an ordinary building",
                                       "a special project", "the conversion of shields");
constexpr auto alteration_words =
    name_list("irrigation", "a mine", "a road", "a base", "bought works");
constexpr auto output_words = name_list("food", "shields", "trade", "gold", "luxury", "science");
constexpr auto activity_words = name_list(
    "idle", "cleaning pollution", "mining", "irrigating", "fortified", "on sentry", "pillaging",
    "on their way", "exploring", "transforming terrain", "fortifying", "cleaning fallout",
    "building a base", "building a road", "converting", "cultivating", "planting", "cleaning");
static_assert(genus_words.size() == count_of<BuildingGenus> &&
              alteration_words.size() == count_of<TerrainAlteration> &&
              output_words.size() == count_of<OutputType> &&
              activity_words.size() == count_of<Activity>);

}  // namespace

std::string_view term_in_words(const Requirement& requirement, bool present) {
  const auto position = requirement.as<std::size_t>();
  const auto pick = [&](const auto& rows) {
    return present ? rows[position].present : rows[position].absent;
  };
  switch (info_of(requirement.kind).value) {
    case RequirementValueKind::relation: return pick(relation_words);
    case RequirementValueKind::city_tile: return pick(tile_words);
    case RequirementValueKind::city_status: return pick(status_words);
    case RequirementValueKind::unit_state: return pick(unit_state_words);
    case RequirementValueKind::player_state: return pick(player_state_words);
    case RequirementValueKind::tile_relation: return pick(tile_relation_words);
    case RequirementValueKind::genus: return genus_words[position];
    case RequirementValueKind::terrain_alteration: return alteration_words[position];
    case RequirementValueKind::output: return output_words[position];
    case RequirementValueKind::activity: return activity_words[position];
    default: return "";
  }
}

std::string_view flag_in_words(UnitFlag flag) {
  switch (flag) {
    case UnitFlag::cant_fortify: return "Cannot fortify.";
    case UnitFlag::has_no_zoc: return "Has no zone of control.";
    case UnitFlag::ig_zoc: return "Ignores zones of control.";
    case UnitFlag::non_mil:
      return "Is a civilian: it cannot attack or keep order, and may cross the borders of a nation "
             "at peace.";
    case UnitFlag::ig_ter: return "Crosses rough terrain at little cost.";
    case UnitFlag::one_attack: return "An attack ends its turn.";
    case UnitFlag::field_unit: return "Causes unhappiness even at home.";
    case UnitFlag::provoking: return "Provokes enemies to attack it at once.";
    case UnitFlag::partial_invis: return "Is seen only from close by.";
    case UnitFlag::diplomat: return "Defends a city against diplomats and spies.";
    case UnitFlag::coast_strict: return "Must stay next to a safe coast.";
    case UnitFlag::coast: return "Must end its turn next to a safe coast, or use fuel.";
    case UnitFlag::spy: return "Does better than a diplomat in a contest of agents.";
    case UnitFlag::only_native_attack: return "Attacks only where it could go.";
    case UnitFlag::fanatic: return "Needs no upkeep under a fanatical government.";
    case UnitFlag::game_loss: return "You lose the game if it dies.";
    case UnitFlag::unique: return "You can have only one.";
    case UnitFlag::evacuate_first: return "Is rescued first if its transport is lost.";
    case UnitFlag::super_spy: return "Always wins a contest of agents.";
    case UnitFlag::no_home: return "Has no home city, and so needs no upkeep.";
    case UnitFlag::no_veteran: return "Is never promoted.";
    case UnitFlag::city_buster: return "Has double firepower against cities.";
    case UnitFlag::no_build: return "Cannot be built.";
    case UnitFlag::bad_wall_attacker: return "Has low firepower against city walls.";
    case UnitFlag::bad_city_defender: return "Defends badly in a city.";
    case UnitFlag::barbarian_only: return "Only barbarians have it.";
    case UnitFlag::shield_to_gold: return "May be kept with gold in place of shields.";
    case UnitFlag::beach_lander: return "Keeps its moves when it lands from a transport.";
    case UnitFlag::new_city_games_only: return "Can be built only where new cities are allowed.";
    case UnitFlag::can_escape: return "May escape when the defender of its stack dies.";
    case UnitFlag::can_kill_escaping: return "May kill units that try to escape from it.";
    default: return "";
  }
}

std::string_view flag_in_words(UnitClassFlag flag) {
  switch (flag) {
    case UnitClassFlag::terrain_speed: return "Is slowed by rough terrain.";
    case UnitClassFlag::terrain_defense: return "Gains defence from the terrain.";
    case UnitClassFlag::damage_slows: return "Is slowed by wounds.";
    case UnitClassFlag::can_occupy_city: return "Can take cities.";
    case UnitClassFlag::missile: return "Is used up by its attack.";
    case UnitClassFlag::build_anywhere: return "Can be built in any city.";
    case UnitClassFlag::unreachable: return "Only some units can attack it.";
    case UnitClassFlag::collect_ransom: return "Collects the ransom for a barbarian leader.";
    case UnitClassFlag::zoc: return "Is bound by zones of control.";
    case UnitClassFlag::doesnt_occupy_tile:
      return "Does not keep an enemy's citizens off its tile.";
    case UnitClassFlag::attack_non_native: return "Can attack where it cannot go.";
    case UnitClassFlag::kill_citizen: return "Kills a citizen when it defeats a city's defender.";
    default: return "";
  }
}

std::string_view flag_in_words(TerrainFlag flag) {
  switch (flag) {
    case TerrainFlag::no_barbs: return "Barbarians do not rise here.";
    case TerrainFlag::no_cities: return "No city can be founded here.";
    case TerrainFlag::unsafe_coast: return "Is not a safe coast for early ships.";
    case TerrainFlag::fresh_water: return "Is fresh water.";
    case TerrainFlag::no_zoc: return "Has no zones of control.";
    case TerrainFlag::no_fortify: return "Units cannot fortify here.";
    default: return "";
  }
}

std::string_view flag_in_words(ExtraFlag flag) {
  switch (flag) {
    case ExtraFlag::native_tile:
      return "Opens the tile to units that could not otherwise enter it.";
    case ExtraFlag::refuel: return "Refuels units.";
    case ExtraFlag::terr_change_removes: return "Is lost if the terrain changes.";
    case ExtraFlag::auto_on_city_center: return "Comes free with a city, once it can be built.";
    case ExtraFlag::always_on_city_center: return "Comes free with a city.";
    case ExtraFlag::global_warming: return "Adds to global warming.";
    case ExtraFlag::nuclear_winter: return "Adds to nuclear winter.";
    case ExtraFlag::no_stack_death: return "Units here die one at a time.";
    default: return "";
  }
}

std::string_view flag_in_words(TechFlag flag) {
  switch (flag) {
    case TechFlag::bonus_tech: return "The first to discover it gets another tech free.";
    case TechFlag::bridge: return "Allows bridges.";
    case TechFlag::claim_ocean: return "Borders can reach out over the ocean.";
    case TechFlag::claim_ocean_limited:
      return "Borders from a city or base at sea can reach over the ocean.";
    default: return "";
  }
}

std::string_view flag_in_words(BuildingFlag flag) {
  switch (flag) {
    case BuildingFlag::visible_by_others: return "Other nations can see it.";
    case BuildingFlag::save_small_wonder: return "Is built again elsewhere if its city is lost.";
    case BuildingFlag::gold: return "Turns the city's shields into gold.";
    case BuildingFlag::disaster_proof: return "No disaster can destroy it.";
    default: return "";
  }
}

}  // namespace civrules
