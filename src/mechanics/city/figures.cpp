#include "mechanics/city/figures.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "mechanics/caps.hpp"
#include "mechanics/city/tile_output.hpp"
#include "mechanics/city/trade.hpp"
#include "mechanics/city/upkeep.hpp"
#include "mechanics/city/work_area.hpp"
#include "mechanics/player/government.hpp"

namespace civrules {
namespace {

Context output_context(const GameFacts& game, CityId city, OutputType output) {
  return {.player = game.city(city).owner, .city = city, .output = output};
}

/// Distance in tiles to the owner's nearest centre of government, if there is one.
std::optional<int> distance_to_government(const GameFacts& game, CityId id) {
  const City& city = game.city(id);
  std::optional<int> nearest;
  for (const CityId other : game.player(city.owner).cities) {
    if (game.effect(EffectType::gov_center, other) > 0) {
      const int distance = game.grid().step_distance(city.tile, game.city(other).tile);
      nearest = std::min(distance, nearest.value_or(distance));
    }
  }
  return nearest;
}

/// The trade that a city loses under the settings notradesize and fulltradesize.
int small_city_loss(const Settings& settings, int size, int trade) {
  const int low = std::min(settings[Setting::notradesize], settings[Setting::fulltradesize]);
  const int high = std::max(settings[Setting::notradesize], settings[Setting::fulltradesize]);
  if (size <= low) {
    return trade;
  }
  return size >= high ? 0 : trade * (high - size) / (high - low);
}

/// Splits trade into science, gold and luxury. Leftover points go to the largest remainders.
OutputAmounts split_trade(int trade, TaxRates rates) {
  constexpr std::array order{OutputType::science, OutputType::gold, OutputType::luxury};
  OutputAmounts shares;
  OutputAmounts remainders;
  int left = std::max(trade, 0);
  const std::array hundredths{left * rates.science, left * rates.tax, left * rates.luxury};
  for (std::size_t i = 0; i < order.size(); ++i) {
    shares[order[i]] = hundredths[i] / 100;
    remainders[order[i]] = hundredths[i] % 100;
    left -= shares[order[i]];
  }
  for (; left > 0; --left) {
    const OutputType next = *std::ranges::min_element(
        order, {}, [&](OutputType each) { return std::pair(-remainders[each], shares[each]); });
    ++shares[next];
    remainders[next] = -1;
  }
  return shares;
}

}  // namespace

OutputAmounts specialist_output(const GameFacts& game, CityId city, SpecialistId specialist) {
  Context context{.player = game.city(city).owner, .city = city, .specialist = specialist};
  OutputAmounts yield;
  for (const OutputType output : all_outputs) {
    context.output = output;
    yield[output] = as_yield(game, game.effect(EffectType::specialist_output, context),
                             {EffectType::specialist_output}, context);
  }
  return yield;
}

int specialist_count(const GameFacts& game, CityId city) {
  const SpecialistCounts& specialists = game.specialists(city);
  return std::accumulate(specialists.begin(), specialists.end(), 0);
}

OutputAmounts citizen_output(const GameFacts& game, CityId city) {
  const TileOutputCalculator value(game, city);
  OutputAmounts total;
  for (const TileId tile : city_tiles(game, city)) {
    if (game.tile(tile).worked_by == city) {
      total += value(tile);
    }
  }
  const SpecialistCounts& specialists = game.specialists(city);
  for (const SpecialistId kind : specialists.ids()) {
    if (specialists[kind] > 0) {
      const OutputAmounts each = specialist_output(game, city, kind);
      for (const OutputType output : all_outputs) {
        total[output] += specialists[kind] * each[output];
      }
    }
  }
  return total;
}

int output_bonus_pct(const GameFacts& game, CityId city, OutputType output) {
  const Context context = output_context(game, city, output);
  return std::max(0, percent_of(game, 100 + game.effect(EffectType::output_bonus, context),
                                100 + game.effect(EffectType::output_bonus_2, context)));
}

CityCalculator::CityCalculator(const GameFacts& game, CityId city)
    : game_(&game),
      city_(city),
      size_(game.city(city).size),
      rates_(rates_in_force(game, game.city(city).owner)),
      least_output_(game.rules().city.output_never_negative ? 0 : -max_stock),
      mood_(mood_factors(game, city)) {
  for (const OutputType output : all_outputs) {
    bonus_pct_[output] = output_bonus_pct(game, city, output);
    const int flat =
        game.effect(EffectType::output_bonus_absolute, output_context(game, city, output));
    flat_bonus_[output] =
        game.rules().city.flat_bonus_only_lowers ? std::min(flat, 0) : std::max(flat, 0);
  }
  for (const TradeRoute& route : game.city(city).routes) {
    extra_[OutputType::trade] += percent_of(game, route_value(game, city, route),
                                            100 + game.effect(EffectType::traderoute_pct, city));
  }
  if (game.effect(EffectType::happiness_to_gold, city) > 0) {
    extra_[OutputType::gold] = mood_.from_buildings + mood_.forced_content;
  }
  gather_waste();
  gather_surplus_waste();
  gather_usage();
}

void CityCalculator::gather_waste() {
  const GameFacts& game = *game_;
  std::optional<int> distance;
  for (const OutputType output : all_outputs) {
    const Context context = output_context(game, city_, output);
    const int absolute = game.effect(EffectType::output_waste_by_distance, context);
    const int relative = game.effect(EffectType::output_waste_by_rel_distance, context);
    WasteRate& waste = waste_[output];
    waste.level = game.effect(EffectType::output_waste, context);
    waste.by_distance = absolute > 0 || relative > 0;
    if (waste.by_distance && !distance && has_government_centre_) {
      distance = distance_to_government(game, city_);
      has_government_centre_ = distance.has_value();
    }
    if (waste.by_distance && distance) {
      const int span = std::max(game.grid().width(), game.grid().height());
      waste.level +=
          absolute * *distance / 100 + std::max(relative, 0) * 50 * *distance / 100 / span;
    }
    waste.reduction_pct = waste.level > 0 ? game.effect(EffectType::output_waste_pct, context) : 0;
  }
}

void CityCalculator::gather_surplus_waste() {
  const GameFacts& game = *game_;
  // Only a shortcut: without these effects every share is 0.
  if (!game.uses(EffectType::surplus_waste_pct) &&
      !game.uses(EffectType::surplus_waste_pct_by_rel_distance)) {
    return;
  }
  OutputAmounts shares;
  for (const OutputType output : all_outputs) {
    const Context context = output_context(game, city_, output);
    std::int64_t pct = game.effect(EffectType::surplus_waste_pct, context);
    if (const std::int64_t relative =
            game.effect(EffectType::surplus_waste_pct_by_rel_distance, context);
        relative > 0) {
      const std::optional<int> distance = distance_to_government(game, city_);
      const int span = std::max(game.grid().width(), game.grid().height());
      pct = distance ? pct + relative * 50 * *distance / 100 / span : 100;
    }
    shares[output] = static_cast<int>(std::clamp<std::int64_t>(pct, 0, 100));
  }
  if (shares != OutputAmounts()) {
    surplus_waste_pct_ = shares;
  }
}

void CityCalculator::waste_surplus(CityFigures& figures) const {
  for (const OutputType output : all_outputs) {
    const int wasted =
        percent_of(*game_, std::max(figures.surplus[output], 0), (*surplus_waste_pct_)[output]);
    figures.usage[output] += wasted;
    figures.surplus[output] -= wasted;
    figures.gold_upkeep += output == OutputType::gold ? wasted : 0;
  }
}

void CityCalculator::gather_usage() {
  const CityRules& rules = game_->rules().city;
  const int buildings = total_building_upkeep(*game_, city_);
  usage_ = total_unit_upkeep(*game_, city_);
  usage_[OutputType::food] += rules.food_cost * size_;
  gold_upkeep_ = usage_[OutputType::gold] + buildings;
  switch (rules.gold_upkeep_style) {
    case GoldUpkeepStyle::city: usage_[OutputType::gold] = gold_upkeep_; break;
    case GoldUpkeepStyle::mixed: usage_[OutputType::gold] = buildings; break;
    case GoldUpkeepStyle::nation: usage_[OutputType::gold] = 0; break;
  }
}

int CityCalculator::loss(OutputType output, int amount) const {
  const WasteRate& waste = waste_[output];
  const int by_size =
      output == OutputType::trade ? small_city_loss(game_->settings(), size_, amount) : 0;
  const int rest = amount - by_size;
  if (rest > 0 && waste.by_distance && !has_government_centre_) {
    return amount;
  }
  int lost = waste.level > 0 ? percent_of(*game_, rest, waste.level) : 0;
  lost -= percent_of(*game_, lost, waste.reduction_pct);
  return std::min(std::max(lost, 0), rest) + by_size;
}

CityFigures CityCalculator::figures(const OutputAmounts& base, int specialists) const {
  CityFigures result{.base = base, .usage = usage_, .gold_upkeep = gold_upkeep_};
  OutputAmounts gross = base;
  gross += extra_;
  const auto boosted = [&](OutputType output) {
    const std::int64_t amount =
        std::int64_t{gross[output]} * bonus_pct_[output] / 100 + flat_bonus_[output];
    if (amount < -max_stock || amount > max_stock) [[unlikely]] {
      report_cap(
          *game_, CappedQuantity::output,
          {EffectType::output_bonus, EffectType::output_bonus_2, EffectType::output_bonus_absolute},
          output_context(*game_, city_, output));
    }
    return static_cast<int>(std::clamp<std::int64_t>(amount, least_output_, max_stock));
  };
  // Waste is computed before trade is split, so the gold, luxury and science that come from trade
  // are not wasted a second time.
  for (const OutputType output : all_outputs) {
    result.waste[output] = loss(output, boosted(output));
  }
  gross += split_trade(
      boosted(OutputType::trade) - result.waste[OutputType::trade] - usage_[OutputType::trade],
      rates_);
  OutputAmounts& made = result.production;
  for (const OutputType output : all_outputs) {
    made[output] = boosted(output) - result.waste[output];
  }

  const CityRules& rules = game_->rules().city;
  result.mood = mood_of(rules, mood_, specialists, made[OutputType::luxury]);
  result.happy = is_happy(rules, result.mood, size_);
  result.celebrating = result.happy && game_->was_happy(city_);
  if (result.mood.in_disorder()) {
    made[OutputType::gold] = 0;
    made[OutputType::science] = 0;
    made[OutputType::food] = std::min(made[OutputType::food], usage_[OutputType::food]);
    made[OutputType::shield] = std::min(made[OutputType::shield], usage_[OutputType::shield]);
  }
  result.surplus = made;
  result.surplus -= usage_;
  if (surplus_waste_pct_) [[unlikely]] {
    waste_surplus(result);
  }
  return result;
}

int CityCalculator::pollution(const CityFigures& figures) const {
  const auto factor = [&](EffectType type) { return 100 + game_->effect(type, city_); };
  const int gross =
      percent_of(*game_, figures.base[OutputType::shield], bonus_pct_[OutputType::shield]) +
      flat_bonus_[OutputType::shield];
  const int shields = gross - loss(OutputType::shield, gross);
  const int crowding =
      percent_of(*game_, factor(EffectType::pollu_pop_pct), factor(EffectType::pollu_pop_pct_2));
  const int from_trade = percent_of(*game_, figures.production[OutputType::trade],
                                    std::max(0, game_->effect(EffectType::pollu_trade_pct, city_)));
  return std::max(
      0, from_trade + percent_of(*game_, shields, std::max(0, factor(EffectType::pollu_prod_pct))) +
             percent_of(*game_, size_, std::max(0, crowding)) + game_->rules().city.base_pollution);
}

CityFigures city_figures(const GameFacts& game, CityId city) {
  const CityCalculator calculator(game, city);
  CityFigures figures =
      calculator.figures(citizen_output(game, city), specialist_count(game, city));
  figures.pollution = calculator.pollution(figures);
  return figures;
}

}  // namespace civrules
