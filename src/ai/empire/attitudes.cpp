#include "ai/empire/attitudes.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// The player makes peace with a nation that it distrusts only if that is so much stronger.
constexpr double fearsome_power = 1.6;

bool is_marked_for_war(const ActingPlayer& player, PlayerId other) {
  return player.strategy().is_victim(other) || other == player.strategy().front_runner;
}

}  // namespace

bool wants_peace_with(const ActingPlayer& player, PlayerId other) {
  const Rival* rival = player.strategy().rival(other);
  if (rival == nullptr || is_marked_for_war(player, other)) {
    return false;
  }
  if (is_beating(player, other) && rival->power < player.strategy().power) {
    return false;
  }
  return !distrusts(player, other) || rival->power > fearsome_power * player.strategy().power;
}

bool wants_alliance_with(const ActingPlayer& player, PlayerId other) {
  const game::View& view = player.view;
  const Strategy& strategy = player.strategy();
  const Rival* rival = strategy.rival(other);
  if (rival == nullptr || view.is_ally(other) || !would_help(player, other)) {
    return false;
  }
  const auto is_allied_to_either = [&](PlayerId third) {
    return view.is_ally(third) || std::ranges::count(rival->allies, third) > 0;
  };
  std::vector<PlayerId> nations = view.others();
  std::erase_if(nations, [&](PlayerId id) { return view.is_barbarian(id); });
  const auto members = 2 + std::ranges::count_if(strategy.rivals, is_allied_to_either, &Rival::id);
  const auto is_common_foe = [&](PlayerId third) {
    return strategy.rival(third) != nullptr && player.is_target(third);
  };
  const auto is_common_ally = [&](PlayerId third) {
    return third != view.me() && view.is_ally(third);
  };
  // Two may always ally against a third.
  return members <= std::max<std::ptrdiff_t>(2, (std::ssize(nations) + 1) / 2) &&
         (strategy.front_runner || std::ranges::any_of(rival->foes, is_common_foe) ||
          std::ranges::any_of(rival->allies, is_common_ally));
}

bool would_help(const ActingPlayer& player, PlayerId other) {
  return !is_marked_for_war(player, other) && !distrusts(player, other);
}

}  // namespace civrules::ai
