#include "load/dialects/later_actions.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"

namespace civrules::load {
namespace {

constexpr Dialects added_in_3_1 = dialects::since(Dialect::v3_1);
constexpr Dialects added_in_3_2 = dialects::mainline(Dialect::v3_2);
constexpr Dialects added_in_3_3 = dialects::mainline(Dialect::v3_3);
constexpr Dialects dropped_in_3_2 = added_in_3_1 - added_in_3_2;

enum class ActionTrait : std::uint8_t { spent, lethal, conquers, enters_huts, frightens_huts };
using enum ActionTrait;

struct LaterActionRow {
  std::string_view name;
  /// The first and last number of the variants. 1 is the bare name, and 2 is as in "Bombard 2".
  std::pair<int, int> numbers;
  Dialects dialects;
  ActionResult result;
  ActionTarget target;
  std::pair<int, int> distances;
  BitSet<ActionTrait> traits;
  std::optional<Action> acts_as;
};

// clang-format off
constexpr auto later_action_rows = std::to_array<LaterActionRow>({
    {"Attack", {2, 2}, added_in_3_2, ActionResult::attack, ActionTarget::stack, {1, 1}, {},
     Action::attack},
    {"Suicide Attack", {1, 1}, added_in_3_1, ActionResult::attack, ActionTarget::stack, {1, 1},
     {spent}, Action::attack},
    {"Suicide Attack", {2, 2}, added_in_3_2, ActionResult::attack, ActionTarget::stack, {1, 1},
     {spent}, Action::attack},
    {"Collect Ransom", {1, 1}, added_in_3_2, ActionResult::collect_ransom, ActionTarget::stack,
     {1, 1}, {}, Action::attack},
    {"Wipe Units", {1, 1}, added_in_3_2, ActionResult::wipe_units, ActionTarget::stack, {1, 1}, {},
     Action::attack},
    {"Bombard", {2, 3}, added_in_3_1, ActionResult::bombard, ActionTarget::stack, {1, 1}, {},
     Action::bombard},
    {"Bombard", {4, 4}, added_in_3_2, ActionResult::bombard, ActionTarget::stack, {1, 1}, {lethal},
     Action::bombard},
    {"Bombard Lethal", {1, 2}, added_in_3_2, ActionResult::bombard, ActionTarget::stack, {1, 1},
     {lethal}, Action::bombard},
    {"Nuke City", {1, 1}, added_in_3_1, ActionResult::nuke, ActionTarget::city, {1, 1}, {spent},
     Action::explode_nuclear},
    {"Nuke Units", {1, 1}, added_in_3_1, ActionResult::nuke_units, ActionTarget::stack, {1, 1},
     {spent}, Action::explode_nuclear},
    {"Surgical Strike Building", {1, 1}, added_in_3_1, ActionResult::strike_building,
     ActionTarget::city, {1, 1}},
    {"Surgical Strike Production", {1, 1}, added_in_3_1, ActionResult::strike_production,
     ActionTarget::city, {1, 1}},
    {"Conquer City", {2, 4}, added_in_3_1, ActionResult::conquer_city, ActionTarget::city, {1, 1},
     {}, Action::conquer_city},
    {"Conquer City Shrink", {2, 4}, added_in_3_3, ActionResult::conquer_city, ActionTarget::city,
     {1, 1}, {}, Action::conquer_city},
    {"Heal Unit", {2, 2}, added_in_3_1, ActionResult::heal_unit, ActionTarget::unit, {0, 1}, {},
     Action::heal_unit},
    {"Sabotage City Production", {1, 1}, added_in_3_1, ActionResult::sabotage_production,
     ActionTarget::city, {0, 1}, {spent}, Action::targeted_sabotage_city},
    {"Sabotage City Production Escape", {1, 1}, added_in_3_1, ActionResult::sabotage_production,
     ActionTarget::city, {0, 1}, {}, Action::targeted_sabotage_city_escape},
    {"Spread Plague", {1, 1}, added_in_3_1, ActionResult::spread_plague, ActionTarget::city,
     {0, 1}},
    {"Spy Attack", {1, 1}, added_in_3_1, ActionResult::spy_attack, ActionTarget::stack, {1, 1}},
    {"Spy Escape", {1, 1}, added_in_3_2, ActionResult::spy_escape, ActionTarget::city, {0, 1}},
    {"Unit Move", {1, 3}, added_in_3_1, ActionResult::move, ActionTarget::tile, {1, 1}},
    {"Conquer Extras", {1, 4}, added_in_3_1, ActionResult::conquer_extras, ActionTarget::extras,
     {1, 1}},
    {"Enter Hut", {1, 4}, added_in_3_1, ActionResult::enter_hut, ActionTarget::tile, {1, 1},
     {enters_huts}},
    {"Frighten Hut", {1, 4}, added_in_3_1, ActionResult::enter_hut, ActionTarget::tile, {1, 1},
     {frightens_huts}},
    {"Paradrop Unit Conquer", {1, 1}, added_in_3_1, ActionResult::paradrop, ActionTarget::tile,
     {1, any_distance}, {conquers}, Action::paradrop_unit},
    {"Paradrop Unit Enter", {1, 1}, added_in_3_1, ActionResult::paradrop, ActionTarget::tile,
     {1, any_distance}, {enters_huts}, Action::paradrop_unit},
    {"Paradrop Unit Enter Conquer", {1, 1}, added_in_3_1, ActionResult::paradrop,
     ActionTarget::tile, {1, any_distance}, {enters_huts, conquers}, Action::paradrop_unit},
    {"Paradrop Unit Frighten", {1, 1}, added_in_3_1, ActionResult::paradrop, ActionTarget::tile,
     {1, any_distance}, {frightens_huts}, Action::paradrop_unit},
    {"Paradrop Unit Frighten Conquer", {1, 1}, added_in_3_1, ActionResult::paradrop,
     ActionTarget::tile, {1, any_distance}, {frightens_huts, conquers}, Action::paradrop_unit},
    // Whatever their names say, Freeciv's teleports leave huts alone.
    {"Teleport", {1, 1}, added_in_3_2, ActionResult::teleport, ActionTarget::tile,
     {1, any_distance}},
    {"Teleport Enter", {1, 1}, added_in_3_2, ActionResult::teleport, ActionTarget::tile,
     {1, any_distance}},
    {"Teleport Frighten", {1, 1}, added_in_3_2, ActionResult::teleport, ActionTarget::tile,
     {1, any_distance}},
    {"Teleport Conquer", {1, 1}, added_in_3_2, ActionResult::teleport, ActionTarget::tile,
     {1, any_distance}, {conquers}},
    {"Teleport Enter Conquer", {1, 1}, added_in_3_2, ActionResult::teleport, ActionTarget::tile,
     {1, any_distance}, {conquers}},
    {"Teleport Frighten Conquer", {1, 1}, added_in_3_2, ActionResult::teleport, ActionTarget::tile,
     {1, any_distance}, {conquers}},
    {"Transport Board", {1, 1}, added_in_3_1, ActionResult::board, ActionTarget::unit, {0, 0}},
    {"Transport Board", {2, 2}, added_in_3_2, ActionResult::board, ActionTarget::unit, {0, 0}},
    {"Transport Board_3", {1, 1}, added_in_3_2, ActionResult::board, ActionTarget::unit, {0, 0}},
    {"Transport Board", {3, 3}, added_in_3_3, ActionResult::board, ActionTarget::unit, {0, 0}},
    {"Transport Alight", {1, 1}, dropped_in_3_2, ActionResult::deboard, ActionTarget::unit, {0, 0}},
    {"Transport Deboard", {1, 1}, added_in_3_2, ActionResult::deboard, ActionTarget::unit, {0, 0}},
    {"Transport Load", {1, 3}, added_in_3_2, ActionResult::load, ActionTarget::unit, {0, 0}},
    {"Transport Unload", {1, 1}, added_in_3_1, ActionResult::unload, ActionTarget::unit, {0, 0}},
    {"Transport Embark", {1, 3}, added_in_3_1, ActionResult::embark, ActionTarget::unit, {1, 1}},
    {"Transport Embark", {4, 4}, added_in_3_2, ActionResult::embark, ActionTarget::unit, {1, 1}},
    {"Transport Disembark", {1, 4}, added_in_3_1, ActionResult::disembark, ActionTarget::tile,
     {1, 1}},
    {"Unit Make Homeless", {1, 1}, added_in_3_1, ActionResult::make_homeless, ActionTarget::self,
     {0, 0}},
    {"User Action 1", {1, 1}, added_in_3_1, ActionResult::nothing, ActionTarget::unit, {0, 1}},
    {"User Action 2", {1, 1}, added_in_3_1, ActionResult::nothing, ActionTarget::unit, {0, 1}},
    {"User Action 3", {1, 1}, added_in_3_1, ActionResult::nothing, ActionTarget::unit, {0, 1}},
    {"User Action 4", {1, 1}, added_in_3_1, ActionResult::nothing, ActionTarget::unit, {0, 1}},
    {"Bribe Stack", {1, 1}, added_in_3_3, ActionResult::bribe_stack, ActionTarget::stack, {1, 1}},
    {"Civil War", {1, 1}, added_in_3_3, ActionResult::unimplemented, ActionTarget::self, {0, 0}},
    {"Finish Building", {1, 1}, added_in_3_3, ActionResult::unimplemented, ActionTarget::self,
     {0, 0}},
    {"Finish Unit", {1, 1}, added_in_3_3, ActionResult::unimplemented, ActionTarget::self, {0, 0}},
    {"Gain Veterancy", {1, 1}, added_in_3_3, ActionResult::permission, ActionTarget::self, {0, 0}},
    {"Escape", {1, 1}, added_in_3_3, ActionResult::permission, ActionTarget::self, {0, 0}},
});
// clang-format on

struct ActivityActionRow {
  std::string_view name;
  BitSet<Activity> activities;
  Dialects dialects = added_in_3_1;
  ActionTarget target = ActionTarget::tile;
};

constexpr auto activity_action_rows = std::to_array<ActivityActionRow>({
    {"Build Base", {Activity::base}},
    {"Build Irrigation", {Activity::irrigate}},
    {"Build Mine", {Activity::mine}},
    {"Build Road", {Activity::road}},
    {"Cultivate", {Activity::cultivate}},
    {"Plant", {Activity::plant}},
    {"Transform Terrain", {Activity::transform}},
    {"Pillage", {Activity::pillage}},
    {"Clean Pollution", {Activity::pollution}, dropped_in_3_2},
    {"Clean Fallout", {Activity::fallout}, dropped_in_3_2},
    {"Clean", {Activity::pollution, Activity::fallout}, added_in_3_2},
    {"Fortify", {Activity::fortifying}, added_in_3_1, ActionTarget::self},
    {"Convert Unit", {Activity::convert}, added_in_3_1, ActionTarget::self},
});

std::string variant_name(const LaterActionRow& row, int number) {
  return number == 1 ? std::string(row.name) : fmt::format("{} {}", row.name, number);
}

ArrivalRules arrival_of(const LaterActionRow& row) {
  using Huts = ArrivalRules::Huts;
  const bool takes_city = row.traits.contains(conquers) || row.result == ActionResult::conquer_city;
  const bool takes_bases = takes_city || row.result == ActionResult::conquer_extras;
  const Huts unless_entered = row.traits.contains(frightens_huts) ? Huts::frighten : Huts::ignore;
  return {.huts = row.traits.contains(enters_huts) ? Huts::enter : unless_entered,
          .bases = takes_bases ? ArrivalRules::Bases::take : ArrivalRules::Bases::ignore,
          .takes_city = takes_city,
          .boards = false};
}

ActionType action_of(const LaterActionRow& row, const std::string& name) {
  ActionType action{{name, name},
                    row.result,
                    row.acts_as,
                    row.target,
                    row.distances.first,
                    row.distances.second,
                    row.traits.contains(spent)};
  action.base_odds = rolls_for_success(row.result) ? BaseOdds::diplchance : BaseOdds::no_roll;
  action.is_lethal = row.traits.contains(lethal);
  action.arrival = arrival_of(row);
  return action;
}

}  // namespace

std::optional<ActionType> later_action(std::string_view name, Dialect dialect) {
  for (const LaterActionRow& row : later_action_rows) {
    if (!row.dialects.contains(dialect) || !same_name(name.substr(0, row.name.size()), row.name)) {
      continue;
    }
    for (int number = row.numbers.first; number <= row.numbers.second; ++number) {
      if (const std::string variant = variant_name(row, number); same_name(variant, name)) {
        return action_of(row, variant);
      }
    }
  }
  for (const ActivityActionRow& row : activity_action_rows) {
    if (row.dialects.contains(dialect) && same_name(row.name, name)) {
      ActionType action{{std::string(row.name), std::string(row.name)}, ActionResult::activity};
      action.target = row.target;
      action.activities = row.activities;
      return action;
    }
  }
  return std::nullopt;
}

std::vector<std::string> later_action_names(Dialect dialect) {
  std::vector<std::string> names;
  for (const LaterActionRow& row : later_action_rows) {
    for (int number = row.numbers.first;
         row.dialects.contains(dialect) && number <= row.numbers.second; ++number) {
      names.push_back(variant_name(row, number));
    }
  }
  for (const ActivityActionRow& row : activity_action_rows) {
    if (row.dialects.contains(dialect)) {
      names.emplace_back(row.name);
    }
  }
  return names;
}

std::string option_key_of(const ActionType& action, std::string_view suffix) {
  std::string key = lower_case(action.name);
  std::ranges::replace(key, ' ', '_');
  return key.append(suffix);
}

}  // namespace civrules::load
