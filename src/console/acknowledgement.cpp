#include "console/acknowledgement.hpp"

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
    return "";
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

std::string of_answer(const game::View& view, const game::Answer& answer) {
  return answer.accept
             ? fmt::format("The treaty is signed. Your relation with the {} is {}.",
                           view.name(answer.from), lower_case(name_of(view.relation(answer.from))))
             : fmt::format("You have turned the {} down.", view.name(answer.from));
}

template <class Type, class... Kinds>
constexpr bool is_one_of = (std::is_same_v<Type, Kinds> || ...);

}  // namespace

std::string acknowledge(const game::View& view, const game::Command& command) {
  using namespace game;
  return std::visit(
      [&]<class Kind>(const Kind& done) -> std::string {
        if constexpr (is_one_of<Kind, Move, Act, EndTurn, AdvanceTurn, ChangeGovernment,
                                CancelTreaty, Surrender>) {
          return "";
        } else if constexpr (is_one_of<Kind, GoTo, Explore, AutoWork>) {
          return of_unit(view, done.unit);
        } else if constexpr (is_one_of<Kind, SetActivity>) {
          return of_work(view, done.unit);
        } else if constexpr (is_one_of<Kind, Buy>) {
          return fmt::format("{} will have {} next turn.", view.data(done.city).name,
                             item_title(view.rules(), view.data(done.city).production));
        } else if constexpr (is_one_of<Kind, SetProduction, SetWorklist>) {
          return of_production(view, done.city);
        } else if constexpr (is_one_of<Kind, SetWorker, ChangeSpecialist, ArrangeWorkers>) {
          return of_citizens(view, done.city);
        } else if constexpr (is_one_of<Kind, SetResearch, SetGoal>) {
          return of_research(view);
        } else if constexpr (is_one_of<Kind, SetRates>) {
          return of_budget(view);
        } else if constexpr (is_one_of<Kind, Propose>) {
          return fmt::format("The {} will think it over.", view.name(done.to));
        } else if constexpr (is_one_of<Kind, Answer>) {
          return of_answer(view, done);
        } else if constexpr (is_one_of<Kind, Sell>) {
          return fmt::format("Sold. You have {} gold.", view.data().gold);
        } else {
          return "Done.";
        }
      },
      command);
}

}  // namespace civrules::console
