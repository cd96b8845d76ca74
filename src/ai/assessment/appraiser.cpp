#include "ai/assessment/appraiser.hpp"

#include <algorithm>
#include <utility>

#include "ai/assessment/effect_worth.hpp"
#include "ai/assessment/outcome_worth.hpp"

namespace civrules::ai {
namespace {

constexpr int deepest_appraisal = 7;
constexpr int most_appraisal_steps = 250;

/// A wonder is judged by the city that builds it, which is better than most.
constexpr double other_city_share = 0.6;
/// The part of a building's worth that is gained by unlocking it: it must still be built, and not
/// everywhere.
constexpr double building_share = 0.4;
constexpr double wonder_share = 0.2;
constexpr double discovery_share = 0.3;
/// Cities grow, so a government is worth more by the time it is known than it seems today.
constexpr double government_factor = 3.5;
/// What a good building brings in a turn, for each shield that it costs.
constexpr double usual_return = 0.15;
/// The share of an event's firings that are about any one building, tech or action.
constexpr double one_topic_share = 0.1;

// As shares of all that the empire yields.
constexpr double any_tech_share = 0.005;
constexpr double extra_share = 0.02;
constexpr double bonus_tech_share = 0.03;
constexpr double attacker_share = 0.05;
constexpr double conquerors_attacker_share = 0.15;

/// What it is worth to double the merit of the best type for the purpose, or to get the first.
double share_for(const ActingPlayer& player, UnitPurpose purpose) {
  switch (purpose) {
    case UnitPurpose::found: return 0.2;
    case UnitPurpose::work: return 0.08;
    case UnitPurpose::carry: return 0.07;
    case UnitPurpose::defend: return 0.05;
    case UnitPurpose::attack:
      return player.strategy().aims_at_conquest() ? conquerors_attacker_share : attacker_share;
    case UnitPurpose::trade: return 0.02;
    case UnitPurpose::skirmish: return 0.015;
    case UnitPurpose::bombard:
    case UnitPurpose::sea_fight:
    case UnitPurpose::air_strike: return 0.01;
    case UnitPurpose::missile_strike:
    case UnitPurpose::spy: return 0.003;
    case UnitPurpose::police:
    case UnitPurpose::scout: break;
  }
  return 0;
}

bool names_a_topic(const EventType& event, const Condition& condition) {
  return event.topic && std::ranges::any_of(literals(condition), [&](const ConditionLiteral& row) {
           return row.present && row.requirement().kind == event.topic &&
                  row.requirement().range == Range::local;
         });
}

}  // namespace

double Appraiser::nested(const auto& appraise) {
  steps_left_ = depth_ == 0 ? most_appraisal_steps : steps_left_ - 1;
  if (depth_ == deepest_appraisal || steps_left_ <= 0) {
    return 0;
  }
  ++depth_;
  const double worth = appraise();
  --depth_;
  return worth;
}

double Appraiser::as_one_of_its_kind(BuildItem item, const SurveyedCity& city,
                                     const auto& appraise) {
  const auto has_it = [&](const SurveyedCity& other) {
    return other.id != city.id &&
           (view_.data(other.id).production == item ||
            (item.building && view_.city(other.id).buildings.contains(item.building)));
  };
  const auto is_one = [&](UnitId unit) { return view_.unit(unit).type == item.unit; };
  const bool before = std::exchange(
      has_another_, std::ranges::any_of(empire_.cities, has_it) ||
                        (item.unit && std::ranges::any_of(view_.player().units, is_one)));
  const double worth = appraise();
  has_another_ = before;
  return worth;
}

double Appraiser::all_cities() const {
  return 1 + other_city_share * (empire_.city_count() - 1);
}

double Appraiser::worth_of(const Grants& grants, const SurveyedCity& city, double cities) {
  return nested([&] {
    return ai::worth_of(player_, empire_, city, grants.effects,
                        {.cities = all_cities(), .has_another = has_another_}) +
           worth_of_events(grants, city) + worth_of_unlocks(grants, city, cities);
  });
}

double Appraiser::worth_of(BuildingId building, const SurveyedCity& city) {
  const double cities = player_.rules.buildings[building].is_wonder() ? all_cities() : 1;
  return as_one_of_its_kind(
             building, city,
             [&] { return worth_of(player_.analysis.buildings[building], city, cities); }) -
         view_.upkeep(city.id, building) * output_worth[OutputType::gold];
}

double Appraiser::worth_of(UnitTypeId type, const SurveyedCity& city) {
  const Grants& grants = player_.analysis.unit_types[type];
  return grants.events.empty() ? 0 : as_one_of_its_kind(type, city, [&] {
    return nested([&] { return worth_of_events(grants, city, type); });
  });
}

double Appraiser::worth_of_events(TechId tech) {
  return nested([&] {
    return worth_of_events(player_.analysis.techs[tech], *sample_cities(empire_).front());
  });
}

bool Appraiser::does_harm(BuildingId building, const SurveyedCity& city) {
  const Grants& grants = player_.analysis.buildings[building];
  double worth = 0;
  for (const GrantedEvent& event : grants.events) {
    worth += event.is_one_off ? 0 : nested([&] { return worth_of(event, city, {}); });
  }
  if (worth >= 0 || grants.effects.empty()) {
    return worth < 0;
  }
  // Some effects seem to add nothing once they are in force, so the price is evidence too.
  return worth +
             std::max(ai::worth_of(player_, empire_, city, grants.effects, {.is_in_force = true}),
                      usual_return * view_.cost(city.id, building)) <
         0;
}

double Appraiser::worth_of(TechId tech) {
  const Grants& grants = player_.analysis.techs[tech];
  const SurveyedCity& city = *sample_cities(empire_).front();
  const bool has_bonus = player_.rules.techs[tech].flags.contains(TechFlag::bonus_tech);
  const double share = any_tech_share + (has_bonus ? bonus_tech_share : 0);
  // What a tech makes obsolete is no reason to stay ignorant, since rivals learn it too.
  const double effects =
      std::max(0.0, ai::worth_of(player_, empire_, city, grants.effects, {.cities = all_cities()}));
  looks_ahead_ = true;
  const double others = nested([&] {
    return worth_of_events(grants, city) + worth_of_unlocks(grants, city, empire_.city_count());
  });
  looks_ahead_ = false;
  return share * empire_worth(empire_) + effects + others;
}

double Appraiser::worth_of(GovernmentId government) {
  const Grants& grants = player_.analysis.governments[government];
  const std::vector<const SurveyedCity*> sample = sample_cities(empire_);
  const EffectTerms terms{.cities = static_cast<double>(empire_.city_count()),
                          .is_in_force = government == view_.player().government};
  double worth = 0;
  for (const SurveyedCity* city : sample) {
    worth += ai::worth_of(player_, empire_, *city, grants.effects, terms) +
             nested([&] { return worth_of_events(grants, *city); });
  }
  return worth / static_cast<double>(sample.size());
}

double Appraiser::worth_of_unlocks(const Grants& grants, const SurveyedCity& city, double cities) {
  double worth = extra_share * grants.extras * empire_worth(empire_);
  for (const UnitTypeId type : grants.units) {
    worth += worth_of_unlocked(type, city) * cities / empire_.city_count();
  }
  for (const BuildingId building : grants.buildings) {
    worth += worth_of_unlocked(building, city, cities);
  }
  for (const DiscoveryId discovery : grants.discoveries) {
    worth += discovery_share * cities * worth_of(player_.analysis.discoveries[discovery], city);
  }
  for (const GovernmentId government : grants.governments) {
    if (!present_government_) {
      present_government_ = 0;  // Its own events may lead back here.
      present_government_ = worth_of(view_.player().government);
    }
    worth += government_factor * std::max(0.0, worth_of(government) - *present_government_);
  }
  return worth;
}

double Appraiser::worth_of_unlocked(BuildingId building, const SurveyedCity& city, double cities) {
  const bool is_wonder = player_.rules.buildings[building].is_wonder();
  const bool is_in_sight = (looks_ahead_ && depth_ == 1) ||
                           view_.player().techs.includes(player_.analysis.required_techs[building]);
  if (!is_in_sight || (is_wonder && view_.was_built(building))) {
    return 0;
  }
  return std::max(0.0, worth_of(building, city)) *
         (is_wonder ? wonder_share : building_share * cities);
}

double Appraiser::worth_of_unlocked(UnitTypeId type, const SurveyedCity& city) {
  if (!(looks_ahead_ && depth_ == 1) &&
      !view_.player().techs.contains(player_.rules.unit_types[type].tech_req)) {
    return 0;
  }
  double share = 0;
  for (std::size_t i = 0; i < unit_purpose_count; ++i) {
    const auto purpose = static_cast<UnitPurpose>(i);
    const double merit = merit_of(player_, type, purpose);
    if (merit > 0 && !merits_[i]) {
      const UnitTypeId best = best_unit_type(player_, purpose);
      merits_[i] = best ? merit_of(player_, best, purpose) : 0;
    }
    if (const double best = merits_[i].value_or(0); merit > best) {
      share += share_for(player_, purpose) * (best > 0 ? std::min(1.0, merit / best - 1) : 1);
    }
  }
  const double events = worth_of(type, city);
  return share * empire_worth(empire_) +
         building_share * empire_.city_count() * std::max(0.0, events);
}

double Appraiser::worth_of_events(const Grants& grants, const SurveyedCity& city, UnitTypeId type) {
  double worth = 0;
  for (const GrantedEvent& event : grants.events) {
    worth += worth_of(event, city, type);
  }
  // A victory is priced for a choice, where nothing may outweigh it.
  const double most = std::max(empire_worth(empire_), 1e6);
  return std::clamp(worth, -most, most);
}

double Appraiser::worth_of(const GrantedEvent& event, const SurveyedCity& city, UnitTypeId type) {
  using enum GrantedEvent::Link;
  const EventEffect& rule = player_.rules.event_effects[event.rule];
  const EventType& kind = player_.rules.events[rule.event];
  const ContextSlots parts =
      event.link == target
          ? picked_slots(player_.rules.targets[player_.rules.outcomes[event.outcome].target],
                         kind.parts)
          : kind.parts;
  const Context context = imagined_context(parts, city, type);
  const bool is_counted = event.link == count_in_requirement || event.link == amount;
  const bool lacks_city = event.range == Range::city && !context.city && !is_counted;
  // The unit and the other player who stand in say nothing of the real ones.
  const Context known{
      .city = is_counted ? city.id : context.city, .tile = context.tile, .unit_type = type};
  if (steps_left_ < 0 || lacks_city ||
      (has_another_ && rule.once && rule.once != OnceScope::city && !is_counted) ||
      !player_.may_hold(event.other_requirements, known)) {
    return 0;
  }
  const EventRate rate = player_.analysis.event_rates[rule.event];
  double occasions = rate.per_turn * horizon_turns;
  if (event.is_one_off) {
    occasions = 1;
  } else if ((is_counted || event.range >= Range::continent) &&
             rate.scope != EventRate::Scope::player) {
    occasions *= static_cast<double>(
        rate.scope == EventRate::Scope::unit ? view_.player().units.size() : empire_.cities.size());
  }
  if (!event.is_one_off && names_a_topic(kind, event.other_requirements)) {
    occasions *= one_topic_share;
  }
  const double times = expected_firings(event.rule, context, occasions);
  return event.share / horizon_turns *
         (event.link == amount ? total_of_greater_amount(event, context, times)
                               : total_of(event.outcome, context, times, event.link == target));
}

double Appraiser::total_of_greater_amount(const GrantedEvent& event, const Context& context,
                                          double times) {
  const auto amount_with = [&](std::int64_t more) {
    return middle_of(
        bounds_of(player_.rules.outcomes[event.outcome].amount, [&](const Formula& word) {
          const AmountRange now = view_.bounds(word, context).value_or(AmountRange{0, 0});
          const bool is_it = word.op == event.word.op && word.number == event.word.number;
          return is_it ? AmountRange{now.min + more, now.max + more} : now;
        }));
  };
  const auto gain = static_cast<std::int64_t>(
      std::clamp<double>(amount_with(1) - amount_with(0), any_sign.min, any_sign.max));
  return nested([&] {
    return total_of(
        {.outcome = event.outcome, .context = context, .amount = AmountRange{gain, gain}}, times);
  });
}

double Appraiser::expected_firings(EventEffectId id, const Context& context,
                                   double occasions) const {
  const EventEffect& rule = player_.rules.event_effects[id];
  const auto number = [&](const Formula& formula, double otherwise) {
    const std::optional<AmountRange> range = view_.bounds(formula, context);
    return range ? std::clamp<double>(middle_of(*range), any_sign.min, any_sign.max) : otherwise;
  };
  if (rule.chance) {
    RollRange roll = *rule.chance;
    if (const auto& formulas = rule.chance->formulas) {
      roll = {static_cast<int>(number((*formulas)[0], 0)),
              static_cast<int>(number((*formulas)[1], 1)),
              static_cast<int>(number((*formulas)[2], 2))};
    }
    occasions *= chance_of(roll);
  }
  if (!rule.once) {
    return occasions;
  }
  const double wait = rule.cooldown ? number(*rule.cooldown, horizon_turns) : horizon_turns;
  return view_.is_used_up(id, context) ? 0
                                       : std::min(occasions, horizon_turns / std::max(wait, 1.0));
}

Context Appraiser::imagined_context(ContextSlots parts, const SurveyedCity& city,
                                    UnitTypeId type) const {
  Context context{.player = view_.me()};
  context.city = parts.contains(ContextSlot::city) ? city.id : CityId();
  context.tile = parts.contains(ContextSlot::tile) ? city.tile : TileId();
  const std::vector<UnitId>& units = view_.player().units;
  if (parts.contains(ContextSlot::unit) && !units.empty()) {
    const auto inside =
        std::ranges::find(units, city.tile, [&](UnitId unit) { return player_.tile_of(unit); });
    context.unit = inside != units.end() ? *inside : units.front();
    context.unit_type = type ? type : view_.unit(context.unit).type;
  }
  if (parts.contains(ContextSlot::other_player) && !player_.strategy().rivals.empty()) {
    context.other_player = player_.strategy().rivals.front().id;
  }
  return context;
}

double Appraiser::total_of(const OutcomeForecast& forecast, double times) {
  return worth_of_outcome(*this, player_, empire_, forecast, times);
}

double Appraiser::total_of(OutcomeId outcome, const Context& context, double times, bool is_aimed) {
  return times <= 0 ? 0 : nested([&] {
    double total = 0;
    for (const OutcomeForecast& forecast : view_.forecast(outcome, context, is_aimed)) {
      total += total_of(forecast, times);
    }
    return total;
  });
}

double Appraiser::total_of_firing(EventEffectId rule, const SurveyedCity& city) {
  const EventEffect& its = player_.rules.event_effects[rule];
  return total_of(its.outcome, imagined_context(player_.rules.events[its.event].parts, city, {}),
                  1);
}

double Appraiser::total_of(EventId event, const Context& context, double times) {
  double total = 0;
  for (const EventEffectId id : player_.analysis.rules_of_event[event]) {
    const EventEffect& rule = player_.rules.event_effects[id];
    if (steps_left_ >= 0 && player_.may_hold(rule.condition, context)) {
      total += total_of(rule.outcome, context, expected_firings(id, context, times));
    }
  }
  return total;
}

}  // namespace civrules::ai
