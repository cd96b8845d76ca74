#include "console/text/labels.hpp"

#include <numeric>

#include <fmt/core.h>

#include "command/subject_name_resolver.hpp"
#include "mechanics/player/tech_tree.hpp"

namespace civrules::console {

bool is_game_over(const game::View& view) {
  return view.ending() || !view.player().alive;
}

std::string unit_title(const game::View& view, UnitId unit) {
  const std::string& name = view.data(unit).name;
  return title_of(view.type_of(unit)) + " " + (name.empty() ? command::unit_label(unit) : name);
}

std::string unit_activity_text(const game::View& view, UnitId unit) {
  const game::UnitData& data = view.data(unit);
  const Activity activity = view.unit(unit).activity;
  std::string task = lower_case(name_of(activity));
  if (data.activity_target) {
    task = title_of(view.rules().extras[data.activity_target]);
    task = (activity == Activity::pillage ? "pillaging " : "working on ") + task;
  }
  switch (data.order) {
    case game::StandingOrder::go_to:
      return data.path.empty() ? "on its way"
                               : "going to " + command::tile_text(view.grid(), data.path.front());
    case game::StandingOrder::explore: return "exploring";
    case game::StandingOrder::work: return activity == Activity::idle ? "auto" : "auto, " + task;
    case game::StandingOrder::none: break;
  }
  if (activity != Activity::idle) {
    return task;
  }
  return view.needs_orders(unit) ? "needs orders" : "has moved";
}

std::string rank_text(const game::View& view, UnitId unit) {
  const auto level = static_cast<std::size_t>(view.unit(unit).veteran);
  return level > 0 ? view.type_of(unit).veteran_levels.at(level).name : "";
}

std::string moves_text(const Ruleset& rules, int fragments) {
  const int whole = fragments / rules.movement.fragments;
  const int rest = fragments % rules.movement.fragments;
  if (rest == 0) {
    return std::to_string(whole);
  }
  const int common = std::gcd(rest, rules.movement.fragments);
  return fmt::format("{}{}/{}", whole > 0 ? fmt::format("{} ", whole) : "", rest / common,
                     rules.movement.fragments / common);
}

std::string ground_text(const game::View& view, TileId tile) {
  const TerrainWithExtras& ground = *view.ground(tile);
  std::string text = title_of(view.rules().terrains[ground.terrain]);
  for (const ExtraId extra : view.visible_extras(ground)) {
    text += ", " + title_of(view.rules().extras[extra]);
  }
  return text;
}

std::string yield_text(const OutputAmounts& outputs) {
  return fmt::format("{}/{}/{}", outputs[OutputType::food], outputs[OutputType::shield],
                     outputs[OutputType::trade]);
}

std::string item_title(const Ruleset& rules, BuildItem item) {
  if (!item) {
    return "nothing";
  }
  return item.unit ? title_of(rules.unit_types[item.unit])
                   : title_of(rules.buildings[item.building]);
}

std::string turns_needed_text(int missing, int per_turn) {
  if (missing > 0 && per_turn <= 0) {
    return "stalled";
  }
  return counted(missing <= 0 ? 1 : (missing + per_turn - 1) / per_turn, "turn");
}

std::string arrival_text(int turns) {
  return turns == 0 ? "this turn" : "in " + counted(turns, "turn");
}

bool is_endless(const Ruleset& rules, BuildItem item) {
  return !item ||
         (item.building && rules.buildings[item.building].flags.contains(BuildingFlag::gold));
}

std::string production_text(const game::View& view, CityId city) {
  const game::CityData& data = view.data(city);
  std::string title = item_title(view.rules(), data.production);
  if (is_endless(view.rules(), data.production)) {
    return title;
  }
  return fmt::format(
      "{} ({})", title,
      turns_needed_text(view.cost(city, data.production) - view.city(city).shield_stock,
                        view.figures(city).surplus[OutputType::shield]));
}

std::string tech_title(const Ruleset& rules, TechId tech) {
  if (!tech) {
    return "nothing";
  }
  return tech == future_tech ? "a future tech" : title_of(rules.techs[tech]);
}

int bulbs_per_turn(const game::View& view) {
  const game::Budget budget = view.budget();
  return budget.science - budget.tech_upkeep;
}

std::string research_text(const game::View& view) {
  const TechId tech = view.player().researching;
  if (!tech) {
    return "";
  }
  return fmt::format("{} ({})", tech_title(view.rules(), tech),
                     turns_needed_text(view.tech_cost(tech) - view.bulbs(), bulbs_per_turn(view)));
}

}  // namespace civrules::console
