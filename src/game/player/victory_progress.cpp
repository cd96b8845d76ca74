#include "game/player/victory_progress.hpp"

#include <algorithm>

#include "engine/conditions/evaluate.hpp"
#include "engine/derived_facts.hpp"
#include "game/player/score.hpp"
#include "mechanics/city/build_cost.hpp"
#include "mechanics/player/spaceship.hpp"

namespace civrules::game {
namespace {

// When a player counts as near.

constexpr int near_built_pct = 10;
constexpr int near_tech_count = 2;
constexpr int near_culture_pct = 80;
constexpr int near_share_of_cities_pct = 75;
constexpr int near_conquest_cities = 10;
constexpr int near_last_turns = 10;

int percent_of(std::int64_t part, std::int64_t whole) {
  return whole > 0 ? static_cast<int>(std::clamp<std::int64_t>(100 * part / whole, 0, 100)) : 100;
}

void add_with_prerequisites(const Ruleset& rules, TechId tech, TechSet& techs) {
  if (tech && tech != tech_none && !techs.contains(tech)) {
    techs.insert(tech);
    add_with_prerequisites(rules, rules.techs[tech].req1, techs);
    add_with_prerequisites(rules, rules.techs[tech].req2, techs);
  }
}

/// The techs that the condition needs, with all that lead to them.
TechSet techs_needed_by(const Ruleset& rules, const Condition& condition) {
  TechSet techs;
  for (const ConditionLiteral& literal : literals(condition)) {
    if (literal.present && literal.requirement().kind == RequirementKind::tech) {
      add_with_prerequisites(rules, literal.requirement().as<TechId>(), techs);
    }
  }
  return techs;
}

class VictoryAssessor {
 public:
  VictoryAssessor(const Game& game, PlayerId viewer)
      : game_(game), viewer_(viewer), contenders_(copy_of(game.world.players())) {
    std::erase_if(contenders_, [&](PlayerId id) {
      return game.player(id).is_barbarian() || !game.player(id).alive;
    });
    for (const PlayerId each : contenders_) {
      all_cities_ += std::ssize(game.player(each).cities);
      cities_seen_.grow_to(each);
    }
    for (const KnownCity& city : game.data(viewer).known_cities) {
      ++cities_seen_.grow_to(city.owner);
    }
  }

  std::vector<VictoryRace> races() const {
    std::vector<VictoryRace> found;
    const auto add = [&](GameEndReason kind, auto standing_of, const Condition* condition) {
      VictoryRace& race = found.emplace_back(VictoryRace{kind, condition});
      race.standings.reserve(contenders_.size());
      for (const PlayerId player : contenders_) {
        race.standings.push_back(standing_of(player));
      }
    };
    bool has_ships = false;
    for (const Effect& effect : game_.rules().effects) {
      has_ships |= effect.type == EffectType::ss_structural;
      if (effect.type == EffectType::victory && effect.value > 0) {
        add(
            GameEndReason::declared,
            [&](PlayerId id) { return censored(by_rule(id, effect.condition)); },
            &effect.condition);
      }
    }
    const Settings& settings = game_.settings();
    if (has_ships && settings.includes(Setting::victories, VictoryKind::space_race) &&
        settings.is_on(Setting::endspaceship)) {
      add(
          GameEndReason::space_race, [&](PlayerId id) { return in_space(id); }, nullptr);
    }
    if (settings.includes(Setting::victories, VictoryKind::culture)) {
      add(
          GameEndReason::culture, [&](PlayerId id) { return censored(by_culture(id)); }, nullptr);
    }
    add(
        GameEndReason::conquest, [&](PlayerId id) { return by_conquest(id); }, nullptr);
    add(
        GameEndReason::last_turn, [&](PlayerId id) { return censored(by_score(id)); }, nullptr);
    return found;
  }

 private:
  bool is_open_to_viewer(PlayerId player) const {
    return player == viewer_ || has_embassy(game_.world, viewer_, player);
  }

  VictoryStanding censored(const VictoryStanding& standing) const {
    return standing.is_near || is_open_to_viewer(standing.player)
               ? standing
               : VictoryStanding{standing.player};
  }

  /// The greatest measure among the other contenders.
  std::int64_t best_but(PlayerId player, auto measure) const {
    std::int64_t best = 0;
    for (const PlayerId other : contenders_) {
      best = other == player ? best : std::max<std::int64_t>(best, measure(other));
    }
    return best;
  }

  /// Nothing if none of the player's cities is building it.
  std::optional<int> percent_built(PlayerId player, BuildingId building) const {
    std::optional<int> best;
    for (const CityId city : game_.player(player).cities) {
      if (game_.data(city).production == BuildItem(building)) {
        const int cost = build_cost(game_, city, BuildItem(building));
        best = std::max(best.value_or(0), percent_of(game_.city(city).shield_stock, cost));
      }
    }
    return best;
  }

