#include "command/counts.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "engine/derived_facts.hpp"
#include "game/execute.hpp"
#include "game/map/vision.hpp"
#include "game/player/score.hpp"
#include "mechanics/city/figures.hpp"

namespace civrules::command {
namespace {

using game::Game;
using game::Subject;

struct Counter {
  std::string_view name;
  /// Nothing if the subject has no such thing.
  std::optional<int> (*of)(const Game& game, const Subject& subject);
};

std::optional<int> size_of(const auto& list) {
  return static_cast<int>(list.size());
}

template <int Mood::*Kind>
std::optional<int> citizens(const Game& game, const Subject& it) {
  return it.city ? std::optional(city_figures(game, it.city).mood.*Kind) : std::nullopt;
}

std::optional<int> known_tiles(const Game& game, const Subject& it) {
  const auto is_known = [&](TileId tile) { return knows(game, it.player, tile); };
  return it.player ? std::optional<int>(std::ranges::count_if(game.grid().tiles(), is_known))
                   : std::nullopt;
}

std::optional<int> has_won(const Game& game, const Subject& it) {
  const auto& ending = game.state.ending;
  return it.player ? std::optional<int>(ending ? std::ranges::count(ending->winners, it.player) : 0)
                   : std::nullopt;
}

constexpr auto counters = std::to_array<Counter>({
    {"techs",
     [](const Game& game, const Subject& it) {
       return it.player ? std::optional(game.player(it.player).tech_count()) : std::nullopt;
     }},
    {"cities",
     [](const Game& game, const Subject& it) {
       return it.player ? size_of(game.player(it.player).cities) : std::nullopt;
     }},
    {"units",
     [](const Game& game, const Subject& it) {
       if (it.player) {
         return size_of(game.player(it.player).units);
       }
       const TileId tile = it.city ? game.city(it.city).tile : it.tile;
       return tile ? size_of(game.tile(tile).units) : std::nullopt;
     }},
    {"turn", [](const Game& game, const Subject&) { return std::optional(game.turn()); }},
    {"year",
     [](const Game& game, const Subject&) { return std::optional(game.world.date().year); }},
    {"explored", known_tiles},
    {"won", has_won},
    {"score",
     [](const Game& game, const Subject& it) {
       return it.player ? std::optional(score_of(game, it.player)) : std::nullopt;
     }},
    {"culture",
     [](const Game& game, const Subject& it) {
       if (it.city) {
         return std::optional(culture_of(game.world, it.city));
       }
       return it.player ? std::optional(culture_of(game.world, it.player)) : std::nullopt;
     }},
    {"routes",
     [](const Game& game, const Subject& it) {
       return it.city ? size_of(game.city(it.city).routes) : std::nullopt;
     }},
    {"happy", citizens<&Mood::happy>},
    {"content", citizens<&Mood::content>},
    {"unhappy", citizens<&Mood::unhappy>},
    {"angry", citizens<&Mood::angry>},
});

}  // namespace

std::vector<Count> counts_of(const Game& game, const Subject& subject) {
  std::vector<Count> counts;
  for (const game::Field field : values_of<game::Field>()) {
    if (const auto value = field_value(game, subject, field)) {
      counts.push_back({name_of(field), *value});
    }
  }
  for (const Counter& counter : counters) {
    if (const auto value = counter.of(game, subject)) {
      counts.push_back({counter.name, *value});
    }
  }
  return counts;
}

}  // namespace civrules::command
