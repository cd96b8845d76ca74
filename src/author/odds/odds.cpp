#include "author/odds/odds.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <queue>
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

/// The results of one die, the likeliest first. Between two neighbouring edges, every roll passes
/// the same effects.
Results results_of(const std::vector<Window>& windows) {
  // At each edge, the effects that begin or cease to pass.
  std::map<double, Effects> edges{{1, {}}};
  for (const Window& window : windows) {
    edges[window.from].push_back(window.effect);
    edges[window.to].push_back(window.effect);
  }
  std::map<Effects, double> chances;
  std::set<EventEffectId> passed;
  double roll = 0;
  for (const auto& [edge, changing] : edges) {
    if (edge > roll) {
      chances[Effects(passed.begin(), passed.end())] += edge - std::exchange(roll, edge);
    }
    for (const EventEffectId effect : changing) {
      if (passed.erase(effect) == 0) {
        passed.insert(effect);
      }
    }
  }
  Results results;
  for (const auto& [effects, chance] : chances) {
    results.push_back({effects, chance});
  }
  std::ranges::stable_sort(results, std::greater(), &EventResult::chance);
  return results;
}

/// Gives the joint results of independent dice by falling chance, each for about the cost of
/// writing it out.
///
/// In the first, every die has its likeliest result. Each other is an earlier one with one more die
/// changed. The dice are ordered by how little their first change costs, so a result has at most
/// three successors, none of them likelier, and every result is reached just once.
class JointResults {
 public:
  explicit JointResults(std::vector<Results> dice) : dice_(std::move(dice)) {
    Choice first;
    for (const Results& die : dice_) {
      usual_.insert(usual_.end(), die[0].effects.begin(), die[0].effects.end());
      first.chance *= die[0].chance;
    }
    std::ranges::sort(usual_);
    std::erase_if(dice_, [](const Results& die) { return die.size() == 1; });
    std::ranges::stable_sort(dice_, std::greater(),
                             [](const Results& die) { return die[1].chance / die[0].chance; });
    add(first);
  }

  bool at_end() const { return waiting_.empty(); }
  /// That of the result that next() will give.
  double next_chance() const { return choices_[waiting_.top().second].chance; }

  EventResult next() {
    const std::size_t at = waiting_.top().second;
    waiting_.pop();
    const Choice choice = choices_[at];
    if (at == 0) {
      offer(0, 0, 1);
    } else {
      offer(choice.base, choice.die, choice.rank + 1);
      if (choice.rank == 1) {
        offer(choice.base, choice.die + 1, 1);
      }
      offer(at, choice.die + 1, 1);
    }
    return {effects_of(at), choice.chance};
  }

 private:
  /// The choice `base`, but with the result of this rank on a later die than any that it changes.
  struct Choice {
    std::size_t base = 0;
    std::size_t die = 0;
    std::size_t rank = 0;
    double chance = 1;
    /// The first choice's chance over this one's. With thousands of dice, those round to 0.
    double rarity = 1;
  };
  /// A rarity, and a position in `choices_`.
  using Waiting = std::pair<double, std::size_t>;

  void add(const Choice& choice) {
    waiting_.emplace(choice.rarity, choices_.size());
    choices_.push_back(choice);
  }

  void offer(std::size_t base, std::size_t die, std::size_t rank) {
    if (die < dice_.size() && rank < dice_[die].size()) {
      const double usual = dice_[die][0].chance;
      const double chosen = dice_[die][rank].chance;
      add({base, die, rank, choices_[base].chance / usual * chosen,
           choices_[base].rarity * (usual / chosen)});
    }
  }

  Effects effects_of(std::size_t at) const {
    Effects lost;
    Effects gained;
    for (; at > 0; at = choices_[at].base) {
      const Results& die = dice_[choices_[at].die];
      std::ranges::copy(die[0].effects, std::back_inserter(lost));
      std::ranges::copy(die[choices_[at].rank].effects, std::back_inserter(gained));
    }
    std::ranges::sort(lost);
    Effects effects;
    std::ranges::set_difference(usual_, lost, std::back_inserter(effects));
    std::ranges::sort(gained);
    const auto middle = effects.insert(effects.end(), gained.begin(), gained.end());
    std::ranges::inplace_merge(effects, middle);
    return effects;
  }

  std::vector<Results> dice_;
  /// The effects of the first result.
  Effects usual_;
  std::vector<Choice> choices_;
  std::priority_queue<Waiting, std::vector<Waiting>, std::greater<>> waiting_;
};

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
  EventOdds odds;
  std::vector<Results> rolls;
  for (const auto& [die, windows] : dice) {
    const Results& results = rolls.emplace_back(results_of(windows));
    const auto blank = std::ranges::find(results, Effects(), &EventResult::effects);
    odds.nothing *= blank != results.end() ? blank->chance : 0;
  }
  JointResults joint(std::move(rolls));
  double listed = 0;
  while (!joint.at_end() && odds.results.size() < most) {
    listed += odds.results.emplace_back(joint.next()).chance;
  }
  // Rounding may have put near-equal chances out of order, or hidden a tiny rest.
  std::ranges::stable_sort(odds.results, std::greater(), &EventResult::chance);
  odds.unlisted = joint.at_end() ? 0 : std::max(1 - listed, joint.next_chance());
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
