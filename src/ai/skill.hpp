#pragma once

#include <optional>

#include "rules/terms.hpp"

namespace civrules::ai {

/// How well a computer player of one level plays. No level changes what it can see.
struct Skill {
  /// How many founders it has or builds at once.
  int most_founders{};
  double workers_per_city{};
  /// By up to how many percent it misjudges the worth of a building or a tech.
  int misjudgement_pct{};
  /// The most of its trade that it gives to science, in percent.
  int most_science{};
  /// Whether it buys production and upgrades, and proposes swaps of techs and maps.
  bool is_enterprising{};

  /// How many times a rival's power it needs to start a war. Nothing if it never starts one.
  std::optional<double> least_advantage;
  /// Scales the size of its army.
  double army_factor{};
  /// How many cities it attacks at once on one continent.
  int most_campaigns{};
  /// Whether it reinforces cities, goes out to meet invaders, and pulls its workers back.
  bool is_watchful{};
  /// Whether it builds warships, aircraft, missiles and agents, and uses forts and pillage.
  bool uses_all_arms{};
};

/// A person, who has no level, is advised with the skill of a hard player.
const Skill& skill_of(std::optional<AiLevel> level);

}  // namespace civrules::ai
