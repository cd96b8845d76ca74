#include "author/manual/combat_table.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "game/player/players.hpp"
#include "game/setup.hpp"
#include "mechanics/unit/combat.hpp"

namespace civrules::author {
namespace {

/// The terrain of the class that does least for a defender, and land if it has the choice. Null if
/// the class has none.
TerrainId plainest_terrain(const Ruleset& rules, UnitClassId unit_class) {
  const auto rank = [&](TerrainId id) {
    return std::pair(rules.terrains[id].is_water(), std::abs(rules.terrains[id].defense_bonus));
  };
  TerrainId best;
  for (const TerrainId id : rules.terrains.ids()) {
    if (rules.terrains[id].native_to.contains(unit_class) && (!best || rank(id) < rank(best))) {
      best = id;
    }
  }
  return best;
}

/// A game with two players and a tile for each class of unit, in which the game's own formulas give
/// the odds.
class CombatTrial {
 public:
  explicit CombatTrial(game::Game empty) : game_(std::move(empty)), rules_(game_.rules()) {
    const auto classes = static_cast<int>(rules_.unit_classes.size());
    make_map(game_, MapGrid(classes, 1, {}), TerrainId(0));
    for (const UnitClassId id : rules_.unit_classes.ids()) {
      if (const TerrainId terrain = terrains_.grow_to(id) = plainest_terrain(rules_, id)) {
        game_.world.set_terrain(TileId(id.value()), terrain);
      }
    }
    for (PlayerId& side : sides_) {
      side = add_player(game_, {}, "");
      game_.world.set_government(side, rules_.start.government);
    }
  }

  bool has_ground(UnitTypeId type) const {
    return static_cast<bool>(terrains_[rules_.unit_types[type].unit_class]);
  }

  /// Nothing if the attacker cannot get at the defender.
  std::optional<double> chance(UnitTypeId attacker, UnitTypeId defender) const {
    const UnitType& type = rules_.unit_types[attacker];
    const UnitClassId target = rules_.unit_types[defender].unit_class;
    const bool is_reachable =
        type.targets.contains(target) ||
        !rules_.unit_classes[target].flags.contains(UnitClassFlag::unreachable);
    const bool suits_ground =
        rules_.terrains[terrains_[target]].native_to.contains(type.unit_class) ||
        (rules_.class_of(attacker).flags.contains(UnitClassFlag::attack_non_native) &&
         !type.flags.contains(UnitFlag::only_native_attack));
    if (!is_reachable || !suits_ground) {
      return std::nullopt;
    }
    return combat_odds(game_, fresh(sides_.front(), attacker), fresh(sides_.back(), defender))
        .win_chance;
  }

 private:
  Combatant fresh(PlayerId owner, UnitTypeId id) const {
    const UnitType& type = rules_.unit_types[id];
    return {.owner = owner,
            .type = id,
            .tile = TileId(type.unit_class.value()),
            .hit_points = type.hit_points,
            .moves = type.move_rate * rules_.movement.fragments};
  }

  game::Game game_;
  const Ruleset& rules_;
  IdVector<UnitClassId, TerrainId> terrains_;
  std::array<PlayerId, 2> sides_;
};

std::string odds_cell(std::optional<double> chance) {
  constexpr long shades = 5;
  if (!chance) {
    return "<td></td>";
  }
  const long pct = std::lround(100 * *chance);
  return fmt::format(R"(<td class="odds-{}">{}</td>)", std::min(pct * shades / 100, shades - 1),
                     pct);
}

}  // namespace

std::string combat_table(const ManualSite& site, const std::shared_ptr<const Ruleset>& rules) {
  constexpr std::size_t most_units = 300;
  auto empty = game::empty_game(rules, 0);
  if (!empty) {
    return "";
  }
  const CombatTrial trial(std::move(*empty));
  std::vector<UnitTypeId> units;
  std::ranges::copy_if(rules->unit_types.ids(), std::back_inserter(units), [&](UnitTypeId id) {
    const UnitType& type = rules->unit_types[id];
    return trial.has_ground(id) && type.attack + type.defense > 0 && units.size() < most_units;
  });
  std::string head;
  std::string rows;
  for (const UnitTypeId id : units) {
    const UnitType& type = rules->unit_types[id];
    const std::string link = site.html_of(link_to(*rules, id));
    head += fmt::format("<th scope=\"col\"><span>{}</span></th>", link);
    if (type.attack > 0 && !type.flags.contains(UnitFlag::non_mil)) {
      rows += fmt::format(R"(<tr><th scope="row">{}</th>)", link);
      for (const UnitTypeId defender : units) {
        rows += odds_cell(trial.chance(id, defender));
      }
      rows += "</tr>\n";
    }
  }
  if (rows.empty()) {
    return "";
  }
  return fmt::format(
      "<p>The chance in 100, rounded, that the unit of a row defeats the unit of a column by "
      "attacking it. "
      "Both are unhurt and never promoted. The defender is not fortified, and stands outside any "
      "city on the terrain that helps it least. An empty cell means that it is out of "
      "reach.{}</p>\n"
      "<div class=\"scrolls\" tabindex=\"0\"><table class=\"odds\">\n"
      "<thead><tr><th>Attacker</th>{}</tr></thead>\n<tbody>\n{}</tbody></table></div>\n",
      units.size() == most_units ? fmt::format(" Only the first {} units are here.", most_units)
                                 : "",
      head, rows);
}

}  // namespace civrules::author
