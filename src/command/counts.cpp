#include "command/counts.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "engine/derived_facts.hpp"
#include "game/command/subject.hpp"
#include "game/map/vision.hpp"
#include "game/player/score.hpp"
#include "mechanics/city/figures.hpp"

namespace civrules::command {
namespace {

using game::CommandSubject;
using game::Game;

struct ExpectableCountInfo {
  std::string_view name;
  /// Nothing if the count does not apply to the subject.
  std::optional<int> (*of)(const Game& game, const CommandSubject& subject);
};

std::optional<int> size_of(const auto& list) {
  return static_cast<int>(list.size());
}

template <int CitizenMoods::*Kind>
std::optional<int> citizens(const Game& game, const CommandSubject& subject) {
  return subject.city ? std::optional(city_figures(game, subject.city).mood.*Kind) : std::nullopt;
}

std::optional<int> known_tiles(const Game& game, const CommandSubject& subject) {
  const auto is_known = [&](TileId tile) { return knows(game, subject.player, tile); };
  return subject.player ? std::optional<int>(std::ranges::count_if(game.grid().tiles(), is_known))
                        : std::nullopt;
}

std::optional<int> has_won(const Game& game, const CommandSubject& subject) {
  const auto& ending = game.state.ending;
  return subject.player
             ? std::optional<int>(ending ? std::ranges::count(ending->winners, subject.player) : 0)
             : std::nullopt;
}

constexpr auto count_definitions = std::to_array<ExpectableCountInfo>({
    {"techs",
     [](const Game& game, const CommandSubject& subject) {
       return subject.player ? std::optional(game.player(subject.player).tech_count())
                             : std::nullopt;
     }},
    {"cities",
     [](const Game& game, const CommandSubject& subject) {
       return subject.player ? size_of(game.player(subject.player).cities) : std::nullopt;
     }},
    {"units",
     [](const Game& game, const CommandSubject& subject) {
       if (subject.player) {
         return size_of(game.player(subject.player).units);
       }
       const TileId tile = subject.city ? game.city(subject.city).tile : subject.tile;
       return tile ? size_of(game.tile(tile).units) : std::nullopt;
     }},
    {"choices",
     [](const Game& game, const CommandSubject& subject) {
       return subject.player ? std::optional(game.events.deferred.count_choices(subject.player))
                             : std::nullopt;
     }},
    {"turn", [](const Game& game, const CommandSubject&) { return std::optional(game.turn()); }},
    {"year",
     [](const Game& game, const CommandSubject&) { return std::optional(game.world.date().year); }},
    {"explored", known_tiles},
    {"won", has_won},
    {"score",
     [](const Game& game, const CommandSubject& subject) {
       return subject.player ? std::optional(score_of(game, subject.player)) : std::nullopt;
     }},
    {"culture",
     [](const Game& game, const CommandSubject& subject) {
       if (subject.city) {
         return std::optional(culture_of(game.world, subject.city));
       }
       return subject.player ? std::optional(culture_of(game.world, subject.player)) : std::nullopt;
     }},
    {"routes",
     [](const Game& game, const CommandSubject& subject) {
       return subject.city ? size_of(game.city(subject.city).routes) : std::nullopt;
     }},
    {"happy", citizens<&CitizenMoods::happy>},
    {"content", citizens<&CitizenMoods::content>},
    {"unhappy", citizens<&CitizenMoods::unhappy>},
    {"angry", citizens<&CitizenMoods::angry>},
});

}  // namespace

std::vector<ExpectableCount> counts_of(const Game& game, const CommandSubject& subject) {
  std::vector<ExpectableCount> counts;
  for (const game::EditableField field : values_of<game::EditableField>()) {
    if (const auto value = field_value(game, subject, field)) {
      counts.push_back({name_of(field), *value});
    }
  }
  for (const ExpectableCountInfo& definition : count_definitions) {
    if (const auto value = definition.of(game, subject)) {
      counts.push_back({definition.name, *value});
    }
  }
  return counts;
}

}  // namespace civrules::command
