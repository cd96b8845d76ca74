#include "ai/treasury.hpp"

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
constexpr int reserve_per_town = 4;
/// In gold for each shield. A founder pays back soonest, so it may cost more.
constexpr double fair_price = 2.6;
constexpr double fair_price_of_founder = 4;

int luxury_wanted(const Seat& seat, const Realm& realm) {
  int idle = 0;
  for (const Town& town : realm.towns) {
    idle += std::min(realm.specialists(town), realm.restless(town));
  }
  const int luxury = seat.view.data().rates.luxury;
  if (idle > idle_share_to_raise * realm.citizens) {
    return std::min(luxury + rate_step, most_luxury);
  }
  return idle < idle_share_to_lower * realm.citizens ? std::max(luxury - rate_step, 0) : luxury;
}

int tax_wanted(const Seat& seat, const Realm& realm) {
  double balance = static_cast<double>(spare_gold(seat, realm)) / planning_turns;
  double trade = 0;
  for (const Town& town : realm.towns) {
    const CityFigures& figures = realm.figures(town);
    balance += figures.production[Output::gold] - figures.gold_upkeep;
    trade += figures.surplus[Output::trade];
  }
  const int present = seat.view.data().rates.tax;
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

bool is_in_danger(const Town& town) {
  return town.threat > town.guards * town.best_guard * 2;
}

bool buy(const Seat& seat, CityId city) {
  return !seat.view.check(game::Buy{city}) && seat.give(game::Buy{city});
}

/// How good a bargain the town's production is; not above 0 if it is none.
double bargain(const Seat& seat, const Realm& realm, const Town& town, int gold) {
  const game::View& view = seat.view;
  const game::CityData& data = view.data(town.id);
  const BuildItem item = data.production;
  if (!item || data.did_buy || data.shield_stock == 0) {
    return 0;
  }
  double fair = fair_price;
  if (item.unit) {
    const Job job = seat.lore.units[item.unit].job;
    if ((job != Job::founder && job != Job::worker) ||
        town.size <= seat.rules.unit_types[item.unit].pop_cost) {
      return 0;
    }
    fair = fair_price_of_founder;
  }
  const int missing = view.cost(town.id, item) - data.shield_stock;
  if (missing <= 0 || 2 * missing > gold) {
    return 0;
  }
  const int price = view.buy_price(town.id);
  if (price > gold || price > fair * missing) {
    return 0;
  }
  const double turns_saved =
      missing / std::max(1.0, 1.0 * realm.figures(town).surplus[Output::shield]);
  return (turns_saved - 2) * fair / price;
}

void upgrade_a_guard(const Seat& seat, const Realm& realm) {
  for (const UnitId unit : realm.units[Job::soldier]) {
    const TileId tile = seat.tile_of(unit);
    if (!seat.own_city_at(tile) || !seat.view.upgrade_of(unit)) {
      continue;
    }
    const std::optional<int> price = seat.view.price(unit, Action::upgrade_unit, {tile});
    if (price && 2 * *price <= spare_gold(seat, realm)) {
      seat.act(unit, Action::upgrade_unit, {tile});
      return;
    }
  }
}

}  // namespace

int spare_gold(const Seat& seat, const Realm& realm) {
  return seat.view.data().gold - base_reserve - reserve_per_town * realm.town_count();
}

bool review_rates(const Seat& seat, const Realm& realm, bool urgent) {
  const game::View& view = seat.view;
  const bool is_broke = view.data().gold < realm.town_count();
  const bool is_due = urgent || seat.is_due(view.me(), is_broke ? 2 : treasury_review_period);
  if (!is_due || realm.towns.empty() || !seat.rules.city.changeable_tax ||
      view.player().government == seat.rules.revolution_government) {
    return false;
  }
  const TaxRates present = view.data().rates;
  const int limit = view.max_rate() / rate_step * rate_step;
  const TaxRates rates = within_limit(tax_wanted(seat, realm), luxury_wanted(seat, realm), limit);
  return rates != present && seat.give(game::SetRates{rates}) && rates.luxury != present.luxury;
}

void spend_gold(const Seat& seat, const Realm& realm) {
  for (const Town& town : realm.towns) {
    const UnitTypeId type = seat.view.data(town.id).production.unit;
    if (is_in_danger(town) && type && seat.lore.units[type].job == Job::soldier) {
      buy(seat, town.id);
    }
  }
  const int gold = spare_gold(seat, realm);
  if (gold <= 0) {
    return;
  }
  Best<CityId> best{0};
  for (const Town& town : realm.towns) {
    best.offer(town.id, bargain(seat, realm, town, gold));
  }
  if (best.choice) {
    buy(seat, best.choice);
  } else if (seat.is_due(seat.view.me(), treasury_review_period)) {
    upgrade_a_guard(seat, realm);
  }
}

}  // namespace civrules::ai
