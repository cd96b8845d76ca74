#pragma once

#include <vector>

#include "ai/assessment/event_rates.hpp"
#include "ai/assessment/quest_rules.hpp"
#include "ai/assessment/unit_profiles.hpp"

namespace civrules::ai {

/// A standing effect that something grants, by being one of its requirements.
struct GrantedEffect {
  EffectType type{};
  /// Negated if the effect requires the thing's absence.
  int value = 0;
  /// The range of the requirement that names the thing.
  Range range = Range::city;
  /// The policy that scales it, if any.
  MultiplierId policy;
  /// The outputs that the effect applies to.
  BitSet<OutputType> outputs;
  /// What must hold for the thing to make the difference, apart from the output.
  Condition other_requirements;
};

/// An event effect that something lets fire.
struct GrantedEvent {
  /// Where the rule names the thing.
  enum class Link : std::uint8_t { requirement, target, count_in_requirement, amount };

  EventEffectId rule;
  /// The rule's outcome, or the sequel whose target or amount names the thing.
  OutcomeId outcome;
  Link link = Link::requirement;
  /// How much of the outcome is due to one such thing. Negative if the rule needs its absence.
  double share = 1;
  Range range = Range::city;
  Condition other_requirements;
  /// Whether it fires just once for the thing, as when a building is finished.
  bool is_one_off = false;
  /// For an amount, the word that the thing raises: a count() or a variable.
  Formula word;
};

/// All that requires one tech, building, government, unit type, discovery or variable.
struct Grants {
  std::vector<GrantedEffect> effects;
  std::vector<GrantedEvent> events;
  std::vector<UnitTypeId> units;
  std::vector<BuildingId> buildings;
  std::vector<GovernmentId> governments;
  std::vector<DiscoveryId> discoveries;
  /// How many kinds of terrain work it allows.
  int extras = 0;
};

/// What a variable grants while it passes one comparison.
struct VariableGrants {
  Comparison comparison = Comparison::not_equal;
  std::int64_t threshold = 0;
  Grants grants;
};

/// Lookup tables that computer players derive from a ruleset once: what each unit type is for, and
/// what each thing grants.
struct RulesetAnalysis {
  RulesetAnalysis(const Ruleset& rules, const RulesetTables& tables);

  IdVector<UnitTypeId, UnitProfile> units;
  EnumArray<UnitCategory, std::vector<UnitTypeId>, unit_category_count> types_in;

  IdVector<TechId, Grants> techs;
  IdVector<BuildingId, Grants> buildings;
  IdVector<GovernmentId, Grants> governments;
  IdVector<DiscoveryId, Grants> discoveries;
  IdVector<RuleVariableId, std::vector<VariableGrants>> variables;
  /// The events that a unit brings by its type, class or flags.
  IdVector<UnitTypeId, Grants> unit_types;
  /// The effects that an extra has on its tile.
  IdVector<ExtraId, Grants> extras;
  /// The effects that each policy scales.
  IdVector<MultiplierId, std::vector<GrantedEffect>> policies;
  /// The techs without which a building certainly cannot be built.
  IdVector<BuildingId, TechSet> required_techs;

  IdVector<EventId, EventRate> event_rates;
  IdVector<EventId, std::vector<EventEffectId>> rules_of_event;
  std::vector<QuestRule> quests;
};

}  // namespace civrules::ai
