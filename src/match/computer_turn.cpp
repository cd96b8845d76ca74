#include "match/computer_turn.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace civrules::match {
namespace {

/// After so many, the player does no more in this turn.
constexpr int most_plans = 50;

/// Leaves the computer player's code, from the command after which its plans no longer hold.
struct PlansOutdated {};

template <class IdType>
bool has_lost_any(const std::vector<IdType>& before, std::vector<IdType> now) {
  std::ranges::sort(now);
  return !std::ranges::all_of(before,
                              [&](IdType id) { return std::ranges::binary_search(now, id); });
}

}  // namespace

void play_computer_turn(ai::ComputerPlayer& computer, const game::Game& game, PlayerId player,
                        const ai::SubmitCommand& submit) {
  // As a script can, these outcomes can take a unit or a city that the command is not about.
  const bool has_far_outcomes =
      !game.rules().targets.empty() || game.world.has_effects(id_of(Event::action_received));
  const auto count_edits = [&] {
    return std::pair(game.scripts.edit_count, has_far_outcomes ? game.events.delivered_count() : 0);
  };
  std::vector<UnitId> units;
  std::vector<CityId> cities;
  const ai::SubmitCommand submit_and_watch = [&](const game::Command& command) {
    units = game.player(player).units;
    cities = game.player(player).cities;
    const auto edits = count_edits();
    const bool is_done = submit(command);
    if (count_edits() != edits && (has_lost_any(units, game.player(player).units) ||
                                   has_lost_any(cities, game.player(player).cities))) {
      throw PlansOutdated();
    }
    return is_done;
  };
  for (int plan = 0; plan < most_plans && game.player(player).alive && !game.is_over(); ++plan) {
    try {
      computer.play_turn(game::View(game, player),
                         game.scripts.state || has_far_outcomes ? submit_and_watch : submit);
      return;
    } catch (const PlansOutdated&) {
      continue;
    }
  }
}

}  // namespace civrules::match
