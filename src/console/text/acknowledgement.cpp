#include "console/text/acknowledgement.hpp"

#include <fmt/core.h>

#include "console/text/labels.hpp"

namespace civrules::console {
namespace {

std::string orders_report(const game::View& view, UnitId unit) {
  if (!view.owns(unit)) {
    return "";
  }
  const game::UnitData& data = view.data(unit);
  if (data.order == game::StandingOrder::none && view.unit(unit).activity == Activity::idle) {
    return "";
  }
  return fmt::format("{}: {}.", unit_title(view, unit), unit_activity_text(view, unit));
}

std::string work_report(const game::View& view, UnitId unit) {
  std::string text = orders_report(view, unit);
  if (view.owns(unit)) {
    const int turns =
        view.turns_for(unit, {view.unit(unit).activity, view.data(unit).activity_target});
    text += turns > 1 ? fmt::format(" That takes {}.", counted(turns, "turn")) : "";
  }
  return text;
}

std::string production_report(const game::View& view, CityId city) {
  std::string text =
      fmt::format("{} is building {}", view.data(city).name, production_text(view, city));
  for (const BuildItem item : view.data(city).worklist) {
    text += ", then " + item_title(view.rules(), item);
  }
  return text + ".";
}

std::string citizens_report(const game::View& view, CityId city) {
  const CityFigures figures = view.figures(city);
  return fmt::format("{} has a surplus of {} food, shields and trade{}.", view.data(city).name,
                     yield_text(figures.surplus),
                     figures.mood.in_disorder() ? ", and is in disorder" : "");
}

std::string research_report(const game::View& view) {
  const TechId goal = view.research().goal;
  return fmt::format("You are researching {}{}.",
                     tech_title(view.rules(), view.player().researching),
                     goal ? ", with the goal " + tech_title(view.rules(), goal) : "");
}

std::string budget_report(const game::View& view) {
  const game::Budget budget = view.budget();
  return fmt::format("Each turn now brings {} and {:+} gold.",
                     counted(bulbs_per_turn(view), "bulb"), budget.income - budget.upkeep);
}

std::string answer_report(const game::View& view, const game::Answer& answer) {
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
                                CancelTreaty, Choose, Surrender>) {
          return "";
        } else if constexpr (is_one_of<Kind, GoTo, Explore, AutoWork>) {
          return orders_report(view, done.unit);
        } else if constexpr (is_one_of<Kind, SetActivity>) {
          return work_report(view, done.unit);
        } else if constexpr (is_one_of<Kind, Buy>) {
          return fmt::format("{} will have {} next turn.", view.data(done.city).name,
                             item_title(view.rules(), view.data(done.city).production));
        } else if constexpr (is_one_of<Kind, SetProduction, SetWorklist>) {
          return production_report(view, done.city);
        } else if constexpr (is_one_of<Kind, SetWorker, ChangeSpecialist, ArrangeWorkers>) {
          return citizens_report(view, done.city);
        } else if constexpr (is_one_of<Kind, SetResearch, SetGoal>) {
          return research_report(view);
        } else if constexpr (is_one_of<Kind, SetRates>) {
          return budget_report(view);
        } else if constexpr (is_one_of<Kind, Propose>) {
          return fmt::format("The {} will think it over.", view.name(done.to));
        } else if constexpr (is_one_of<Kind, Answer>) {
          return answer_report(view, done);
        } else if constexpr (is_one_of<Kind, PlaceExtra>) {
          return fmt::format("The work has begun. You have {} left.",
                             counted(view.data().infrastructure_points, "infrastructure point"));
        } else if constexpr (is_one_of<Kind, Sell>) {
          return fmt::format("Sold. You have {} gold.", view.player().gold);
        } else {
          static_assert(
              is_one_of<Kind, Load, Unload, NameUnit, RenameCity, AllowDisbanding, SetMultiplier,
                        WithdrawVision, WithdrawTiles, LaunchSpaceship, MakeMap, EditTile,
                        AddPlayer, AddCity, AddUnit, Give, SetField, SetRelation, ChangeSetting,
                        SetController, FixDice, FireEvent, RunScript>,
              "Say how the console acknowledges this command, or list it here for \"Done.\"");
          return "Done.";
        }
      },
      command);
}

}  // namespace civrules::console
