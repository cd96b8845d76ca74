#include "ai/adviser.hpp"

#include <algorithm>

#include "ai/empire/production.hpp"
#include "ai/empire/research.hpp"
#include "ai/units/settling.hpp"

namespace civrules::ai {
namespace {

/// The inputs of a computer player's decisions, with a callback that refuses every command.
struct AdviceInputs {
  AdviceInputs(const game::View& view, const RulesetAnalysis& analysis)
      : player(view, analysis, refuse_all), empire(player) {
    sites.reset(player);
  }

  const SubmitCommand refuse_all = [](const game::Command& /*command*/) { return false; };
  ActingPlayer player;
  EmpireSurvey empire;
  CitySiteEvaluator sites;
};

}  // namespace

Adviser::Adviser(const game::View& view)
    : analysis_(std::make_shared<RulesetAnalysis>(view.rules(), view.tables())) {}

TileId Adviser::site(const game::View& view, UnitId founder,
                     std::span<const TileId> claimed) const {
  AdviceInputs inputs(view, *analysis_);
  for (const TileId tile : claimed) {
    inputs.sites.claim(tile);
  }
  return best_site(inputs.player, inputs.sites, founder);
}

BuildItem Adviser::product(const game::View& view, CityId city) const {
  AdviceInputs inputs(view, *analysis_);
  if (const UnitTypeId present = view.data(city).production.unit) {
    --inputs.empire.in_production[analysis_->units[present].category];
  }
  return best_product(inputs.player, inputs.empire, inputs.sites,
                      *inputs.empire.city_at(view.city(city).tile));
}

TechId Adviser::tech(const game::View& view) const {
  const AdviceInputs inputs(view, *analysis_);
  const TechId goal =
      inputs.empire.cities.empty() ? TechId() : best_goal(inputs.player, inputs.empire);
  if (!goal) {
    return {};
  }
  const TechSet way = view.techs_toward(goal);
  const std::vector<TechId> open = view.researchable();
  const auto step = std::ranges::find_if(open, [&](TechId tech) { return way.contains(tech); });
  return step != open.end() ? *step : TechId();
}

}  // namespace civrules::ai
