#include "ai/empire/treasury.hpp"

#include <algorithm>
#include <ranges>

#include "ai/assessment/appraiser.hpp"
#include "ai/assessment/quests.hpp"

namespace civrules::ai {
namespace {

constexpr int treasury_review_period = 6;
constexpr int selling_period = 8;
constexpr int rate_step = 10;
constexpr int most_luxury = 30;
/// Luxury rises while more than this share of the citizens are kept from work, and falls below the
/// second.
constexpr double idle_share_to_raise = 0.2;
constexpr double idle_share_to_lower = 0.05;
/// The turns over which a surplus is run down, or a reserve made up.
constexpr int planning_turns = 15;
constexpr int base_reserve = 10;
constexpr int reserve_per_city = 4;
/// In gold for each shield. A founder pays back soonest, so it may cost more.
constexpr double fair_price = 2.6;
constexpr double fair_price_of_founder = 4;
constexpr double least_upgrade_merit = 0.9;
/// A player at war raises its tax to pay for so many upgrades at a time.
constexpr int upgrades_planned = 3;
constexpr int war_chest = 60;
constexpr double savings_margin = 0.3;

struct Upgrade {
  UnitId unit;
  int price = 0;
  /// What the strength that it adds would cost in new units, for each gold piece.
  double merit = 0;
};

/// Best first.
std::vector<Upgrade> upgrades_wanted(const ActingPlayer& player, const EmpireSurvey& empire) {
  const game::View& view = player.view;
  std::vector<Upgrade> upgrades;
  for (const UnitId unit : empire.units[UnitCategory::soldier]) {
    const UnitTypeId successor = view.owns(unit) && player.own_city_at(player.tile_of(unit))
                                     ? view.upgrade_of(unit)
                                     : UnitTypeId();
    const std::optional<int> price =
        successor ? view.price(unit, Action::upgrade_unit, {player.tile_of(unit)}) : std::nullopt;
    if (price) {
      const UnitProfile& now = player.profile_of(unit);
      const UnitProfile& then = player.analysis.units[successor];
      const double added_share =
          1 - (now.attack + now.defense) / std::max(1.0, then.attack + then.defense);
      upgrades.push_back({unit, *price,
                          added_share * player.rules.unit_types[successor].build_cost * fair_price /
                              std::max(1, *price)});
    }
  }
  std::erase_if(upgrades, [](const Upgrade& each) { return each.merit < least_upgrade_merit; });
  std::ranges::stable_sort(upgrades, std::greater(), &Upgrade::merit);
  return upgrades;
}

/// The gold that the player wants to hold, and within how many turns.
struct Reserve {
  double gold = 0;
  int turns = planning_turns;
};

Reserve reserve_of(const ActingPlayer& player, const EmpireSurvey& empire) {
  Reserve reserve{static_cast<double>(base_reserve + reserve_per_city * empire.city_count())};
  if (empire.cities.empty()) {
    return reserve;
  }
  for (const OpenQuest& quest : open_quests(player, empire, empire.cities.front())) {
    if (quest.is_for(Formula::Op::gold) && quest.goal > reserve.gold) {
      // It aims past the goal, since savings slow down as they near what is wanted.
      reserve = {quest.goal * (1 + savings_margin),
                 std::max(1, std::min(planning_turns, quest.turns_left / 2))};
    }
  }
  return reserve;
}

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
  const Reserve reserve = reserve_of(player, empire);
  double balance = (player.view.player().gold - reserve.gold) / reserve.turns;
  double trade = 0;
  for (const SurveyedCity& city : empire.cities) {
    const CityFigures& figures = empire.figures(city);
    balance += figures.production[OutputType::gold] - figures.gold_upkeep;
    trade += figures.surplus[OutputType::trade];
  }
  if (player.skill.is_enterprising && player.strategy().victim) {
    const std::vector<Upgrade> upgrades = upgrades_wanted(player, empire);
    for (const Upgrade& upgrade : upgrades | std::views::take(upgrades_planned)) {
      balance -= static_cast<double>(upgrade.price) / planning_turns;
    }
  }
  const int present = player.view.data().rates.tax;
  int tax = 0;
  while (tax < 100 && balance + trade * (tax - present) / 100 < 0) {
    tax += rate_step;
  }
  return tax;
}

/// Whatever a limit keeps from science goes to tax, and then to luxury.
TaxRates within_limit(int tax, int luxury, int limit, int most_science) {
  TaxRates rates;
  rates.tax = std::min(tax, limit);
  rates.luxury = std::min(luxury, 100 - rates.tax);
  rates.science = std::min({100 - rates.tax - rates.luxury, limit, most_science});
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
    if (category == UnitCategory::caravan ||
        city.size <= player.rules.unit_types[item.unit].pop_cost) {
      return 0;
    }
    fair = category == UnitCategory::soldier ? fair_price : fair_price_of_founder;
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

/// Upgrades the soldiers in cities that gain most for the price, while there is gold to spare.
void upgrade_soldiers(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const Upgrade& upgrade : upgrades_wanted(player, empire)) {
    if (player.view.owns(upgrade.unit) && upgrade.price <= spare_gold(player, empire)) {
      player.act(upgrade.unit, Action::upgrade_unit, {player.tile_of(upgrade.unit)});
    }
  }
}

}  // namespace

int spare_gold(const ActingPlayer& player, const EmpireSurvey& empire) {
  return static_cast<int>(
      std::max(-1.0, player.view.player().gold - reserve_of(player, empire).gold));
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
  const TaxRates rates = within_limit(tax_wanted(player, empire), luxury_wanted(player, empire),
                                      limit, player.skill.most_science);
  return rates != present && player.submit(game::SetRates{rates}) && rates.luxury != present.luxury;
}

void sell_harmful_buildings(const ActingPlayer& player, const EmpireSurvey& empire) {
  Appraiser appraiser(player, empire);
  for (const SurveyedCity& city : empire.cities) {
    if (!player.is_due(city.id, selling_period)) {
      continue;
    }
    for (const BuildingId building : BuildingSet(player.view.city(city.id).buildings)) {
      if (appraiser.does_harm(building, city) && player.submit(game::Sell{city.id, building})) {
        return;
      }
    }
  }
}

void spend_gold(const ActingPlayer& player, const EmpireSurvey& empire) {
  for (const SurveyedCity& city : empire.cities) {
    const UnitTypeId type = player.view.data(city.id).production.unit;
    if (is_in_danger(city) && type &&
        player.analysis.units[type].category == UnitCategory::soldier) {
      buy(player, city.id);
    }
  }
  if (!player.skill.is_enterprising || spare_gold(player, empire) <= 0) {
    return;
  }
  const bool is_at_war = player.strategy().victim || !empire.foes.empty();
  if (is_at_war) {
    upgrade_soldiers(player, empire);
  }
  // A player at war lets its gold grow toward the next upgrade.
  const int gold = spare_gold(player, empire) - (is_at_war ? war_chest : 0);
  BestChoice<CityId> best{0};
  for (const SurveyedCity& city : empire.cities) {
    best.offer(city.id, purchase_score(player, empire, city, gold));
  }
  if (best.choice) {
    buy(player, best.choice);
  } else if (player.is_due(player.view.me(), treasury_review_period)) {
    upgrade_soldiers(player, empire);
  }
}

}  // namespace civrules::ai
