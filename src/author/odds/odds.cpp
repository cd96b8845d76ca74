#include "author/odds/odds.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <set>

#include "command/explanation.hpp"
#include "engine/cells.hpp"
#include "engine/evaluate.hpp"
#include "game/turn.hpp"

namespace civrules::author {
namespace {

using Effects = std::vector<EventEffectId>;
using Results = std::vector<EventResult>;

/// The rolls in [0, 1) that an effect passes. Division rounds equal fractions alike, so 1/3 and
/// 2/6 make one edge.
struct Window {
  EventEffectId effect;
  double from = 0;
  double to = 1;
};

Window window_of(EventEffectId effect, const RandomRange& range) {
  const auto edge = [&](int face) {
    return std::clamp(face, 0, range.sides) / static_cast<double>(range.sides);
  };
  return {effect, edge(range.low), edge(range.high)};
}

/// The results of one die. Between two neighbouring edges, every roll passes the same effects.
Results results_of(const std::vector<Window>& windows) {
  std::set<double> edges{1};
  for (const Window& window : windows) {
    edges.insert({window.from, window.to});
  }
  edges.erase(0);
  std::map<Effects, double> chances;
  double roll = 0;
  for (const double edge : edges) {
    Effects passed;
    for (const Window& window : windows) {
      if (window.from <= roll && roll < window.to) {
        passed.push_back(window.effect);
      }
    }
    chances[passed] += edge - std::exchange(roll, edge);
  }
  Results results;
  for (const auto& [effects, chance] : chances) {
    results.push_back({effects, chance});
  }
  return results;
}

/// Adds one die. A result that is dropped here could not be among the likeliest later, since each
/// of those kept would beat it on the same rolls of the dice to come.
void add_die(EventOdds& odds, const Results& die, std::size_t most) {
  Results joint;
  for (const EventResult& before : odds.results) {
    for (const EventResult& rolled : die) {
      EventResult& both = joint.emplace_back(EventResult{{}, before.chance * rolled.chance});
      std::ranges::merge(before.effects, rolled.effects, std::back_inserter(both.effects));
    }
  }
  std::ranges::stable_sort(joint, std::greater(), &EventResult::chance);
  for (; joint.size() > most; joint.pop_back()) {
    odds.unlisted += joint.back().chance;
  }
  odds.results = std::move(joint);
  odds.nothing *= die.front().effects.empty() ? die.front().chance : 0;
}

/// A wait is uniform up to this many turns, and then rounded up.
double span_of_wait(const game::Game& game, CityId city, const Discovery& rule) {
  auto days = static_cast<double>(rule.days);
  for (const Factor& factor : rule.factors) {
    days *= factor_value(game.world, factor, cell_of(game.world, city));
  }
  // The upper bound keeps a count of turns within 64 bits.
  return std::clamp(days / static_cast<double>(discovery_days(game)), 1.0, 0x1p62);
}

}  // namespace

EventOdds event_odds(const World& world, EventId event, const Context& context, std::size_t most) {
  // Those that need no roll count as one more die.
  std::map<DieId, std::vector<Window>> dice;
  for (const EventEffectId id : world.rules().event_effects.ids()) {
    const EventEffect& rule = world.rules().event_effects[id];
    if (rule.event == event && chance_to_fire(world, id, context) > 0) {
      dice[rule.chance ? rule.chance->die : DieId()].push_back(
          rule.chance ? window_of(id, *rule.chance) : Window{id});
    }
  }
  EventOdds odds{.results = {{.chance = 1}}};
  for (const auto& [die, windows] : dice) {
    add_die(odds, results_of(windows), most);
  }
  return odds;
}

DiscoveryOdds discovery_odds(const game::Game& game, CityId city, DiscoveryId discovery) {
  const Group::Progress& progress = game.city(city).group.discoveries[discovery];
  const Discovery& rule = game.rules().discoveries[discovery];
  DiscoveryOdds odds{.held = progress.held,
                     .can_gain = holds(game.world, rule.gain, game.world.context(city))};
  if (progress.due > 0) {
    odds.due_in = command::turns_for(game, progress.due - game.state.discovery_clock.today);
  }
  const double span = span_of_wait(game, city, rule);
  for (const double share : {0.0, 0.1, 0.25, 0.5, 0.75, 0.9, 1.0}) {
    // So that the rounding of the factors does not add a turn.
    constexpr double slack = 1 - 0x1p-48;
    const double turns = std::max(std::ceil(share * span * slack), 1.0);
    const auto whole = static_cast<std::int64_t>(turns);
    if (odds.milestones.empty() || odds.milestones.back().turns < whole) {
      odds.milestones.push_back({whole, turns / span});
    }
  }
  odds.milestones.back().chance = 1;
  const auto longest = static_cast<double>(odds.milestones.back().turns);
  odds.mean = longest - longest * (longest - 1) / (2 * span);
  return odds;
}

}  // namespace civrules::author
