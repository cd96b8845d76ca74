#include "game/scripts/production_signals.hpp"

#include <algorithm>
#include <utility>

#include "engine/conditions/evaluate.hpp"
#include "game/scripts/signals.hpp"
#include "mechanics/city/build_cost.hpp"

namespace civrules::game {
namespace {

/// The word for a kind of requirement. Most are the type's name in lower case.
std::string reason_word(RequirementKind kind) {
  using enum RequirementKind;
  static constexpr auto irregular = std::to_array<std::pair<RequirementKind, std::string_view>>({
      {site, "building"},
      {building_genus, "building_genus"},
      {building_flag, "building_flag"},
      {player_flag, "player_flag"},
      {diplomacy_tile, "diplrel_tile"},
      {diplomacy_tile_other, "diplrel_tile_o"},
      {diplomacy_unit, "diplrel_unitany"},
      {diplomacy_unit_other, "diplrel_unitany_o"},
      {max_units_on_tile, "tileunits"},
      {city_tile, "different_terrainclass"},
      {topology, "topo"},
      {server_setting, "setting"},
      {form_age, "form_age"},
      {government, "government"},
  });
  const auto* found = std::ranges::find(irregular, kind, &decltype(irregular)::value_type::first);
  return found != irregular.end() ? std::string(found->second) : lower_case(name_of(kind));
}

std::string first_unmet(const Game& game, const Condition& reqs, const Context& context) {
  for (const ConditionLiteral& each : literals(reqs)) {
    if (holds(game.world, *each.atom, context) != each.present) {
      return (each.present ? "need_" : "have_") + reason_word(each.requirement().kind);
    }
  }
  return "";
}

}  // namespace

void signal_cannot_build(Game& game, CityId city, BuildItem item, std::string_view reason) {
  if (item.unit) {
    signal(game, ScriptSignal::unit_cant_be_built, item.unit, city, reason);
  } else {
    signal(game, ScriptSignal::building_cant_be_built, item.building, city, reason);
  }
}

std::string postponement_reason(const Game& game, CityId city, BuildItem item) {
  const Context context = item_context(game, city, item);
  if (item.building) {
    return first_unmet(game, game.rules().buildings[item.building].reqs, context);
  }
  const UnitType& type = game.rules().unit_types[item.unit];
  const Player& owner = game.player(context.player);
  if (!owner.techs.contains(type.tech_req)) {
    return "need_tech";
  }
  if (type.government_req && type.government_req != owner.government) {
    return "need_government";
  }
  if (type.building_req && !game.city(city).buildings.contains(type.building_req)) {
    return "need_building";
  }
  return first_unmet(game, type.reqs, context);
}

}  // namespace civrules::game
