// The ruleset's effects, variables and events.

#include "game/command/subject.hpp"
#include "script/api/functions.hpp"

namespace civrules::script {
namespace {

/// An unknown type gives 0, as in Freeciv.
int effect_total(const Game& game, std::string_view name, const Context& context) {
  const std::optional<EffectType> type = find_effect_type(name);
  return type ? game.world.effect(*type, context) : 0;
}

void add_effect_functions(ApiFunctions& api) {
  api.query("effects.world_bonus",
            [](const Game& game, std::string_view type) { return effect_total(game, type, {}); });
  api.query("effects.player_bonus", [](const Game& game, PlayerId player, std::string_view type) {
    return effect_total(game, type, World::context(player));
  });
  api.query("effects.city_bonus", [](const Game& game, CityId city, std::string_view type) {
    return effect_total(game, type, game.world.context(city));
  });
  api.query("effects.unit_bonus",
            [](const Game& game, UnitId unit, PlayerId other, std::string_view type) {
              Context context = game.world.context(unit);
              context.other_player = other;
              return effect_total(game, type, context);
            });
  api.query("effects.unit_vs_tile_bonus",
            [](const Game& game, UnitId unit, TileId tile, std::string_view type) {
              Context context = game.world.context(unit);
              context.tile = tile;
              context.city = game.tile(tile).city;
              return effect_total(game, type, context);
            });
  api.query("effects.tile_bonus", [](const Game& game, TileId tile, CityId city,
                                     std::string_view output, std::string_view type) {
    return effect_total(game, type,
                        {.player = city ? game.city(city).owner : PlayerId(),
                         .city = city,
                         .tile = tile,
                         .output = parse_name<OutputType>(output)});
  });
}

RuleVariableId variable_named(const Game& game, std::string_view name) {
  const RuleVariableId id = game.rules().variables.find(name);
  if (!id) {
    throw ApiError("no rule has a variable \"{}\"", name);
  }
  return id;
}

VariableHolder holder_from(const ScriptValue& value) {
  const auto type = from_script<ScriptObject>(value).type;
  if (type == ScriptType::player) {
    return {.player = from_script<PlayerId>(value)};
  }
  if (type == ScriptType::city) {
    return {.city = from_script<CityId>(value)};
  }
  if (!std::holds_alternative<std::monostate>(value)) {
    throw ApiError("a variable belongs to a Player, to a City, or with nil to the world");
  }
  return {};
}

void assign_variable(Game& game, std::string_view name, double value, const ScriptValue& holder) {
  if (!(std::abs(value) <= static_cast<double>(max_variable))) {
    throw ApiError("a variable holds at most {}, either side of 0", max_variable);
  }
  game.world.set_variable(holder_from(holder), variable_named(game, name),
                          {static_cast<std::int64_t>(value)});
}

void fire_event(ApiCall& call, std::string_view name) {
  Game& game = call.game;
  const EventId event = game.rules().events.find(name);
  if (!event) {
    throw ApiError("there is no event \"{}\"", name);
  }
  game::CommandSubject subject;
  PlayerId second_player;
  for (const ScriptValue& part : call.arguments.subspan(1)) {
    switch (from_script<ScriptObject>(part).type) {
      case ScriptType::player:
        (subject.player ? second_player : subject.player) = from_script<PlayerId>(part);
        break;
      case ScriptType::city: subject.city = from_script<CityId>(part); break;
      case ScriptType::unit: subject.unit = from_script<UnitId>(part); break;
      case ScriptType::tile: subject.tile = from_script<TileId>(part); break;
      default: throw ApiError("an event is about a Player, a City, a Unit or a Tile");
    }
  }
  Context context = context_of(game, subject);
  context.player = subject.player ? subject.player : context.player;
  context.city = subject.city ? subject.city : context.city;
  context.tile = subject.tile ? subject.tile : context.tile;
  context.other_player = second_player;
  // Its outcomes come later, when the limit no longer counts them.
  call.cost = limits::script_instructions / limits::chained_firings;
  game.events.fire(game.world, event, context);
}

}  // namespace

void add_rule_functions(ApiFunctions& api) {
  add_effect_functions(api);
  api.query("civrules.variable",
            [](const Game& game, std::string_view name, const ScriptValue& holder) {
              return game.world.variables(holder_from(holder))[variable_named(game, name)].value;
            });
  api.edit("civrules.set_variable", assign_variable);
  api.edit("civrules.fire_event", fire_event);
}

}  // namespace civrules::script
