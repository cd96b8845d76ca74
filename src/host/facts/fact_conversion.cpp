#include "host/facts/fact_conversion.hpp"

#include <algorithm>

namespace civrules::host {
namespace {

/// Rewrites the ids in a world's facts from one ruleset's to another's.
class FactConverter {
 public:
  FactConverter(const HostRules& from, const HostRules& to) : from_(from), to_(to) {}

  void convert(Player& player) const {
    player.nation = match(HostNameKind::nation, player.nation);
    player.style = match(HostNameKind::style, player.style);
    player.researching = match(HostNameKind::tech, player.researching);
    const GovernmentId government = match(HostNameKind::government, player.government);
    // A question that needs a government is refused until the host states another, unless the rules
    // leave no choice.
    const bool is_only_one = player.government && rules().governments.size() == 1;
    player.government = is_only_one ? GovernmentId(0) : government;
    player.techs = match_all(HostNameKind::tech, player.techs);
    player.achievements = match_all(HostNameKind::achievement, player.achievements);
    player.multipliers =
        match_values(HostNameKind::multiplier, player.multipliers, rules().multipliers);
    for (const MultiplierId id : player.multipliers.ids()) {
      const Multiplier& policy = rules().multipliers[id];
      player.multipliers[id] =
          std::max(policy.start, std::min(player.multipliers[id], policy.stop));
    }
  }

  void convert(City& city) const {
    city.buildings = match_all(HostNameKind::building, city.buildings);
    city.counters = match_values(HostNameKind::counter, city.counters, rules().counters);
    for (TradeRoute& route : city.routes) {
      route.goods = match(HostNameKind::goods, route.goods);
    }
    for (auto& cell : city.hosted->cells) {
      const auto old = std::exchange(cell, {});
      for (const CellQuantityId quantity : old.ids()) {
        if (const CellQuantityId id = match(HostNameKind::quantity, quantity)) {
          cell.grow_to(id) = old[quantity];
        }
      }
    }
  }

  void convert(Unit& unit) const { unit.type = needed(HostNameKind::unit_type, unit.type); }

  void convert(FormulaFacts::OfCity& city) const {
    SpecialistCounts specialists;
    for (const Specialist& kind : rules().specialists) {
      const SpecialistId before(from_.position(HostNameKind::specialist, kind.name));
      specialists.add(before ? city.specialists[before] : 0);
    }
    city.specialists = std::move(specialists);
    city.production.unit = match(HostNameKind::unit_type, city.production.unit);
    city.production.building = match(HostNameKind::building, city.production.building);
  }

  void convert(FormulaFacts::OfUnit& unit) const {
    unit.activity_target = match(HostNameKind::extra, unit.activity_target);
  }

  /// Only the grounds in use are kept, since the others may name a terrain that is gone.
  void convert_map(WorldFacts& facts) const {
    const IdVector<TerrainWithExtrasId, TerrainWithExtras> old = std::exchange(facts.grounds, {});
    IdVector<TerrainWithExtrasId, TerrainWithExtrasId> matches(old.size());
    for (Tile& tile : facts.tiles) {
      TerrainWithExtrasId& ground = matches[tile.ground];
      if (!ground) {
        ground = facts.grounds.add({needed(HostNameKind::terrain, old[tile.ground].terrain),
                                    match_all(HostNameKind::extra, old[tile.ground].extras)});
      }
      tile.ground = ground;
      const ExtraId resource = match(HostNameKind::extra, tile.resource);
      tile.resource = resource && rules().extras[resource].resource ? resource : ExtraId();
    }
  }

 private:
  const Ruleset& rules() const { return to_.rules(); }

  template <class IdType>
  IdType match(HostNameKind kind, IdType id) const {
    return id ? IdType(to_.position(kind, from_.name(kind, id))) : id;
  }

  template <class IdType>
  IdType needed(HostNameKind kind, IdType id) const {
    if (const IdType found = match(kind, id)) {
      return found;
    }
    throw HostError(HostErrorKind::conflict, "the new rules lack the {} \"{}\", which is in use",
                    name_of(kind), from_.name(kind, id));
  }

  template <class Set>
  Set match_all(HostNameKind kind, const Set& old) const {
    Set matches;
    for (const auto member : old) {
      if (const auto id = match(kind, member)) {
        matches.insert(id);
      }
    }
    return matches;
  }

  /// A definition that is new starts at its initial value.
  template <class IdType>
  IdVector<IdType, int> match_values(HostNameKind kind, const IdVector<IdType, int>& old,
                                     const auto& definitions) const {
    IdVector<IdType, int> values;
    for (const auto& definition : definitions) {
      const IdType before(from_.position(kind, definition.name));
      values.add(before ? old[before] : definition.initial);
    }
    return values;
  }

  const HostRules& from_;
  const HostRules& to_;
};

}  // namespace

WorldFacts convert_facts(const HostState& state, const HostRules& host_rules) {
  const FactConverter converter(*state.host_rules, host_rules);
  const auto convert_all = [&](auto& things) {
    for (auto& thing : things) {
      if (thing) {
        converter.convert(*thing);
      }
    }
  };
  WorldFacts facts = state.world.facts();
  convert_all(facts.players);
  convert_all(facts.cities);
  convert_all(facts.units);
  converter.convert_map(facts);
  for (const UnitId id : facts.units.ids()) {
    if (std::optional<Unit>& unit = facts.units[id];
        unit && !state.formula_facts.units[id].has_stated_hit_points) {
      unit->hit_points = host_rules.rules().unit_types[unit->type].hit_points;
    }
  }
  return facts;
}

FormulaFacts convert_formula_facts(const HostState& state, const HostRules& host_rules) {
  const FactConverter converter(*state.host_rules, host_rules);
  FormulaFacts facts = state.formula_facts;
  for (FormulaFacts::OfCity& city : facts.cities) {
    converter.convert(city);
  }
  for (FormulaFacts::OfUnit& unit : facts.units) {
    converter.convert(unit);
  }
  return facts;
}

}  // namespace civrules::host
