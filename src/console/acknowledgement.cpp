#include "console/acknowledgement.hpp"

#include "command/reader.hpp"
#include "console/labels.hpp"
#include "console/layout.hpp"
#include "console/prose.hpp"

namespace civrules::console {
namespace {

std::string of_unit(const game::View& view, UnitId unit) {
  if (!view.owns(unit)) {
    return "";
  }
  const game::UnitData& data = view.data(unit);
  if (data.order == game::StandingOrder::none && view.unit(unit).activity == Activity::idle) {
    return fmt::format("{} is at {}.", unit_title(view, unit),
                       command::tile_text(view.grid(), view.unit(unit).tile));
  }
  return fmt::format("{}: {}.", unit_title(view, unit), unit_occupation(view, unit));
}

std::string of_work(const game::View& view, UnitId unit) {
  std::string text = of_unit(view, unit);
  if (view.owns(unit)) {
    const int turns =
        view.turns_for(unit, {view.unit(unit).activity, view.data(unit).activity_target});
    text += turns > 1 ? fmt::format(" That takes {}.", counted(turns, "turn")) : "";
  }
  return text;
}

std::string of_production(const game::View& view, CityId city) {
  std::string text =
      fmt::format("{} is building {}", view.data(city).name, production_text(view, city));
  for (const game::Item item : view.data(city).worklist) {
    text += ", then " + item_title(view.rules(), item);
  }
  return text + ".";
}

std::string of_citizens(const game::View& view, CityId city) {
  const game::CityFigures figures = view.figures(city);
  return fmt::format("{} has a surplus of {} food, shields and trade{}.", view.data(city).name,
                     yield_text(figures.surplus),
                     figures.mood.in_disorder() ? ", and is in disorder" : "");
}

std::string of_research(const game::View& view) {
  const TechId goal = view.research().goal;
  return fmt::format("You are researching {}{}.",
                     tech_title(view.rules(), view.player().researching),
                     goal ? ", with the goal " + tech_title(view.rules(), goal) : "");
}

std::string of_budget(const game::View& view) {
  const game::Budget budget = view.budget();
  return fmt::format("Each turn now brings {} and {:+} gold.",
                     counted(bulbs_per_turn(view), "bulb"), budget.income - budget.upkeep);
}

template <class Type, class... Kinds>
constexpr bool is_one_of = (std::is_same_v<Type, Kinds> || ...);

}  // namespace

std::string acknowledge(const game::View& view, const game::Command& command) {
  using namespace game;
  return std::visit(
      [&]<class Kind>(const Kind& done) -> std::string {
        if constexpr (is_one_of<Kind, Move, Act, EndTurn, AdvanceTurn>) {
          return "";
        } else if constexpr (is_one_of<Kind, GoTo, Explore, AutoWork>) {
          return of_unit(view, done.unit);
        } else if constexpr (is_one_of<Kind, SetActivity>) {
          return of_work(view, done.unit);
        } else if constexpr (is_one_of<Kind, SetProduction, SetWorklist, Buy>) {
          return of_production(view, done.city);
        } else if constexpr (is_one_of<Kind, SetWorker, ChangeSpecialist, ArrangeWorkers>) {
          return of_citizens(view, done.city);
        } else if constexpr (is_one_of<Kind, SetResearch, SetGoal>) {
          return of_research(view);
        } else if constexpr (is_one_of<Kind, SetRates>) {
          return of_budget(view);
        } else {
          return "Done.";
        }
      },
      command);
}

}  // namespace civrules::console
