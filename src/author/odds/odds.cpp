#include "author/odds/odds.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <queue>
#include <set>

#include "command/explanation.hpp"
#include "command/story_explanation.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/discoveries/cells.hpp"
#include "engine/events/formula_value.hpp"
#include "engine/events/pick_chances.hpp"
#include "game/turn.hpp"

namespace civrules::author {
namespace {

using EventEffectIds = std::vector<EventEffectId>;
using DieEffectCombinations = std::vector<FiredEffectCombination>;

/// The rolls, scaled to [0, 1), for which an effect fires. Division rounds equal fractions alike,
/// so 1/3 and 2/6 are the same edge.
struct RollInterval {
  EventEffectId effect;
  double from = 0;
  double to = 1;
};

RollInterval interval_of(EventEffectId effect, const RollRange& range) {
  const auto edge = [&](int face) {
    return std::clamp(face, 0, range.sides) / static_cast<double>(range.sides);
  };
  return {effect, edge(range.low), edge(range.high)};
}

/// The results of one die, the likeliest first. Between two neighbouring edges, every roll fires
/// the same effects.
DieEffectCombinations results_of(const std::vector<RollInterval>& intervals) {
  // At each edge, the effects that start or stop firing.
  std::map<double, EventEffectIds> edges{{1, {}}};
  for (const RollInterval& interval : intervals) {
    edges[interval.from].push_back(interval.effect);
    edges[interval.to].push_back(interval.effect);
  }
  std::map<EventEffectIds, double> chances;
  std::set<EventEffectId> passed;
  double roll = 0;
  for (const auto& [edge, changing] : edges) {
    if (edge > roll) {
      chances[EventEffectIds(passed.begin(), passed.end())] += edge - std::exchange(roll, edge);
    }
    for (const EventEffectId effect : changing) {
      if (passed.erase(effect) == 0) {
        passed.insert(effect);
      }
    }
  }
  DieEffectCombinations results;
  for (const auto& [effects, chance] : chances) {
    results.push_back({effects, chance});
  }
  std::ranges::stable_sort(results, std::greater(), &FiredEffectCombination::chance);
  return results;
}

/// Enumerates the joint results of independent dice, the likeliest first. Each takes time roughly
/// in proportion to its size.
///
/// In the first joint result, every die has its likeliest result. Each other is an earlier one with
/// one more die changed. The dice are ordered by how little their first change lowers the chance,
/// so a result has at most three successors, none of them likelier, and every result is reached
/// just once.
class JointResultEnumerator {
 public:
  explicit JointResultEnumerator(std::vector<DieEffectCombinations> dice) : dice_(std::move(dice)) {
    JointResult first;
    for (const DieEffectCombinations& die : dice_) {
      likeliest_effects_.insert(likeliest_effects_.end(), die[0].effects.begin(),
                                die[0].effects.end());
      first.chance *= die[0].chance;
    }
    std::ranges::sort(likeliest_effects_);
    std::erase_if(dice_, [](const DieEffectCombinations& die) { return die.size() == 1; });
    std::ranges::stable_sort(dice_, std::greater(), [](const DieEffectCombinations& die) {
      return die[1].chance / die[0].chance;
    });
    add(first);
  }

  bool at_end() const { return queue_.empty(); }
  /// The chance of the result that next() will give.
  double next_chance() const { return nodes_[queue_.top().second].chance; }

  FiredEffectCombination next() {
    const std::size_t at = queue_.top().second;
    queue_.pop();
    const JointResult node = nodes_[at];
    if (at == 0) {
      add_successor(0, 0, 1);
    } else {
      add_successor(node.base, node.die, node.rank + 1);
      if (node.rank == 1) {
        add_successor(node.base, node.die + 1, 1);
      }
      add_successor(at, node.die + 1, 1);
    }
    return {effects_of(at), node.chance};
  }

 private:
  /// A joint result: the same as `base`, except that `die` has its result of this `rank`. That die
  /// comes after every die that `base` changes.
  struct JointResult {
    std::size_t base = 0;
    std::size_t die = 0;
    std::size_t rank = 0;
    double chance = 1;
    /// The first joint result's chance divided by this one's. It orders the queue, because with
    /// thousands of dice the chances themselves round to 0.
    double rarity = 1;
  };
  /// A rarity, and a position in `nodes_`.
  using QueueEntry = std::pair<double, std::size_t>;

  void add(const JointResult& node) {
    queue_.emplace(node.rarity, nodes_.size());
    nodes_.push_back(node);
  }

  void add_successor(std::size_t base, std::size_t die, std::size_t rank) {
    if (die < dice_.size() && rank < dice_[die].size()) {
      const double usual = dice_[die][0].chance;
      const double chosen = dice_[die][rank].chance;
      add({base, die, rank, nodes_[base].chance / usual * chosen,
           nodes_[base].rarity * (usual / chosen)});
    }
  }

