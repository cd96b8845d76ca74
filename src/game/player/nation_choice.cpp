#include "game/player/nation_choice.hpp"

#include <algorithm>

#include "game/player/players.hpp"

namespace civrules::game {
namespace {

/// Keeps the nations that pass the test, unless none does.
void prefer_nations(std::vector<NationId>& nations, auto&& test) {
  if (std::ranges::any_of(nations, test)) {
    std::erase_if(nations, [&](NationId id) { return !test(id); });
  }
}

void prefer_nation_set(const Game& game, std::vector<NationId>& nations) {
  prefer_nations(nations, [&](NationId id) {
    return std::ranges::count(game.rules().nations[id].sets, game.settings().nation_set) > 0;
  });
}

NationId pick_by_groups(const Ruleset& rules, std::span<const NationId> candidates,
                        std::span<const NationId> present, RandomStream& random) {
  constexpr int weight_of_match = 100;
  IdVector<NationGroupId, std::int64_t> pull(rules.nation_groups.size());
  for (const NationId nation : present) {
    for (const NationGroupId group : rules.nations[nation].groups) {
      pull[group] += weight_of_match * rules.nation_groups[group].match;
    }
  }
  std::vector<std::uint64_t> totals;
  for (const NationId nation : candidates) {
    std::int64_t weight = 1;
    for (const NationGroupId group : rules.nations[nation].groups) {
      weight += pull[group];
    }
    totals.push_back((totals.empty() ? 0 : totals.back()) + std::max<std::int64_t>(weight, 1));
  }
  const std::uint64_t drawn = totals.back() > 1 ? random.next() % totals.back() : 0;
  return candidates[std::ranges::upper_bound(totals, drawn) - totals.begin()];
}

}  // namespace

NationId pick_nation(Game& game, std::vector<NationId> candidates,
                     std::span<const NationId> present) {
  const Ruleset& rules = game.rules();
  const auto objects_to = [&](NationId nation, NationId other) {
    return std::ranges::count(rules.nations[nation].conflicts, other) > 0;
  };
  prefer_nation_set(game, candidates);
  prefer_nations(candidates, [&](NationId id) {
    return std::ranges::none_of(
        present, [&](NationId other) { return objects_to(id, other) || objects_to(other, id); });
  });
  return pick_by_groups(rules, candidates, present, game.state.random.start);
}

NationId pick_rebel_nation(Game& game, PlayerId victim) {
  std::vector<NationId> candidates = free_nations(game);
  if (candidates.empty()) {
    return {};
  }
  prefer_nation_set(game, candidates);
  if (const NationId parent = game.player(victim).nation) {
    prefer_nations(candidates, [&](NationId id) {
      return std::ranges::count(game.rules().nations[parent].civil_war_nations, id) > 0;
    });
  }
  std::vector<NationId> present;
  for (const PlayerId player : game.world.players()) {
    present.push_back(game.player(player).nation);
  }
  std::erase(present, NationId());
  return pick_by_groups(game.rules(), candidates, present, game.state.random.politics);
}

}  // namespace civrules::game
