#include "game/player/government.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "game/messages/tell.hpp"
#include "mechanics/player/government.hpp"

namespace civrules::game {
namespace {

bool is_quickening(const Game& game) {
  return game.settings().choice<RevolutionLength>(Setting::revolentype) >=
         RevolutionLength::quickening;
}

int anarchy_length(Game& game, PlayerId player, GovernmentId target) {
  // A Freeciv save may still hold the end of a revolution that is over.
  if (const int ends = game.data(player).revolution_ends;
      ends >= game.turn() || (ends >= 0 && in_anarchy(game, player))) {
    return ends - game.turn();
  }
  if (game.effect(EffectType::no_anarchy, player) > 0 ||
      game.player(player).ai >= AiLevel::normal) {
    return 0;
  }
  int turns = game.settings()[Setting::revolen];
  if (is_quickening(game)) {
    const int players = static_cast<int>(game.world.players().size());
    const int revolutions_per_turn = game.rules().revolution.quickens_by_player_count
                                         ? std::max(1, players / 2 / std::max(1, turns - 1))
                                         : 1;
    turns = std::max(1, turns - game.state.revolutions[target] / revolutions_per_turn);
  }
  const auto type = game.settings().choice<RevolutionLength>(Setting::revolentype);
  const bool is_random =
      type == RevolutionLength::random || type == RevolutionLength::random_quickening;
  return is_random ? 1 + game.state.random.politics.below(turns) : turns;
}

void switch_government(Game& game, PlayerId player, GovernmentId government) {
  if (game.player(player).government != government) {
    game.world.set_government(player, government);
    game.fire(Event::government_changed,
              {.player = player, .topic = EventTopic::of(RequirementKind::government, government)});
  }
}

void finish_revolution(Game& game, PlayerId player) {
  PlayerData& data = game.data(player);
  const GovernmentId government = std::exchange(data.target_government, {});
  switch_government(game, player, government);
  ++game.state.revolutions[government];
  // A further change this turn is free.
  data.revolution_ends = is_quickening(game) ? -1 : game.turn();
  tell(game, player, {}, news::government_changed, game.rules().governments[government]);

  TaxRates& rates = data.rates;
  const int limit = max_rate(game, player);
  if (!game.player(player).ai && std::max({rates.science, rates.tax, rates.luxury}) > limit) {
    rates.science = std::min(100 - rates.luxury, limit);
    rates.tax = std::min(100 - rates.luxury - rates.science, limit);
    rates.luxury = 100 - rates.science - rates.tax;
  }
  limit_rates(game, player);
}

}  // namespace

void limit_rates(Game& game, PlayerId player) {
  const int limit = max_rate(game, player);
  TaxRates& rates = game.data(player).rates;
  const std::array shares{&rates.science, &rates.tax, &rates.luxury};
  int left = 100;
  for (int* share : shares) {
    *share = std::clamp(*share, 0, std::min(limit, left));
    left -= *share;
  }
  for (int* share : shares) {
    const int added = std::min(left, limit - *share);
    *share += added;
    left -= added;
  }
}

void start_revolution(Game& game, PlayerId player, GovernmentId target) {
  if (const int turns = anarchy_length(game, player, target); turns > 0) {
    impose_anarchy(game, player, target, turns);
    return;
  }
  game.data(player).target_government = target;
  if (game.rules().revolution.waits_for_turn_end && target != game.rules().revolution_government) {
    game.data(player).revolution_ends = game.turn();
    switch_government(game, player, game.rules().revolution_government);
    tell(game, player, {}, news::government_due, game.rules().governments[target]);
  } else {
    finish_revolution(game, player);
  }
}

void impose_anarchy(Game& game, PlayerId player, GovernmentId target, int turns) {
  game.data(player).target_government = target;
  game.data(player).revolution_ends = game.turn() + turns;
  switch_government(game, player, game.rules().revolution_government);
  tell(game, player, {}, news::revolution_began, game.turn() + turns);
}

void finish_instant_revolution(Game& game, PlayerId player) {
  if (game.rules().revolution.waits_for_turn_end && game.data(player).target_government) {
    finish_revolution_if_due(game, player);
  }
}

void finish_revolution_if_due(Game& game, PlayerId player) {
  PlayerData& data = game.data(player);
  if (data.revolution_ends < 0 || data.revolution_ends > game.turn()) {
    return;
  }
  if (data.target_government) {
    finish_revolution(game, player);
  } else if (in_anarchy(game, player)) {
    tell(game, player, {}, news::revolution_ended);
  } else {
    data.revolution_ends = -1;
  }
}

}  // namespace civrules::game
