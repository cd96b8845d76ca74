#include "game/player/ending.hpp"

#include <algorithm>

#include "engine/derived_facts.hpp"
#include "game/messages/tell.hpp"
#include "game/player/score.hpp"

namespace civrules::game {
namespace {

/// The players that pass the test, leaving out barbarians.
std::vector<PlayerId> players_if(const Game& game, auto&& test) {
  std::vector<PlayerId> players = copy_of(game.world.players());
  std::erase_if(players, [&](PlayerId id) { return game.player(id).is_barbarian() || !test(id); });
  return players;
}

std::vector<PlayerId> team_of(const Game& game, PlayerId player) {
  return players_if(game, [&](PlayerId other) { return game.world.on_same_team(player, other); });
}

bool is_won_by_conquest(const Game& game, const std::vector<PlayerId>& contenders) {
  const bool allies_win = game.settings().includes(Setting::victories, VictoryKind::allied);
  const auto is_with_all = [&](PlayerId a) {
    return std::ranges::all_of(contenders, [&](PlayerId b) {
      return game.world.on_same_team(a, b) || (allies_win && game.world.allied(a, b));
    });
  };
  // Somebody must have been beaten.
  const std::vector<PlayerId> beaten =
      players_if(game, [&](PlayerId id) { return !game.player(id).alive && !is_with_all(id); });
  return !beaten.empty() && std::ranges::all_of(contenders, is_with_all);
}

PlayerId cultural_winner(const Game& game, std::vector<PlayerId> contenders) {
  if (!game.settings().includes(Setting::victories, VictoryKind::culture)) {
    return {};
  }
  const auto culture = [&](PlayerId id) { return std::int64_t{culture_of(game.world, id)}; };
  std::ranges::stable_sort(contenders, std::greater(), culture);
  const std::int64_t best = culture(contenders.front());
  const std::int64_t second = contenders.size() > 1 ? culture(contenders[1]) : 0;
  const CultureRules& rules = game.rules().culture;
  return best >= rules.victory_min_points && best > second * (100 + rules.victory_lead_pct) / 100
             ? contenders.front()
             : PlayerId();
}

PlayerId leader_by_score(const Game& game, const std::vector<PlayerId>& contenders) {
  return std::ranges::max(contenders, {}, [&](PlayerId player) {
    int total = 0;
    for (const PlayerId mate : contenders) {
      total += game.world.on_same_team(player, mate) ? score_of(game, mate) : 0;
    }
    return total;
  });
}

std::optional<GameEnding> find_ending(const Game& game) {
  const std::vector<PlayerId> contenders =
      players_if(game, [&](PlayerId id) { return game.player(id).alive; });
  const std::vector<PlayerId> declared = players_if(game, [&](PlayerId id) {
    return game.player(id).alive && game.effect(EffectType::victory, id) > 0;
  });
  if (!declared.empty()) {
    return GameEnding{GameEndReason::declared, declared};
  }
  if (!game.state.checks_standard_endings) {
    return {};
  }
  if (contenders.empty()) {
    return GameEnding{GameEndReason::draw};
  }
  if (is_won_by_conquest(game, contenders)) {
    return GameEnding{GameEndReason::conquest, contenders};
  }
  if (const PlayerId winner = cultural_winner(game, contenders)) {
    return GameEnding{GameEndReason::culture, {winner}};
  }
  if (game.turn() > game.settings()[Setting::endturn]) {
    return GameEnding{GameEndReason::last_turn, team_of(game, leader_by_score(game, contenders))};
  }
  const std::vector<PlayerId> arrived =
      players_if(game, [&](PlayerId id) { return has_landed_spaceship(game, id); });
  if (!arrived.empty() && game.settings().is_on(Setting::endspaceship)) {
    const PlayerId first = std::ranges::min(
        arrived, {}, [&](PlayerId id) { return *game.data(id).spaceship.arrival_year; });
    return GameEnding{GameEndReason::space_race, team_of(game, first)};
  }
  return {};
}

void announce_ending(Game& game) {
  const auto& [reason, winners] = *game.state.ending;
  switch (reason) {
    case GameEndReason::declared: tell_everyone(game, news::won_by_rule, winners); break;
    case GameEndReason::conquest: tell_everyone(game, news::won_by_conquest, winners); break;
    case GameEndReason::culture: tell_everyone(game, news::won_by_culture, winners); break;
    case GameEndReason::last_turn: tell_everyone(game, news::won_on_points, winners); break;
    case GameEndReason::space_race: tell_everyone(game, news::won_space_race, winners); break;
    case GameEndReason::draw: tell_everyone(game, news::game_drawn); break;
  }
}

}  // namespace

void declare_winner(Game& game, PlayerId player) {
  if (!game.state.ending) {
    game.state.ending = GameEnding{GameEndReason::declared};
  }
  if (std::vector<PlayerId>& winners = game.state.ending->winners;
      std::ranges::count(winners, player) == 0) {
    winners.push_back(player);
    announce_ending(game);
  }
}

void check_for_ending(Game& game) {
  if (!game.is_over()) {
    game.state.ending = find_ending(game);
    if (game.state.ending) {
      announce_ending(game);
    }
  }
}

}  // namespace civrules::game
