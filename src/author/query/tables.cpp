#include "author/query/tables.hpp"

#include <fmt/core.h>

#include "author/query/query_table_reader.hpp"
#include "author/query/spreadsheet.hpp"
#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/evaluate.hpp"
#include "game/player/players.hpp"
#include "mechanics/city/buildable.hpp"
#include "mechanics/city/figures.hpp"
#include "mechanics/city/growth.hpp"
#include "mechanics/player/tech_cost.hpp"
#include "mechanics/player/tech_tree.hpp"
#include "mechanics/unit/combat.hpp"
#include "mechanics/unit/movement.hpp"
#include "rules/wording.hpp"

namespace civrules::author {
namespace {

using game::Game;

/// Builds a table in which each row repeats a question, and adds the cells that `answer` returns
/// for it. `answer` returns an empty string for a faulty question.
std::string answer_each(const Game& game, FileId file, Report& report,
                        std::span<const std::string_view> columns, std::string_view answer_columns,
                        auto answer) {
  std::string table;
  for (const std::string_view column : columns) {
    table += fmt::format("{}\t", column);
  }
  table += fmt::format("{}\n", answer_columns);
  for (QueryTableReader row(game, file, columns, report); row.next();) {
    for (const std::string_view column : columns) {
      table.append(as_sheet_cell(row.text(column))).push_back('\t');
    }
    table.append(answer(row)).push_back('\n');
  }
  return table;
}

std::string effects_table(const Game& game, FileId file, Report& report) {
  constexpr auto columns = name_list("effect", "player", "other_player", "city", "building", "x",
                                     "y", "unit", "unit_type", "output", "specialist", "action");
  const Ruleset& rules = game.rules();
  const std::vector<std::string_view> types = value_names(rules, RequirementValueKind::effect_type);
  return answer_each(game, file, report, columns, "value", [&](QueryTableReader& row) {
    row.require(name_list("effect"));
    const std::optional<std::size_t> type = row.one_of("effect", types);
    const std::optional<std::size_t> output = row.one_of("output", names_of<OutputType>);
    const Context context{.player = row.player("player"),
                          .other_player = row.player("other_player"),
                          .city = row.city("city"),
                          .building = row.named("building", rules.buildings),
                          .tile = row.tile("x", "y"),
                          .unit = row.unit("unit"),
                          .unit_type = row.named("unit_type", rules.unit_types),
                          .output = output ? std::optional(all_outputs[*output]) : std::nullopt,
                          .specialist = row.named("specialist", rules.specialists),
                          .action = row.named("action", rules.actions)};
    return type ? std::to_string(effect_total(game.world, static_cast<EffectType>(*type), context))
                : "";
  });
}

std::string combat_table(const Game& game, FileId file, Report& report) {
  constexpr auto columns = name_list("attacker", "defender");
  constexpr std::string_view answers =
      "attack_power\tdefense_power\tattacker_firepower\tdefender_firepower\twin_chance";
  return answer_each(game, file, report, columns, answers, [&](QueryTableReader& row) {
    row.require(columns);
    const UnitId attacker = row.unit("attacker");
    const UnitId defender = row.unit("defender");
    if (!row.row_is_valid()) {
      return std::string();
    }
    const CombatOdds fight = combat_odds(game, attacker, defender);
    return fmt::format("{}\t{}\t{}\t{}\t{:.12g}", fight.attack_power, fight.defense_power,
                       fight.attacker_firepower, fight.defender_firepower, fight.win_chance);
  });
}

std::string moves_table(const Game& game, FileId file, Report& report) {
  constexpr auto columns = name_list("unit", "from_x", "from_y", "to_x", "to_y");
  return answer_each(game, file, report, columns, "cost", [&](QueryTableReader& row) {
    row.require(name_list("unit", "from_x", "to_x"));
    const UnitId unit = row.unit("unit");
    const TileId from = row.tile("from_x", "from_y");
    const TileId to = row.tile("to_x", "to_y");
    if (row.row_is_valid() && game.grid().step_distance(from, to) != 1) {
      row.fault("to_x", "the two tiles are not adjacent");
    }
    return row.row_is_valid() ? std::to_string(step_cost(game, unit, from, to)) : "";
  });
}

std::string cities_table(const Game& game) {
  using Figures = CityFigures;
  constexpr std::array<std::pair<std::string_view, OutputAmounts Figures::*>, 4> groups{
      {{"prod", &Figures::production},
       {"waste", &Figures::waste},
       {"usage", &Figures::usage},
       {"surplus", &Figures::surplus}}};
  std::string table = "city\tplayer\tsize";
  for (const auto& [prefix, member] : groups) {
    for (const OutputType output : all_outputs) {
      table += fmt::format("\t{}_{}", prefix, name_of(output));
    }
  }
  table += "\thappy\tcontent\tunhappy\tangry\tgranary_size\tpollution\n";

  for (const CityId id : game.world.cities()) {
    const City& city = game.city(id);
    const Figures figures = city_figures(game, id);
    table += fmt::format("{}\t{}\t{}", id.value(), city.owner.value(), city.size);
    for (const auto& [prefix, member] : groups) {
      for (const OutputType output : all_outputs) {
        table += fmt::format("\t{}", (figures.*member)[output]);
      }
    }
    const CitizenMoods& mood = figures.mood;
    table += fmt::format("\t{}\t{}\t{}\t{}\t{}\t{}\n", mood.happy, mood.content, mood.unhappy,
                         mood.angry, granary_size(game, city.size), figures.pollution);
  }
  return table;
}

std::string buildable_table(const Game& game) {
  const Ruleset& rules = game.rules();
  std::string table = "city\tkind\tname\n";
  for (const CityId city : game.world.cities()) {
    for (const BuildItem item : buildable(game, city)) {
      table += item.building ? fmt::format("{}\tBuilding\t{}\n", city.value(),
                                           as_sheet_cell(rules.buildings[item.building].name))
                             : fmt::format("{}\tUnitType\t{}\n", city.value(),
                                           as_sheet_cell(rules.unit_types[item.unit].name));
    }
  }
  return table;
}

std::string research_table(const Game& game) {
  std::string table = "player\ttech\tcost\tfull_cost\n";
  for (const PlayerId player : game::living_players(game)) {
    const auto add_row = [&](TechId tech, std::string_view name) {
      table += fmt::format("{}\t{}\t{}\t{}\n", player.value(), as_sheet_cell(name),
                           tech_cost(game, player, tech), full_tech_cost(game, player, tech));
    };
    for (const TechId id : game.rules().techs.ids()) {
      if (const Tech& tech = game.rules().techs[id]; id != tech_none && !tech.disabled) {
        add_row(id, tech.name);
      }
    }
    add_row(future_tech, "A_FUTURE");
  }
  return table;
}

std::string table_of(const Game& game, QueryKind kind, FileId questions, Report& report) {
  switch (kind) {
    case QueryKind::effects: return effects_table(game, questions, report);
    case QueryKind::cities: return cities_table(game);
    case QueryKind::buildable: return buildable_table(game);
    case QueryKind::combat: return combat_table(game, questions, report);
    case QueryKind::moves: return moves_table(game, questions, report);
    case QueryKind::research: return research_table(game);
  }
  return {};
}

}  // namespace

bool takes_questions(QueryKind kind) {
  return kind == QueryKind::effects || kind == QueryKind::combat || kind == QueryKind::moves;
}

std::optional<std::string> answer_query(const Game& game, QueryKind kind, FileId questions,
                                        Report& report) {
  std::string table = table_of(game, kind, questions, report);
  return report.has_errors() ? std::nullopt : std::optional(std::move(table));
}

}  // namespace civrules::author
