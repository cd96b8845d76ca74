#include "rules/settings.hpp"

#include <algorithm>

namespace civrules {
namespace {

using enum Setting;

constexpr SettingInfo number(Setting setting, std::string_view name, int initial, int min,
                             int max) {
  return {setting, name, SettingInfo::Type::number, initial, min, max};
}
constexpr SettingInfo toggle(Setting setting, std::string_view name, bool initial) {
  return {setting, name, SettingInfo::Type::toggle, initial ? 1 : 0, 0, 1, "FALSE|TRUE"};
}
constexpr SettingInfo choice(Setting setting, std::string_view name, int initial,
                             std::string_view options) {
  return {setting, name, SettingInfo::Type::choice,
          initial, 0,    static_cast<int>(std::ranges::count(options, '|')),
          options};
}
constexpr SettingInfo choices(Setting setting, std::string_view name, int initial,
                              std::string_view options) {
  return {setting, name, SettingInfo::Type::choices,
          initial, 0,    (2 << std::ranges::count(options, '|')) - 1,
          options};
}

constexpr std::array<SettingInfo, setting_count> table{
    number(xsize, "xsize", 64, 8, 4096),
    number(ysize, "ysize", 64, 8, 4096),
    choices(topology, "topology", 0b1101, "WRAPX|WRAPY|ISO|HEX"),
    choice(mapsize, "mapsize", 0, "FULLSIZE|PLAYER|XYSIZE"),
    number(size, "size", 4, 0, 2048),
    number(tilesperplayer, "tilesperplayer", 100, 1, 1000),
    number(landmass, "landmass", 30, 15, 85),
    number(steepness, "steepness", 30, 0, 100),
    number(wetness, "wetness", 50, 0, 100),
    number(temperature, "temperature", 50, 0, 100),
    toggle(alltemperate, "alltemperate", false),
    toggle(singlepole, "singlepole", false),
    toggle(separatepoles, "separatepoles", true),
    toggle(tinyisles, "tinyisles", false),
    number(specials, "specials", 250, 0, 1000),
    number(huts, "huts", 15, 0, 500),
    number(animals, "animals", 20, 0, 500),
    number(aifill, "aifill", 5, 0, 500),
    number(maxplayers, "maxplayers", 500, 1, 500),
    number(gold, "gold", 50, 0, 50000),
    number(techlevel, "techlevel", 0, 0, 100),
    toggle(startcity, "startcity", false),
    number(dispersion, "dispersion", 0, 0, 10),
    choices(revealmap, "revealmap", 0b00, "START|DEAD"),
    number(sciencebox, "sciencebox", 100, 1, 10000),
    number(techpenalty, "techpenalty", 100, 0, 100),
    number(techlost_recv, "techlost_recv", 0, 0, 100),
    number(techlost_donor, "techlost_donor", 0, 0, 100),
    number(techleak, "techleak", 100, 0, 300),
    toggle(team_pooled_research, "team_pooled_research", true),
    toggle(multiresearch, "multiresearch", false),
    number(diplbulbcost, "diplbulbcost", 0, 0, 100),
    number(diplgoldcost, "diplgoldcost", 0, 0, 100),
    number(conquercost, "conquercost", 0, 0, 100),
    number(freecost, "freecost", 0, 0, 100),
    number(techlossforgiveness, "techlossforgiveness", -1, -1, 200),
    number(techlossrestore, "techlossrestore", 50, -1, 100),
    number(foodbox, "foodbox", 100, 1, 10000),
    number(aqueductloss, "aqueductloss", 0, 0, 100),
    number(shieldbox, "shieldbox", 100, 1, 10000),
    number(fulltradesize, "fulltradesize", 1, 1, 50),
    number(notradesize, "notradesize", 0, 0, 49),
    number(tradeworldrelpct, "tradeworldrelpct", 50, 0, 100),
    number(citymindist, "citymindist", 2, 1, 11),
    toggle(trading_tech, "trading_tech", true),
    toggle(trading_gold, "trading_gold", true),
    toggle(trading_city, "trading_city", true),
    choice(caravan_bonus_style, "caravan_bonus_style", 0, "CLASSIC|LOGARITHMIC|LINEAR|DISTANCE"),
    choice(trade_revenue_style, "trade_revenue_style", 0, "CLASSIC|SIMPLE"),
    number(trademindist, "trademindist", 9, 1, 999),
    number(rapturedelay, "rapturedelay", 1, 1, 99),
    number(disasters, "disasters", 10, 0, 1000),
    number(razechance, "razechance", 20, 0, 100),
    number(occupychance, "occupychance", 0, 0, 100),
    toggle(autoattack, "autoattack", false),
    toggle(killstack, "killstack", true),
    toggle(killcitizen, "killcitizen", true),
    number(killunhomed, "killunhomed", 0, 0, 100),
    choice(borders, "borders", 1, "DISABLED|ENABLED|SEE_INSIDE|EXPAND"),
    choice(happyborders, "happyborders", 1, "DISABLED|NATIONAL|ALLIED"),
    choice(diplomacy, "diplomacy", 0, "ALL|HUMAN|AI|NOAI|NOMIXED|TEAM|DISABLED"),
    choices(airliftingstyle, "airliftingstyle", 0b0000,
            "FROM_ALLIES|TO_ALLIES|SRC_UNLIMITED|DEST_UNLIMITED"),
    number(diplchance, "diplchance", 80, 40, 100),
    number(incite_gold_loss_chance, "incite_gold_loss_chance", 0, 0, 100),
    number(incite_gold_capt_chance, "incite_gold_capt_chance", 0, 0, 100),
    choices(victories, "victories", 0b011, "SPACERACE|ALLIED|CULTURE"),
    toggle(endspaceship, "endspaceship", true),
    number(civilwarsize, "civilwarsize", 10, 2, 1000),
    toggle(restrictinfra, "restrictinfra", false),
    toggle(unreachableprotects, "unreachableprotects", true),
    number(contactturns, "contactturns", 20, 0, 100),
    toggle(savepalace, "savepalace", true),
    toggle(homecaughtunits, "homecaughtunits", true),
    toggle(naturalcitynames, "naturalcitynames", true),
    toggle(migration, "migration", false),
    toggle(mgr_foodneeded, "mgr_foodneeded", true),
    toggle(fogofwar, "fogofwar", true),
    toggle(foggedborders, "foggedborders", false),
    toggle(globalwarming, "globalwarming", true),
    toggle(nuclearwinter, "nuclearwinter", true),
    choice(barbarians, "barbarians", 2, "DISABLED|HUTS_ONLY|NORMAL|FREQUENT|HORDES"),
    number(onsetbarbs, "onsetbarbs", 60, 1, 32767),
    choice(revolentype, "revolentype", 1, "FIXED|RANDOM|QUICKENING|RANDQUICK"),
    number(revolen, "revolen", 5, 1, 20),
    number(endturn, "endturn", 5000, 1, 32767),
    toggle(turnblock, "turnblock", true),
    toggle(fixedlength, "fixedlength", false),
    toggle(autotoggle, "autotoggle", false),
    number(northlatitude, "northlatitude", 1000, -1000, 1000),
    number(southlatitude, "southlatitude", -1000, -1000, 1000),
    number(infrapoints, "infrapoints", 0, 0, 50000),
    number(mgr_turninterval, "mgr_turninterval", 5, 1, 100),
    number(mgr_distance, "mgr_distance", 0, -5, 6),
    number(mgr_nationchance, "mgr_nationchance", 50, 0, 100),
    number(mgr_worldchance, "mgr_worldchance", 10, 0, 100),
    number(flatpoles, "flatpoles", 100, 0, 100),
    choice(startpos, "startpos", 0, "DEFAULT|SINGLE|2or3|ALL|VARIABLE"),
    choice(teamplacement, "teamplacement", 1, "DISABLED|CLOSEST|CONTINENT|HORIZONTAL|VERTICAL"),
    number(spaceship_travel_pct, "spaceship_travel_pct", 100, 50, 1000),
};
static_assert(in_enum_order(table, &SettingInfo::setting));

std::optional<int> parse_option(const SettingInfo& info, std::string_view text) {
  const auto index = index_of_name(split(info.options, '|'), trim(text));
  return index ? std::optional(static_cast<int>(*index)) : std::nullopt;
}

std::optional<int> parse_options(const SettingInfo& info, std::string_view text) {
  int bits = 0;
  for (const std::string_view piece : split(text, '|')) {
    if (const auto option = parse_option(info, piece)) {
      bits |= 1 << *option;
    } else if (!trim(piece).empty()) {
      return std::nullopt;
    }
  }
  return bits;
}

}  // namespace

std::span<const SettingInfo> setting_table() {
  return table;
}

const SettingInfo& info_of(Setting setting) {
  return table[index_of(setting)];
}

std::optional<Setting> find_setting(std::string_view name) {
  return same_name(name, "spaceship_travel_time") ? spaceship_travel_pct
                                                  : find_row(table, name, &SettingInfo::setting);
}

std::optional<int> parse_setting(Setting setting, std::string_view text) {
  const SettingInfo& info = info_of(setting);
  switch (info.type) {
    case SettingInfo::Type::number: {
      const auto value = parse_integer(text);
      const bool in_bounds = value && *value >= info.min && *value <= info.max;
      return in_bounds ? std::optional(static_cast<int>(*value)) : std::nullopt;
    }
    case SettingInfo::Type::toggle:
      if (same_name(text, "ENABLED") || same_name(text, "DISABLED")) {
        return same_name(text, "ENABLED") ? 1 : 0;
      }
      return parse_option(info, text);
    case SettingInfo::Type::choice: return parse_option(info, text);
    case SettingInfo::Type::choices: return parse_options(info, text);
  }
  return std::nullopt;
}

std::string format_setting(Setting setting, int value) {
  const SettingInfo& info = info_of(setting);
  if (info.type == SettingInfo::Type::number) {
    return std::to_string(value);
  }
  std::string text;
  int position = 0;
  for (const std::string_view option : split(info.options, '|')) {
    if (info.type == SettingInfo::Type::choices ? (value >> position & 1) != 0
                                                : value == position) {
      text += (text.empty() ? "" : "|") + std::string(option);
    }
    ++position;
  }
  return text;
}

Settings::Settings() {
  for (const SettingInfo& info : table) {
    values_[info.setting] = info.initial;
  }
}

LatitudeBounds Settings::latitudes() const {
  if (is_on(alltemperate)) {
    return {500, 500};
  }
  return {values_[northlatitude], is_on(singlepole) ? 0 : values_[southlatitude]};
}

Topology Settings::topology() const {
  Topology flags;
  for (const TopologyFlag flag : values_of<TopologyFlag>()) {
    flags.set(flag, includes(Setting::topology, flag));
  }
  return flags;
}

}  // namespace civrules