  VictoryStanding by_rule(PlayerId player, const Condition& condition) const {
    const Ruleset& rules = game_.rules();
    const TechSet& known = game_.player(player).techs;
    VictoryStanding standing{.player = player, .is_near = true};
    TechSet missing;
    int total = 0;
    const std::vector<const Condition*> parts = conjuncts(condition);
    for (const Condition* part : parts) {
      if (evaluate(game_.world, *part, Context{.player = player}) == Truth::yes) {
        total += 100;
        continue;
      }
      const ConditionLiteral literal = as_literal(*part);
      const bool is_building = literal.atom != nullptr && literal.present &&
                               literal.requirement().kind == RequirementKind::building;
      const BuildingId building =
          is_building ? literal.requirement().as<BuildingId>() : BuildingId();
      const TechSet needed =
          techs_needed_by(rules, building ? rules.buildings[building].reqs : *part);
      const TechSet unknown = needed - known;
      missing |= unknown;
      int percent = needed.empty() ? 0 : 100 - percent_of(unknown.size(), needed.size());
      // A rich player can buy a building at once, so the warning comes with the techs.
      bool is_near = needed.size() > near_tech_count && unknown.size() <= near_tech_count;
      if (building) {
        percent /= 2;
        // What a rival builds is secret until it is well under way.
        const std::optional<int> built = percent_built(player, building);
        if (built && (player == viewer_ || *built >= near_built_pct)) {
          standing.building = building;
          percent = 50 + *built / 2;
          is_near |= *built >= near_built_pct;
        }
      }
      standing.is_near &= is_near;
      total += percent;
    }
    standing.percent = parts.empty() ? 100 : total / static_cast<int>(parts.size());
    standing.count = missing.size();
    return standing;
  }

  VictoryStanding in_space(PlayerId player) const {
    const Spaceship& ship = game_.data(player).spaceship;
    VictoryStanding standing{.player = player,
                             .is_near = ship.arrival_year || can_fly(ship.parts),
                             .arrival_year = ship.arrival_year};
    int useful = 0;
    int needed = 0;
    for (const ShipPart part : {ShipPart::structural, ShipPart::component, ShipPart::module}) {
      standing.count += ship.parts[part];
      useful += std::min(ship.parts[part], smallest_ship[part]);
      needed += smallest_ship[part];
    }
    standing.percent = percent_of(useful, needed);
    return standing;
  }

  VictoryStanding by_culture(PlayerId player) const {
    const CultureRules& rules = game_.rules().culture;
    const auto culture = [&](PlayerId id) { return culture_of(game_.world, id); };
    const int own = culture(player);
    const int percent = percent_of(own, rules.victory_min_points);
    const auto has_lead = [&] {
      return percent_of(own, best_but(player, culture) * (100 + rules.victory_lead_pct) / 100) >=
             near_culture_pct;
    };
    return {player, percent >= near_culture_pct && has_lead(), percent, own};
  }

  /// Its figures count only the cities that the viewer knows of.
  VictoryStanding by_conquest(PlayerId player) const {
    const std::int64_t own = std::ssize(game_.player(player).cities);
    const std::vector<KnownCity>& known = game_.data(viewer_).known_cities;
    const int seen = cities_seen_[player];
    // With no other nation's city known, a share of all that are known says nothing.
    const int percent = seen < std::ssize(known) ? percent_of(seen, std::ssize(known)) : 0;
    return {player,
            own >= near_conquest_cities && percent_of(own, all_cities_) >= near_share_of_cities_pct,
            seen > 0 ? std::optional(percent) : std::nullopt, seen};
  }

  VictoryStanding by_score(PlayerId player) const {
    const auto score = [&](PlayerId id) { return score_of(game_, id); };
    const int last_turn = game_.settings()[Setting::endturn];
    const bool is_end_near = game_.turn() > last_turn - near_last_turns;
    // A score takes long to add up, and this one would be censored.
    if (!is_end_near && !is_open_to_viewer(player)) {
      return {player};
    }
    const int own = score(player);
    return {player, is_end_near && own >= best_but(player, score),
            percent_of(game_.turn(), last_turn), own};
  }

  const Game& game_;
  PlayerId viewer_;
  std::vector<PlayerId> contenders_;
  std::int64_t all_cities_ = 0;
  /// How many of each player's cities the viewer knows of.
  IdVector<PlayerId, int> cities_seen_;
};

}  // namespace

std::vector<VictoryRace> victory_races(const Game& game, PlayerId viewer) {
  return VictoryAssessor(game, viewer).races();
}

}  // namespace civrules::game
