#include "host/facts/fact_conversion.hpp"

#include <algorithm>

namespace civrules::host {
namespace {

/// Rewrites the ids in a world's facts from one ruleset's to another's.
class FactConverter {
 public:
  FactConverter(const HostRules& from, const HostRules& to) : from_(from), to_(to) {}

  void translate(Player& player) const {
    player.nation = match(NameKind::nation, player.nation);
    player.style = match(NameKind::style, player.style);
    player.researching = match(NameKind::tech, player.researching);
    const GovernmentId government = match(NameKind::government, player.government);
    player.government = government || !player.government ? government : rules().start.government;
    player.techs = match_all(NameKind::tech, player.techs);
    player.achievements = match_all(NameKind::achievement, player.achievements);
    player.multipliers =
        match_values(NameKind::multiplier, player.multipliers, rules().multipliers);
    for (const MultiplierId id : player.multipliers.ids()) {
      const Multiplier& policy = rules().multipliers[id];
      player.multipliers[id] =
          std::max(policy.start, std::min(player.multipliers[id], policy.stop));
    }
  }

  void translate(City& city) const {
    city.buildings = match_all(NameKind::building, city.buildings);
    city.counters = match_values(NameKind::counter, city.counters, rules().counters);
    for (TradeRoute& route : city.routes) {
      route.goods = match(NameKind::goods, route.goods);
    }
    for (auto& cell : city.hosted->cells) {
      const auto old = std::exchange(cell, {});
      for (const CellQuantityId quantity : old.ids()) {
        if (const CellQuantityId id = match(NameKind::quantity, quantity)) {
          cell.grow_to(id) = old[quantity];
        }
      }
    }
  }

  void translate(Unit& unit) const { unit.type = needed(NameKind::unit_type, unit.type); }

  /// Only the grounds in use are kept, since the others may name a terrain that is gone.
  void translate_map(Facts& facts) const {
    const IdVector<GroundId, Ground> old = std::exchange(facts.grounds, {});
    IdVector<GroundId, GroundId> matches(old.size());
    for (Tile& tile : facts.tiles) {
      GroundId& ground = matches[tile.ground];
      if (!ground) {
        ground = facts.grounds.add({needed(NameKind::terrain, old[tile.ground].terrain),
                                    match_all(NameKind::extra, old[tile.ground].extras)});
      }
      tile.ground = ground;
      const ExtraId resource = match(NameKind::extra, tile.resource);
      tile.resource = resource && rules().extras[resource].resource ? resource : ExtraId();
    }
  }

 private:
  const Ruleset& rules() const { return to_.rules(); }

  template <class IdType>
  IdType match(NameKind kind, IdType id) const {
    return id ? IdType(to_.position(kind, from_.name(kind, id))) : id;
  }

  template <class IdType>
  IdType needed(NameKind kind, IdType id) const {
    if (const IdType found = match(kind, id)) {
      return found;
    }
    throw HostError(HostErrorKind::conflict, "the new rules lack the {} \"{}\", which is in use",
                    name_of(kind), from_.name(kind, id));
  }

  template <class Set>
  Set match_all(NameKind kind, const Set& old) const {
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
  IdVector<IdType, int> match_values(NameKind kind, const IdVector<IdType, int>& old,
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

Facts convert_facts(const HostState& state, const HostRules& host_rules) {
  const FactConverter translator(*state.host_rules, host_rules);
  const auto translate_all = [&](auto& things) {
    for (auto& thing : things) {
      if (thing) {
        translator.translate(*thing);
      }
    }
  };
  Facts facts = state.world.facts();
  translate_all(facts.players);
  translate_all(facts.cities);
  translate_all(facts.units);
  translator.translate_map(facts);
  return facts;
}

}  // namespace civrules::host
