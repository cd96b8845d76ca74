#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "mechanics/fog/map_memory.hpp"
#include "mechanics/player/rates.hpp"
#include "mechanics/player/ship_parts.hpp"

namespace civrules::game {

/// The research progress of a player or a team. The known techs, the target (`researching`) and the
/// bulbs are in the World.
struct ResearchProgress {
  TechId goal;
  /// The target before this turn's first switch, and the bulbs that going back restores.
  TechId saved_target;
  int saved_bulbs = 0;
  /// Set when the target has just been learnt. Switching targets is then free.
  bool just_discovered = false;
  /// The bulbs gained this turn that a switch of targets does not lose.
  int free_bulbs = 0;
  /// With the `multiresearch` setting, the bulbs gathered for each tech other than the target.
  IdVector<TechId, int> bulbs_by_tech;

  static void fields(auto& self, auto& visit) {
    visit("goal", self.goal);
    visit("saved_target", self.saved_target);
    visit("saved_bulbs", self.saved_bulbs);
    visit("just_discovered", self.just_discovered);
    visit("bulbs_by_tech", self.bulbs_by_tech);
    visit("free_bulbs", self.free_bulbs);
  }
};

/// What one player remembers of its dealings with another. A turn of 0 means never.
struct RelationRecord {
  /// The turns left of a cease-fire or an armistice.
  int turns_left = 0;
  int first_contact_turn = 0;
  /// When the two last went to war, or stopped fighting.
  int war_changed_turn = 0;
  /// When the player last took or destroyed a city of the other's.
  int conquest_turn = 0;
  /// How often the other has broken a treaty with the player without cause, and when it last did.
  int betrayals = 0;
  int betrayal_turn = 0;

  static void fields(auto& self, auto& visit) {
    visit("turns_left", self.turns_left);
    visit("first_contact_turn", self.first_contact_turn);
    visit("war_changed_turn", self.war_changed_turn);
    visit("conquest_turn", self.conquest_turn);
    visit("betrayals", self.betrayals);
    visit("betrayal_turn", self.betrayal_turn);
  }
};

/// When a policy last took a new value.
struct PolicyChange {
  MultiplierId policy;
  int turn = 0;

  static void fields(auto& self, auto& visit) {
    visit("policy", self.policy);
    visit("turn", self.turn);
  }
};

/// What a player has last been told of a discovery.
struct ToldDiscovery {
  DiscoveryId discovery;
  int turn = 0;
  /// How many of its cities had it then, and whether those were most of them.
  int cities = 0;
  bool was_widespread = false;

  static void fields(auto& self, auto& visit) {
    visit("discovery", self.discovery);
    visit("turn", self.turn);
    visit("cities", self.cities);
    visit("was_widespread", self.was_widespread);
  }
};

/// The part of a player's state that is not in the World.
struct PlayerData {
  std::string name;
  /// Its name in a Freeciv save, by which scripts know it. Otherwise empty.
  std::string leader;
  bool ended_turn = false;
  int infrastructure_points = 0;
  TaxRates rates;
  /// Unused unless the player is its own research holder. See Game::research().
  ResearchProgress research;

  GovernmentId target_government;
  /// The turn on which anarchy ends. Negative if none is on record.
  int revolution_ends = -1;
  /// The policy values that take effect at the end of the turn.
  IdVector<MultiplierId, int> requested_multipliers;
  /// At most one for each policy.
  std::vector<PolicyChange> policy_changes;
  IdVector<PlayerId, RelationRecord> relation_records;
  Spaceship spaceship;

  int huts_entered = 0;
  int units_built = 0;
  int units_killed = 0;
  int units_lost = 0;
  /// Whether the player has ever had a unit or a city. Until then, having none does not eliminate
  /// it.
  bool has_started = false;
  /// Set when the player has lost a GameLoss unit or surrendered. eliminate_players() acts on it.
  bool pending_elimination = false;
  /// Who killed its GameLoss unit, if anybody did.
  PlayerId defeated_by;

  MapMemory map;
  /// The cities that the player knows of, including its own, in order of id.
  std::vector<KnownCity> known_cities;
  bool sees_territory = false;
  /// The last few tiles where something unseen kept it from founding a city.
  std::vector<TileId> refused_sites;
  /// One for each discovery that a person's cities have had.
  std::vector<ToldDiscovery> told_discoveries;

  static void fields(auto& self, auto& visit) {
    visit("name", self.name);
    visit("ended_turn", self.ended_turn);
    visit("rates", self.rates);
    visit("research", self.research);
    visit("target_government", self.target_government);
    visit("revolution_ends", self.revolution_ends);
    visit("requested_multipliers", self.requested_multipliers);
    visit("pacts", self.relation_records);
    visit("spaceship", self.spaceship);
    visit("huts_entered", self.huts_entered);
    visit("units_built", self.units_built);
    visit("units_killed", self.units_killed);
    visit("units_lost", self.units_lost);
    visit("has_started", self.has_started);
    visit("doomed", self.pending_elimination);
    visit("map", self.map);
    visit("known_cities", self.known_cities);
    visit("sees_territory", self.sees_territory);
    visit("infrastructure_points", self.infrastructure_points);
    visit("policy_changes", self.policy_changes);
    visit("defeated_by", self.defeated_by);
    visit("leader", self.leader);
    visit("told_discoveries", self.told_discoveries);
    visit("refused_sites", self.refused_sites);
  }
};

using civrules::TreatyClauseKind;

/// One term of a treaty.
struct TreatyClause {
  TreatyClauseKind kind = TreatyClauseKind::peace;
  /// The party that gives. For a pact, it may be either.
  PlayerId giver;
  /// The amount of gold, or the value of the tech's or the city's id.
  int value = 0;

  /// Whether the clause is a cease-fire, a peace or an alliance. Any other clause is a gift.
  bool is_pact() const { return kind <= TreatyClauseKind::alliance; }
  bool operator==(const TreatyClause&) const = default;
  static void fields(auto& self, auto& visit) {
    visit("kind", self.kind);
    visit("giver", self.giver);
    visit("value", self.value);
  }
};

/// A treaty that one side has signed. It lapses at the end of the turn after `turn`.
struct TreatyProposal {
  PlayerId from;
  PlayerId to;
  std::vector<TreatyClause> clauses;
  int turn = 0;

  static void fields(auto& self, auto& visit) {
    visit("from", self.from);
    visit("to", self.to);
    visit("clauses", self.clauses);
    visit("turn", self.turn);
  }
};

}  // namespace civrules::game
