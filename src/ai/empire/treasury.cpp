#include "ai/empire/treasury.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

constexpr int treasury_review_period = 6;
constexpr int rate_step = 10;
constexpr int most_luxury = 30;
/// Luxury rises while more than this share of the citizens are kept from work, and falls below the
/// second.
constexpr double idle_share_to_raise = 0.16;
constexpr double idle_share_to_lower = 0.05;
/// The turns over which a surplus is run down, or a reserve made up.
constexpr int planning_turns = 15;
constexpr int base_reserve = 10;
constexpr int reserve_per_city = 4;
/// In gold for each shield. A founder pays back soonest, so it may cost more.
constexpr double fair_price = 2.6;
constexpr double fair_price_of_founder = 4;

int luxury_wanted(const ActingPlayer& player, const EmpireSurvey& empire) {
  int idle = 0;
  for (const SurveyedCity& city : empire.cities) {
    idle += std::min(empire.specialists(city), empire.discontented(city));
  }
  const int luxury = player.view.data().rates.luxury;
  if (idle > idle_share_to_raise * empire.citizens) {
    return std::min(luxury + rate_step, most_luxury);
  }
  return idle < idle_share_to_lower * empire.citizens ? std::max(luxury - rate_step, 0) : luxury;
}

int tax_wanted(const ActingPlayer& player, const EmpireSurvey& empire) {
  double balance = static_cast<double>(spare_gold(player, empire)) / planning_turns;
  double trade = 0;
  for (const SurveyedCity& city : empire.cities) {
    const CityFigures& figures = empire.figures(city);
    balance += figures.production[OutputType::gold] - figures.gold_upkeep;
    trade += figures.surplus[OutputType::trade];
  }
  const int present = player.view.data().rates.tax;
  int tax = 0;
  while (tax < 100 && balance + trade * (tax - present) / 100 < 0) {
    tax += rate_step;
  }
  return tax;
}

/// Whatever a limit keeps from science goes to tax, and then to luxury.
TaxRates within_limit(int tax, int luxury, int limit) {
  TaxRates rates;
  rates.tax = std::min(tax, limit);
  rates.luxury = std::min(luxury, 100 - rates.tax);
  rates.science = std::min(100 - rates.tax - rates.luxury, limit);
  rates.tax = std::min(100 - rates.science - rates.luxury, limit);
  rates.luxury = 100 - rates.science - rates.tax;
  return rates;
}

bool is_in_danger(const SurveyedCity& city) {
  return city.threat > city.guards * city.best_defense * 2;
}

bool buy(const ActingPlayer& player, CityId city) {
  return !player.view.check(game::Buy{city}) && player.submit(game::Buy{city});
}

/// How worthwhile it is to buy the city's production with at most `gold`. Not above 0 if it should
/// not be bought.
double purchase_score(const ActingPlayer& player, const EmpireSurvey& empire,
                      const SurveyedCity& city, int gold) {
  const game::View& view = player.view;
  const game::CityData& data = view.data(city.id);
  const BuildItem item = data.production;
  if (!item || data.did_buy || view.city(city.id).shield_stock == 0) {
    return 0;
  }
  double fair = fair_price;
  if (item.unit) {
    const UnitCategory category = player.analysis.units[item.unit].category;
    if ((category != UnitCategory::founder && category != UnitCategory::worker) ||
        city.size <= player.rules.unit_types[item.unit].pop_cost) {
      return 0;
    }
    fair = fair_price_of_founder;
  }
  const int missing = view.cost(city.id, item) - view.city(city.id).shield_stock;
  if (missing <= 0 || 2 * missing > gold) {
    return 0;
  }
  const int price = view.buy_price(city.id);
  if (price > gold || price > fair * missing) {
    return 0;
  }
  const double turns_saved =
      missing / std::max(1.0, 1.0 * empire.figures(city).surplus[OutputType::shield]);
  return (turns_saved - 2) * fair / price;
}

void upgrade_a_guard(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const UnitId unit : empire.units[UnitCategory::soldier]) {
    const TileId tile = player.tile_of(unit);
    if (!player.own_city_at(tile) || !player.view.upgrade_of(unit)) {
      continue;
    }
    const std::optional<int> price = player.view.price(unit, Action::upgrade_unit, {tile});
    if (price && 2 * *price <= spare_gold(player, empire)) {
      player.act(unit, Action::upgrade_unit, {tile});
      return;
    }
  }
}

}  // namespace

int spare_gold(const ActingPlayer& player, const EmpireSurvey& empire) {
  return player.view.player().gold - base_reserve - reserve_per_city * empire.city_count();
}

bool review_rates(const ActingPlayer& player, const EmpireSurvey& empire, bool urgent) {
  const game::View& view = player.view;
  const bool is_broke = view.player().gold < empire.city_count();
  const bool is_due = urgent || player.is_due(view.me(), is_broke ? 2 : treasury_review_period);
  if (!is_due || empire.cities.empty() || !player.rules.city.changeable_tax ||
      view.player().government == player.rules.revolution_government) {
    return false;
  }
  const TaxRates present = view.data().rates;
  const int limit = view.max_rate() / rate_step * rate_step;
  const TaxRates rates =
      within_limit(tax_wanted(player, empire), luxury_wanted(player, empire), limit);
  return rates != present && player.submit(game::SetRates{rates}) && rates.luxury != present.luxury;
}

void spend_gold(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const SurveyedCity& city : empire.cities) {
    const UnitTypeId type = player.view.data(city.id).production.unit;
    if (is_in_danger(city) && type &&
        player.analysis.units[type].category == UnitCategory::soldier) {
      buy(player, city.id);
    }
  }
  const int gold = spare_gold(player, empire);
  if (gold <= 0) {
    return;
  }
  BestChoice<CityId> best{0};
  for (const SurveyedCity& city : empire.cities) {
    best.offer(city.id, purchase_score(player, empire, city, gold));
  }
  if (best.choice) {
    buy(player, best.choice);
  } else if (player.is_due(player.view.me(), treasury_review_period)) {
    upgrade_a_guard(player, empire);
  }
}

}  // namespace civrules::ai
