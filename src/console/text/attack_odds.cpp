#include "console/text/attack_odds.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace civrules::console {
namespace {

/// A foreign city's units are hidden, so assume the best defender that the player can build.
std::optional<Combatant> likely_garrison(const game::View& view, const KnownCity& city) {
  std::optional<Combatant> best;
  const auto& types = view.rules().unit_types;
  for (const UnitTypeId id : types.ids()) {
    const UnitType& type = types[id];
    if (view.can_build(id) && !type.flags.contains(UnitFlag::non_mil) &&
        view.rules().class_of(id).flags.contains(UnitClassFlag::can_occupy_city) &&
        (!best || type.defense * type.hit_points > types[best->type].defense * best->hit_points)) {
      best = {city.owner, id, city.tile, 0, type.hit_points, 0, true};
    }
  }
  return best;
}

}  // namespace

std::string odds_text(const game::View& view, UnitId unit, TileId tile) {
  if (view.type_of(unit).attack == 0) {
    return "";
  }
  const auto title = [&](UnitTypeId type) { return title_of(view.rules().unit_types[type]); };
  const std::vector<game::SeenUnit> seen = view.units_at(tile);
  if (!seen.empty()) {
    const auto odds = view.is_ally(seen.front().owner) ? std::nullopt : view.odds(unit, tile);
    return odds ? fmt::format("{:.0f}% against {}", 100 * odds->win_chance,
                              seen.size() == 1 ? title(seen.front().type)
                                               : counted(std::ssize(seen), "unit"))
                : "";
  }
  const auto city = view.city_at(tile);
  if (!city || !city->occupied || view.is_ally(city->owner)) {
    return "";
  }
  const auto garrison = likely_garrison(view, *city);
  return garrison ? fmt::format("{:.0f}% if {} holds {}",
                                100 * view.odds(view.combatant(unit), *garrison).win_chance,
                                city->name, title(garrison->type))
                  : "at unknown odds against " + city->name;
}

}  // namespace civrules::console
