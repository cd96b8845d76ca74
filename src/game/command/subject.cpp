#include "game/command/subject.hpp"

namespace civrules::game {

Context context_of(const Game& game, const CommandSubject& subject) {
  if (subject.unit) {
    return game.world.context(subject.unit);
  }
  if (subject.city) {
    return game.world.context(subject.city);
  }
  if (!subject.tile) {
    return {.player = subject.player};
  }
  const Tile& tile = game.tile(subject.tile);
  const PlayerId owner = tile.city ? game.city(tile.city).owner : tile.owner;
  return {
      .player = subject.player ? subject.player : owner, .city = tile.city, .tile = subject.tile};
}

std::optional<int> field_value(const Game& game, const CommandSubject& subject,
                               EditableField field) {
  const bool is_there = field <= EditableField::infrapoints ? game.world.has(subject.player)
                        : field <= EditableField::shields   ? game.world.has(subject.city)
                                                            : game.world.has(subject.unit);
  if (!is_there) {
    return std::nullopt;
  }
  switch (field) {
    case EditableField::gold: return game.player(subject.player).gold;
    case EditableField::bulbs: return game.bulbs(subject.player);
    case EditableField::infrapoints: return game.data(subject.player).infrastructure_points;
    case EditableField::size: return game.city(subject.city).size;
    case EditableField::food: return game.city(subject.city).food_stock;
    case EditableField::shields: return game.city(subject.city).shield_stock;
    case EditableField::veteran: return game.unit(subject.unit).veteran;
    case EditableField::hp: return game.unit(subject.unit).hit_points;
    case EditableField::moves: return game.unit(subject.unit).moves;
    case EditableField::fuel: return game.data(subject.unit).fuel;
  }
  return std::nullopt;
}

}  // namespace civrules::game
