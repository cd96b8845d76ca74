#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "game/view.hpp"

namespace civrules::ai {

class ActingPlayer;

/// What the player can tell of another living nation that it has met, or whose cities it knows.
struct Rival {
  PlayerId id;
  /// An estimate of what it can put into a war, from its citizens and its techs.
  double power = 0;
  double cities = 0;
  /// In steps between the two nations' nearest cities, and more across the sea. Nothing if none of
  /// its cities is known.
  std::optional<int> distance;
  /// What an embassy shows: its techs, and those with whom it is at war and allied.
  std::optional<TechSet> techs;
  std::vector<PlayerId> foes;
  std::vector<PlayerId> allies;
};

/// How the player means to win, and at whose cost. It follows from the state of the game, and so
/// needs no saving.
struct Strategy {
  explicit Strategy(const ActingPlayer& player);

  game::GameEndReason aim = game::GameEndReason::last_turn;
  /// Whether it aims at conquest, and its side is stronger than all the others together.
  bool is_dominant = false;
  double power = 0;
  std::vector<Rival> rivals;
  /// The rival whose cities it means to take. War may not have been declared yet.
  PlayerId victim;
  /// The rival, other than an ally, who is close to winning and ahead of the player, and how.
  PlayerId front_runner;
  game::GameEndReason front_runners_race = game::GameEndReason::last_turn;
  /// Whether the front runner has begun the last step, such as the building that wins.
  bool must_hurry = false;

  /// A dominant player takes on all the rivals that it could choose as its victim.
  std::vector<PlayerId> further_victims;

  bool is_victim(PlayerId id) const {
    return id == victim || std::ranges::count(further_victims, id) > 0;
  }
  bool aims_at_conquest() const { return aim == game::GameEndReason::conquest; }
  /// Null for a barbarian, and for a player who is dead or unknown.
  const Rival* rival(PlayerId id) const;
};

/// Whether `other` has lately broken a treaty with the player, or has done so more than once.
bool distrusts(const ActingPlayer& player, PlayerId other);
/// For how long the player has been at war with `other` without winning a city.
int fruitless_turns(const ActingPlayer& player, PlayerId other);
/// Whether the player has lately taken a city from `other`.
bool is_beating(const ActingPlayer& player, PlayerId other);

}  // namespace civrules::ai
