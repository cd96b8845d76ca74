#include "ai/assessment/event_rates.hpp"

#include <algorithm>

namespace civrules::ai {
namespace {

/// For an event that no rule fires directly, as a script, an option or a sequel may.
constexpr EventRate rare_event{0.02};
/// How many of a ruleset's own events may lead one to the next.
constexpr int longest_event_chain = 3;

/// Rough figures for the middle of a game.
EventRate usual_rate(Event event) {
  using enum EventRate::Scope;
  switch (event) {
    case Event::turn_start: return {1, player};
    case Event::tech_researched: return {0.25, player};
    case Event::city_built: return {0.08, player};
    case Event::city_taken: return {0.04, player};
    case Event::first_contact:
    case Event::government_changed:
    case Event::variable_expired: return {0.02, player};
    case Event::city_destroyed:
    case Event::war_declared:
    case Event::achievement_gained: return {0.01, player};

    case Event::city_turn: return {1, city};
    case Event::city_grew:
    case Event::unit_built: return {0.08, city};
    case Event::building_built: return {0.06, city};
    case Event::discovery_gained: return {0.02, city};
    case Event::city_lost:
    case Event::disaster:
    case Event::discovery_lost: return {0.004, city};

    case Event::unit_turn: return {1, unit};
    case Event::unit_moved: return {0.6, unit};
    case Event::action_done: return {0.05, unit};
    case Event::combat_won:
    case Event::unit_lost: return {0.02, unit};
    case Event::hut:
    case Event::action_received: return {0.005, unit};
    case Event::hut_frighten: return {0.001, unit};

    // These are past before anybody decides anything.
    case Event::game_start:
    case Event::map_generated: break;
  }
  return {};
}

}  // namespace

double chance_of(const RollRange& range) {
  const double passing = std::min(range.high, range.sides) - std::max<double>(range.low, 0);
  return std::clamp(passing / std::max(1, range.sides), 0.0, 1.0);
}

IdVector<EventId, EventRate> estimate_event_rates(const Ruleset& rules) {
  IdVector<EventId, EventRate> rates;
  for (const EventId id : rules.events.ids()) {
    rates.add(is_built_in(id) ? usual_rate(static_cast<Event>(id.index())) : rare_event);
  }
  for (int link = 0; link < longest_event_chain; ++link) {
    for (const EventEffect& rule : rules.event_effects) {
      if (!rule.outcome || rules.outcomes[rule.outcome].kind != OutcomeKind::fire_event) {
        continue;
      }
      const auto fired = rules.outcomes[rule.outcome].as<EventId>();
      EventRate rate = rates[rule.event];
      rate.per_turn *= rule.chance ? chance_of(*rule.chance) : 1;
      if (!is_built_in(fired) && rate.per_turn > rates[fired].per_turn) {
        rates[fired] = rate;
      }
    }
  }
  return rates;
}

}  // namespace civrules::ai
