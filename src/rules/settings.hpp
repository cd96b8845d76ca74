#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/enum_array.hpp"
#include "rules/terms.hpp"

namespace civrules {

/// The server settings that shape a game, under Freeciv's names.
enum class Setting : std::uint8_t {
  xsize,
  ysize,
  topology,
  mapsize,
  size,
  tilesperplayer,
  landmass,
  steepness,
  wetness,
  temperature,
  alltemperate,
  singlepole,
  separatepoles,
  tinyisles,
  specials,
  huts,
  animals,
  aifill,
  maxplayers,
  gold,
  techlevel,
  startcity,
  dispersion,
  revealmap,
  sciencebox,
  techpenalty,
  techlost_recv,
  techlost_donor,
  techleak,
  team_pooled_research,
  multiresearch,
  diplbulbcost,
  diplgoldcost,
  conquercost,
  freecost,
  techlossforgiveness,
  techlossrestore,
  foodbox,
  aqueductloss,
  shieldbox,
  fulltradesize,
  notradesize,
  tradeworldrelpct,
  citymindist,
  trading_tech,
  trading_gold,
  trading_city,
  caravan_bonus_style,
  trade_revenue_style,
  trademindist,
  rapturedelay,
  disasters,
  razechance,
  occupychance,
  autoattack,
  killstack,
  killcitizen,
  killunhomed,
  borders,
  happyborders,
  diplomacy,
  airliftingstyle,
  diplchance,
  incite_gold_loss_chance,
  incite_gold_capt_chance,
  victories,
  endspaceship,
  civilwarsize,
  restrictinfra,
  unreachableprotects,
  contactturns,
  savepalace,
  homecaughtunits,
  naturalcitynames,
  migration,
  mgr_foodneeded,
  fogofwar,
  foggedborders,
  globalwarming,
  nuclearwinter,
  barbarians,
  onsetbarbs,
  revolentype,
  revolen,
  endturn,
  turnblock,
  fixedlength,
  autotoggle,
  northlatitude,
  southlatitude,
  infrapoints,
  mgr_turninterval,
  mgr_distance,
  mgr_nationchance,
  mgr_worldchance,
  flatpoles,
  startpos,
  teamplacement,
  spaceship_travel_pct
};
inline constexpr std::size_t setting_count = index_of(Setting::spaceship_travel_pct) + 1;

// The values of the settings that are a choice, or a set of choices.
enum class MapSizing : std::uint8_t { full_size, per_player, given };
/// How many players start on each landmass.
enum class StartPlacement : std::uint8_t { usual, single, two_or_three, all, variable };
/// In what sense team mates start near each other.
enum class TeamPlacement : std::uint8_t { disabled, closest, continent, horizontal, vertical };
/// When a player is shown the whole map: at the start, or once dead.
enum class RevealMapOption : std::uint8_t { start, dead };
/// The formula for the one-time bonus when a caravan arrives. The last two are Freeciv21's.
enum class CaravanBonusStyle : std::uint8_t { classic, logarithmic, linear, distance };
/// The formula for the trade that a route yields each turn.
enum class TradeRevenueStyle : std::uint8_t { classic, simple };
enum class BorderMode : std::uint8_t { disabled, enabled, see_inside, expand };
/// Inside whose borders military units cause no unhappiness.
enum class HappyBorders : std::uint8_t { disabled, national, allied };
/// Which pairs of players may make treaties.
enum class DiplomacyAllowed : std::uint8_t { all, human, ai, no_ai, no_mixed, team, disabled };
/// A relaxation of the limits on airlifts.
enum class AirliftStyle : std::uint8_t {
  from_allies,
  to_allies,
  source_unlimited,
  destination_unlimited
};
enum class VictoryKind : std::uint8_t { space_race, allied, culture };
enum class BarbarianRate : std::uint8_t { disabled, huts_only, normal, frequent, hordes };
enum class RevolutionLength : std::uint8_t { fixed, random, quickening, random_quickening };

/// Describes one server setting: its name, type, default and range.
struct SettingInfo {
  enum class Type : std::uint8_t { number, toggle, choice, choices };

  Setting setting;
  std::string_view name;
  Type type;
  /// The default. For `choice` it is the option's index, and for `choices` a mask with a bit for
  /// each option.
  int initial;
  int min;
  int max;
  /// The names of the options, separated by `|`.
  std::string_view options;
};

std::span<const SettingInfo> setting_table();
const SettingInfo& info_of(Setting setting);
/// Also knows the names that settings had in earlier versions.
std::optional<Setting> find_setting(std::string_view name);
/// Parses a setting's value: a number in range, TRUE or FALSE (or ENABLED or DISABLED), or option
/// names separated by `|`.
std::optional<int> parse_setting(Setting setting, std::string_view text);
std::string format_setting(Setting setting, int value);

/// The latitudes of a map's northern and southern ends, from -1000 to 1000.
struct LatitudeBounds {
  int north = 0;
  int south = 0;
};

/// The value of every server setting.
class Settings {
 public:
  /// Starts with Freeciv's defaults.
  Settings();

  int operator[](Setting setting) const { return values_[setting]; }
  bool is_on(Setting setting) const { return values_[setting] != 0; }
  template <class Option>
  Option choice(Setting setting) const {
    return static_cast<Option>(values_[setting]);
  }
  bool includes(Setting setting, auto option) const {
    return (values_[setting] >> index_of(option) & 1) != 0;
  }
  Topology topology() const;
  /// `alltemperate` and `singlepole`, where they are on, override the two latitude settings.
  LatitudeBounds latitudes() const;
  void set(Setting setting, int value) { values_[setting] = value; }

  /// A letter for the role of each unit that a player starts with.
  std::string start_units = "ccwwx";
  /// The set from which random nations come, in lower case. If no nation is in it, any may come.
  std::string nation_set;

  static void fields(auto& self, auto& visit) {
    for (const SettingInfo& info : setting_table()) {
      visit(info.name, self.values_[info.setting]);
    }
    visit("startunits", self.start_units);
    visit("nationset", self.nation_set);
  }

 private:
  EnumArray<Setting, int, setting_count> values_;
};

}  // namespace civrules
