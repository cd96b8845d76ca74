#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/world.hpp"

// The outcomes that outlast their firing: those with a delay, and choices that await an answer.

namespace civrules {

/// Clears the players, city and unit that have been removed from the world.
void drop_removed_parts(const World& world, Context& context);

/// The parts that an event's context can have, in a form that a saved game stores by name.
struct KeptParts {
  KeptParts() = default;
  explicit KeptParts(const Context& context);
  /// The context without what has been removed since, and without dead players.
  Context in(const World& world) const;

  PlayerId player;
  PlayerId other_player;
  CityId city;
  UnitId unit;
  TileId tile;
  TileId other_tile;
  UnitTypeId unit_type;
  std::optional<EventReason> reason;
  // The last of these that is not empty is the topic.
  BuildingId building;
  ExtraId extra;
  ActionId action;
  TechId tech;
  GovernmentId government;
  AchievementId achievement;
  DisasterId disaster;
  DiscoveryId discovery;
  RuleVariableId variable;

  static void fields(auto& self, auto& visit) {
    visit("player", self.player);
    visit("other_player", self.other_player);
    visit("city", self.city);
    visit("unit", self.unit);
    visit("tile", self.tile);
    visit("other_tile", self.other_tile);
    visit("unit_type", self.unit_type);
    visit("reason", self.reason);
    for_each_topic(self,
                   [&](std::string_view name, RequirementKind, auto& id) { visit(name, id); });
  }
  /// Calls `visit(name, kind, id)` for each part that can be the topic.
  static void for_each_topic(auto& self, const auto& visit) {
    visit("building", RequirementKind::building, self.building);
    visit("extra", RequirementKind::extra, self.extra);
    visit("action", RequirementKind::action, self.action);
    visit("tech", RequirementKind::tech, self.tech);
    visit("government", RequirementKind::government, self.government);
    visit("achievement", RequirementKind::achievement, self.achievement);
    visit("disaster", RequirementKind::disaster, self.disaster);
    visit("discovery", RequirementKind::discovery, self.discovery);
    visit("variable", RequirementKind::variable, self.variable);
  }
};

/// An outcome that waits for its delay to end, or a Choice that waits for its answer.
struct DeferredOutcome {
  OutcomeId outcome;
  /// What it came of. Both are empty for a discovery's own outcome.
  EventEffectId effect;
  EventId event;
  KeptParts parts;
  /// Seeds its random draws.
  std::uint64_t draw_key = 0;
  /// How many more turns end before it happens, or before the choice takes its default.
  int turns_left = 1;
  /// Choices are numbered from 1, in the order in which they were asked.
  std::int64_t number = 0;

  static void fields(auto& self, auto& visit) {
    visit("outcome", self.outcome);
    visit("effect", self.effect);
    visit("event", self.event);
    visit("parts", self.parts);
    visit("draw_key", self.draw_key);
    visit("turns_left", self.turns_left);
    visit("number", self.number);
  }
};

/// Both lists are oldest first.
struct DeferredOutcomes {
  std::vector<DeferredOutcome> delayed;
  std::vector<DeferredOutcome> choices;
  std::int64_t choices_asked = 0;

  std::size_t size() const { return delayed.size() + choices.size(); }
  int count_choices(PlayerId player) const;
  /// Null if no open choice has that number.
  const DeferredOutcome* find_choice(std::int64_t number) const;

  /// Counts down the delays, and takes out the outcomes whose delay is over.
  std::vector<DeferredOutcome> take_due();
  /// Clears the parts that have been removed from the world, so that their ids may be reused, and
  /// drops the choices of players who are gone or dead.
  void drop_removed(const World& world);
  /// Takes a city or a unit that the player is losing out of its choices, which must not let it
  /// decide for the new owner.
  void give_up(PlayerId player, CityId city, UnitId unit);
  /// Whether what was read from a file is valid under these rules. Its ids must be in range.
  bool fits(const Ruleset& rules) const;

  static void fields(auto& self, auto& visit) {
    visit("delayed", self.delayed);
    visit("choices", self.choices);
    visit("choices_asked", self.choices_asked);
  }
};

/// The section of an open choice.
inline const EventChoice& choice_of(const Ruleset& rules, const DeferredOutcome& open) {
  return rules.choices[rules.outcomes[open.outcome].as<EventChoiceId>()];
}

}  // namespace civrules
