#include "wire/views.hpp"

#include <nlohmann/json.hpp>

#include "base/utf8.hpp"
#include "engine/events/message.hpp"
#include "game/player/research.hpp"
#include "rules/wording.hpp"
#include "wire/statement_json.hpp"

namespace civrules::wire {
namespace {

Json position_json(const MapGrid& grid, TileId tile) {
  return Json::array({grid.position(tile).x, grid.position(tile).y});
}

Json array_of(const auto& things, auto json_for) {
  Json list = Json::array();
  for (const auto& thing : things) {
    list.push_back(json_for(thing));
  }
  return list;
}

Json names_json(const auto& ids, const auto& catalog) {
  return array_of(ids, [&](auto id) { return catalog[id].name; });
}

std::string rule_name(const Ruleset& rules, BuildItem item) {
  if (item.unit) {
    return rules.unit_types[item.unit].name;
  }
  return item.building ? rules.buildings[item.building].name : "";
}

Json seen_unit_json(const game::View& view, const game::SeenUnit& unit) {
  return {{"id", unit.id.value()},
          {"owner", view.name(unit.owner)},
          {"type", view.rules().unit_types[unit.type].name},
          {"at", position_json(view.grid(), unit.tile)},
          {"veteran", unit.veteran},
          {"hit_points", unit.hit_points},
          {"activity", name_of(unit.activity)}};
}

Json own_unit_json(const game::View& view, UnitId id) {
  const Unit& unit = view.unit(id);
  Json json = seen_unit_json(
      view, {id, unit.owner, unit.type, unit.tile, unit.veteran, unit.hit_points, unit.activity});
  json["moves"] = unit.moves;
  json["needs_orders"] = view.needs_orders(id);
  return json;
}

Json known_city_json(const game::View& view, const KnownCity& city) {
  Json json{{"id", city.id.value()},
            {"name", city.name},
            {"owner", view.name(city.owner)},
            {"at", position_json(view.grid(), city.tile)},
            {"size", city.size},
            {"buildings", names_json(city.buildings, view.rules().buildings)}};
  if (view.owns(city.id)) {
    const game::CityData& data = view.data(city.id);
    const auto item_name = [&](BuildItem item) { return rule_name(view.rules(), item); };
    json["buildings"] = names_json(view.city(city.id).buildings, view.rules().buildings);
    json["food"] = view.city(city.id).food_stock;
    json["shields"] = view.city(city.id).shield_stock;
    json["production"] = item_name(data.production);
    json["buildable"] = array_of(view.buildable(city.id), item_name);
    const OutputAmounts surplus = view.figures(city.id).surplus;
    for (const OutputType output : values_of<OutputType>()) {
      json["surplus"][lower_case(name_of(output))] = surplus[output];
    }
  }
  return json;
}

std::string tech_or_blank(const Ruleset& rules, TechId tech) {
  return std::string(tech ? game::tech_rule_name(rules, tech) : "");
}

Json own_player_json(const game::View& view) {
  const Ruleset& rules = view.rules();
  const TaxRates rates = view.data().rates;
  const auto tech = [&](TechId id) { return tech_or_blank(rules, id); };
  return {{"name", view.name(view.me())},
          {"alive", view.player().alive},
          {"ended_turn", view.data().ended_turn},
          {"government", rules.governments[view.player().government].name},
          {"gold", view.player().gold},
          {"infrastructure_points", view.data().infrastructure_points},
          {"score", view.score()},
          {"rates", {{"science", rates.science}, {"tax", rates.tax}, {"luxury", rates.luxury}}},
          {"techs", names_json(view.player().techs - TechSet{tech_none}, rules.techs)},
          {"researchable", array_of(view.researchable(), tech)},
          {"researching", tech(view.player().researching)},
          {"bulbs", view.bulbs()}};
}

Json rival_json(const game::View& view, PlayerId id) {
  const game::KnownPlayer known = view.known_player(id);
  Json json{{"name", known.name},
            {"alive", known.identity.alive},
            {"relation", name_of(known.stance.state)}};
  if (const auto& embassy = known.intelligence) {
    json["embassy"] = {
        {"government", view.rules().governments[embassy->government].name},
        {"gold", embassy->gold},
        {"cities", embassy->cities},
        {"score", *known.score},
        {"techs", names_json(embassy->techs - TechSet{tech_none}, view.rules().techs)}};
  }
  return json;
}

Json proposal_json(const game::View& view, const game::TreatyProposal& treaty) {
  const auto clause = [&](const game::TreatyClause& term) {
    Json json{{"kind", name_of(term.kind)}, {"giver", view.name(term.giver)}};
    if (term.kind == game::TreatyClauseKind::tech) {
      json["tech"] = tech_or_blank(view.rules(), TechId(term.value));
    } else if (term.kind == game::TreatyClauseKind::gold ||
               term.kind == game::TreatyClauseKind::city) {
      json[name_of(term.kind)] = term.value;
    }
    return json;
  };
  return {{"from", view.name(treaty.from)},
          {"to", view.name(treaty.to)},
          {"clauses", array_of(treaty.clauses, clause)}};
}

Json choice_json(const game::View& view, const OfferedChoice& choice) {
  Json json = json_of(choice, view.rules());
  if (choice.context.tile) {
    json["at"] = position_json(view.grid(), choice.context.tile);
  }
  return json;
}

Json map_shape_json(const MapGrid& grid) {
  return {{"width", grid.width()},
          {"height", grid.height()},
          {"topology", array_of(grid.topology(), [](TopologyFlag flag) { return name_of(flag); })}};
}

}  // namespace

Json json_of(const OfferedChoice& choice, const Ruleset& rules) {
  const auto names = option_names(rules);
  const auto option_json = [&](const OfferedOption& option) {
    Json json{{"name", printable(names[option.id])},
              {"text", printable(option.text)},
              {"consequences", printable(option.consequences)},
              {"is_default", option.is_default}};
    if (!option.is_open()) {
      json["closed_because"] = printable(option.closed_because);
    }
    return json;
  };
  return {{"number", choice.number},
          {"name", printable(qualified_name(rules, rules.choices[choice.id]))},
          {"title", printable(choice.title)},
          {"text", printable(choice.text)},
          {"options", array_of(choice.options, option_json)}};
}

Json json_of(const game::View& view) {
  const auto each = [&](const auto& things, auto json_for) {
    return array_of(things, [&](const auto& thing) { return json_for(view, thing); });
  };
  Json json{{"turn", view.date().turn},
            {"year", year_text(view.rules(), view.date())},
            {"map", map_shape_json(view.grid())},
            {"player", own_player_json(view)},
            {"units", each(view.player().units, own_unit_json)},
            {"foreign_units", each(view.foreign_units(), seen_unit_json)},
            {"cities", each(view.known_cities(), known_city_json)},
            {"rivals", each(view.others(), rival_json)},
            {"proposals", each(view.proposals(), proposal_json)},
            {"choices", each(view.choices(), choice_json)}};
  if (view.ending()) {
    json["winners"] = array_of(view.ending()->winners, [&](PlayerId id) { return view.name(id); });
  }
  return json;
}

Json known_tiles(const game::View& view, MapPosition corner, MapPosition size) {
  const MapGrid& grid = view.grid();
  Json tiles = Json::array();
  for (int y = corner.y; y < std::min(corner.y + size.y, grid.height()); ++y) {
    for (int x = corner.x; x < std::min(corner.x + size.x, grid.width()); ++x) {
      const TileId tile = grid.tile_at({x, y});
      const TerrainWithExtras* ground = view.ground(tile);
      if (ground == nullptr) {
        continue;
      }
      tiles.push_back({{"at", position_json(grid, tile)},
                       {"terrain", view.rules().terrains[ground->terrain].name},
                       {"extras", names_json(view.visible_extras(*ground), view.rules().extras)},
                       {"in_sight", view.sees(tile)}});
      if (const PlayerId owner = view.owner(tile)) {
        tiles.back()["owner"] = view.name(owner);
      }
      if (const std::string_view label = view.label(tile); !label.empty()) {
        tiles.back()["label"] = label;
      }
    }
  }
  return tiles;
}

Json json_of(const game::Message& message, const MapGrid& grid) {
  Json json = json_of(static_cast<const Statement&>(message));
  json["turn"] = message.turn;
  json["news"] = name_of(message.category);
  if (message.tile) {
    json["at"] = position_json(grid, message.tile);
  }
  return json;
}

}  // namespace civrules::wire