  EventEffectIds effects_of(std::size_t at) const {
    EventEffectIds lost;
    EventEffectIds gained;
    for (; at > 0; at = nodes_[at].base) {
      const DieEffectCombinations& die = dice_[nodes_[at].die];
      std::ranges::copy(die[0].effects, std::back_inserter(lost));
      std::ranges::copy(die[nodes_[at].rank].effects, std::back_inserter(gained));
    }
    std::ranges::sort(lost);
    EventEffectIds effects;
    std::ranges::set_difference(likeliest_effects_, lost, std::back_inserter(effects));
    std::ranges::sort(gained);
    const auto middle = effects.insert(effects.end(), gained.begin(), gained.end());
    std::ranges::inplace_merge(effects, middle);
    return effects;
  }

  std::vector<DieEffectCombinations> dice_;
  /// The effects of the first result.
  EventEffectIds likeliest_effects_;
  std::vector<JointResult> nodes_;
  std::priority_queue<QueueEntry, std::vector<QueueEntry>, std::greater<>> queue_;
};

/// A wait is drawn uniformly from 0 to this many turns, and then rounded up.
double max_wait_in_turns(const game::Game& game, CityId city, const Discovery& rule) {
  auto days = static_cast<double>(rule.days);
  for (const DiscoveryFactor& factor : rule.factors) {
    days *= factor_value(game.world, factor, cell_of(game.world, city));
  }
  // The upper bound keeps a count of turns within 64 bits.
  return std::clamp(days / static_cast<double>(discovery_days(game)), 1.0, 0x1p62);
}

}  // namespace

TargetOdds target_odds(const game::Game& game, EventTargetId target, const Context& context) {
  const EventTarget& rule = game.rules().targets[target];
  const TargetCandidates found = find_candidates(game.world, rule, context);
  const auto chances = pick_chances(found, rule.pick);
  if (!chances) {
    return {target};
  }
  std::vector<TargetOdds::Candidate> candidates;
  for (std::size_t at = 0; at < found.all.size(); ++at) {
    if ((*chances)[at] > 0) {
      candidates.push_back({command::thing_name(game, found.all[at].thing), (*chances)[at]});
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &TargetOdds::Candidate::chance);
  return {target, std::move(candidates)};
}

EventOdds event_odds(const game::Game& game, EventId event, const Context& context,
                     std::size_t most) {
  const Ruleset& rules = game.rules();
  EventOdds odds;
  // The effects that need no roll count as one more die.
  std::map<EventDieId, std::vector<RollInterval>> dice;
  std::set<EventTargetId> targets;
  for (const EventEffectId id : rules.event_effects.ids()) {
    const EventEffect& rule = rules.event_effects[id];
    if (rule.event != event || game.events.chance_to_fire(game.world, id, context) == 0) {
      continue;
    }
    RuleNumbers numbers(game.world, context);
    dice[rule.chance ? rule.chance->die : EventDieId()].push_back(
        rule.chance ? interval_of(id, roll_range(*rule.chance, numbers)) : RollInterval{id});
    if (const EventTargetId target = rules.outcomes[rule.outcome].target;
        target && targets.insert(target).second) {
      odds.targets.push_back(target_odds(game, target, context));
    }
  }
  std::vector<DieEffectCombinations> rolls;
  for (const auto& [die, intervals] : dice) {
    const DieEffectCombinations& results = rolls.emplace_back(results_of(intervals));
    const auto blank =
        std::ranges::find(results, EventEffectIds(), &FiredEffectCombination::effects);
    odds.nothing *= blank != results.end() ? blank->chance : 0;
  }
  JointResultEnumerator joint(std::move(rolls));
  double listed = 0;
  while (!joint.at_end() && odds.results.size() < most) {
    listed += odds.results.emplace_back(joint.next()).chance;
  }
  // Rounding may have put near-equal chances out of order, or hidden a tiny remainder.
  std::ranges::stable_sort(odds.results, std::greater(), &FiredEffectCombination::chance);
  odds.unlisted = joint.at_end() ? 0 : std::max(1 - listed, joint.next_chance());
  return odds;
}

DiscoveryOdds discovery_odds(const game::Game& game, CityId city, DiscoveryId discovery) {
  const CityDiscoveryState::DiscoveryProgress& progress =
      game.city(city).group.discoveries[discovery];
  const Discovery& rule = game.rules().discoveries[discovery];
  DiscoveryOdds odds{.held = progress.held,
                     .can_gain = holds(game.world, rule.gain, game.world.context(city))};
  if (progress.due > 0) {
    odds.due_in = command::turns_for(game, progress.due - game.state.discovery_clock.today);
  }
  const double span = max_wait_in_turns(game, city, rule);
  for (const double share : {0.0, 0.1, 0.25, 0.5, 0.75, 0.9, 1.0}) {
    // This keeps a rounding error in the factors from adding a turn.
    constexpr double slack = 1 - 0x1p-48;
    const double turns = std::max(std::ceil(share * span * slack), 1.0);
    const auto whole = static_cast<std::int64_t>(turns);
    if (odds.quantiles.empty() || odds.quantiles.back().turns < whole) {
      odds.quantiles.push_back({whole, turns / span});
    }
  }
  odds.quantiles.back().chance = 1;
  const auto longest = static_cast<double>(odds.quantiles.back().turns);
  odds.mean = longest - longest * (longest - 1) / (2 * span);
  return odds;
}

}  // namespace civrules::author
