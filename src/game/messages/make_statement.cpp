#include "game/messages/make_statement.hpp"

#include "game/player/research.hpp"

namespace civrules::game {

Statement statement(Obstacle obstacle) {
  return {obstacle.name, {}, obstacle.english};
}

StatementPart::Value part_value(std::string_view text) {
  return std::string(text);
}

StatementPart::Value part_value(const NamedDefinition& definition) {
  return DefinitionMention{definition.name, title_of(definition)};
}

StatementPart::Value part_value(const Statement& phrase) {
  return phrase;
}

StatementPart::Value part_value(Obstacle obstacle) {
  return statement(obstacle);
}

StatementPart::Value part_value(const Game& game, PlayerId player) {
  return Mention<PlayerId>{player, game.name(player)};
}

StatementPart::Value part_value(const Game& game, CityId city) {
  return Mention<CityId>{city, game.name(city)};
}

StatementPart::Value part_value(const Game& game, UnitId unit) {
  return Mention<UnitId>{unit, game.name(unit)};
}

StatementPart::Value part_value(const Game& game, UnitTypeId type) {
  return part_value(game.rules().unit_types[type]);
}

StatementPart::Value part_value(const Game& game, BuildingId building) {
  return part_value(game.rules().buildings[building]);
}

StatementPart::Value part_value(const Game& game, BuildItem item) {
  if (item.unit) {
    return part_value(game, item.unit);
  }
  return item.building ? part_value(game, item.building) : DefinitionMention{"", game.name(item)};
}

StatementPart::Value part_value(const Game& game, TechId tech) {
  return DefinitionMention{std::string(tech_rule_name(game.rules(), tech)),
                           std::string(tech_name(game.rules(), tech))};
}

}  // namespace civrules::game
