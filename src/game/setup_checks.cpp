#include "game/setup_checks.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "game/messages/refuse.hpp"
#include "mechanics/tables.hpp"

namespace civrules::game {
namespace {

std::vector<std::string> missing_for_play(const Ruleset& rules) {
  std::vector<std::string> missing = missing_for_formulas(rules);
  if (std::ranges::none_of(rules.terrains, [](const Terrain& each) {
        return !each.is_water() && !each.flags.contains(TerrainFlag::not_generated);
      })) {
    missing.emplace(missing.begin(), "land terrain");
  }
  if (std::ranges::none_of(rules.nations, [](const Nation& each) {
        return each.playable && each.barbarian == BarbarianKind::none;
      })) {
    missing.emplace_back("playable nation");
  }
  return missing;
}

}  // namespace

std::optional<UnitRole> start_unit_role(char letter) {
  // In the order of the roles.
  constexpr std::string_view letters = "cwxksfdDaA";
  const std::size_t at = letters.find(letter);
  return at == std::string_view::npos
             ? std::nullopt
             : std::optional(static_cast<UnitRole>(index_of(UnitRole::cities_start_unit) + at));
}

std::optional<Failure> unfit_for_play(const Ruleset& rules) {
  if (!rules.is_complete) {
    return Failure(
        "The ruleset \"{}\" is written for Freeciv {}, which built in much of what later rulesets "
        "state. Only those of 3.0 and later can be played.",
        printable(rules.name), name_of(rules.dialect));
  }
  if (const std::vector<std::string> missing = missing_for_play(rules); !missing.empty()) {
    return Failure("The ruleset \"{}\" cannot be played: it has no {}.", printable(rules.name),
                   join_list(missing, "or"));
  }
  return {};
}

std::optional<Refusal> check_map_size(int width, int height, int shortest_side) {
  const int longest_side = info_of(Setting::xsize).max;
  if (std::min(width, height) < shortest_side || std::max(width, height) > longest_side ||
      width * height > limits::map_tiles) {
    return refuse(refusal::bad_map_size, shortest_side, longest_side, limits::map_tiles);
  }
  return {};
}

std::optional<Refusal> check_name(std::string_view name) {
  constexpr std::size_t longest = 48;
  if (trim(name).empty() || character_count(name) > longest || printable(name) != name ||
      name.find_first_of("\t\n") != std::string_view::npos) {
    return refuse(refusal::bad_name, longest);
  }
  return {};
}

std::optional<Refusal> apply_setting(Settings& settings, std::string_view name,
                                     std::string_view value) {
  if (same_name(name, "startunits")) {
    constexpr std::size_t most_units = 100;
    if (value.size() > most_units || !std::ranges::all_of(value, [](char letter) {
          return start_unit_role(letter).has_value();
        })) {
      return refuse(refusal::bad_start_units, most_units);
    }
    settings.start_units = value;
    return {};
  }
  if (same_name(name, "nationset")) {
    settings.nation_set = lower_case(value);
    return {};
  }
  const std::optional<Setting> setting = find_setting(name);
  if (!setting) {
    return refuse(refusal::no_such_setting, printable(name));
  }
  const SettingInfo& info = info_of(*setting);
  const std::optional<int> parsed = parse_setting(*setting, value);
  if (!parsed) {
    return info.options.empty() ? refuse(refusal::bad_setting_number, info.name, info.min, info.max)
                                : refuse(refusal::bad_setting_choice, info.name, info.options);
  }
  settings.set(*setting, *parsed);
  return {};
}

}  // namespace civrules::game
