#include "engine/events/targets.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/overloaded.hpp"
#include "engine/discoveries/cells.hpp"
#include "engine/events/formula_value.hpp"

namespace civrules {
namespace {

bool is_wanted_owner(const EventTarget& target, const Context& context, PlayerId owner) {
  switch (target.owners) {
    case TargetOwners::own: return owner && owner == context.player;
    case TargetOwners::other: return owner && owner == context.other_player;
    case TargetOwners::foreign: return owner && owner != context.player;
    case TargetOwners::any: break;
  }
  return true;
}

/// Collects the things that a target looks at, in no order and perhaps twice.
class ThingCollector {
 public:
  ThingCollector(const World& world, const EventTarget& target, const Context& context)
      : world_(world), target_(target), context_(context) {
    std::ranges::copy_if(world.players(), std::back_inserter(owners_),
                         [&](PlayerId id) { return is_wanted_owner(target, context, id); });
  }

  std::vector<TargetThing> collect(std::optional<int> reach) && {
    reach_ = reach;
    if (reach && *reach <= MapGrid::max_area_radius &&
        (2 * *reach + 1) * (2 * *reach + 1) < count_by_lists()) {
      for (const TileId tile : world_.grid().within(context_.tile, *reach)) {
        add_things_on(tile);
      }
    } else if (target_.kind == TargetKind::tile) {
      std::ranges::for_each(world_.grid().tiles(), [&](TileId tile) { add_if_near(tile, tile); });
    } else {
      std::ranges::for_each(owners_, [&](PlayerId owner) { add_things_of(owner); });
    }
    return std::move(things_);
  }

 private:
  /// How many things a search looks at if it does not go by the tiles in reach.
  std::int64_t count_by_lists() const {
    std::int64_t count = 0;
    for (const PlayerId id : owners_) {
      count += target_.kind != TargetKind::unit ? std::ssize(world_.player(id).cities) : 0;
      count += target_.kind != TargetKind::city ? std::ssize(world_.player(id).units) : 0;
    }
    return target_.kind == TargetKind::tile ? world_.grid().size() : count;
  }

  void add(TargetThing thing) {
    if (has_wanted_owner(world_, target_, context_, thing)) {
      things_.push_back(thing);
    }
  }
  void add_if_near(TargetThing thing, TileId tile) {
    if (!reach_ || (tile && world_.grid().step_distance(context_.tile, tile) <= *reach_)) {
      add(thing);
    }
  }

  /// A player is wherever it has a city or a unit.
  TargetThing itself_or_owner(TargetThing piece) const {
    return target_.kind == TargetKind::player ? owner_of(world_, piece) : piece;
  }

  void add_things_on(TileId id) {
    const Tile& tile = world_.tile(id);
    if (target_.kind == TargetKind::tile) {
      add(id);
      return;
    }
    if (tile.city && target_.kind != TargetKind::unit) {
      add(itself_or_owner(tile.city));
    }
    if (target_.kind != TargetKind::city) {
      std::ranges::for_each(tile.units, [&](UnitId unit) { add(itself_or_owner(unit)); });
    }
  }

  void add_things_of(PlayerId owner) {
    if (target_.kind == TargetKind::player && !reach_) {
      add(owner);
      return;
    }
    if (target_.kind != TargetKind::unit) {
      for (const CityId city : world_.player(owner).cities) {
        add_if_near(itself_or_owner(city), world_.city(city).tile);
      }
    }
    if (target_.kind != TargetKind::city) {
      for (const UnitId unit : world_.player(owner).units) {
        add_if_near(itself_or_owner(unit), world_.unit(unit).tile);
      }
    }
  }

  const World& world_;
  const EventTarget& target_;
  const Context& context_;
  std::vector<PlayerId> owners_;
  std::optional<int> reach_;
  std::vector<TargetThing> things_;
};

/// Sorts the things, so that a pick does not depend on the order in which a host added them, and
/// drops repeats.
std::vector<TargetThing> in_order(const World& world, std::vector<TargetThing> things) {
  const Overloaded key_of{[&](CityId id) { return city_key(world, id); },
                          [&](UnitId id) { return world.unit(id).host_id; },
                          [&](PlayerId id) { return world.player(id).host_id; },
                          [](TileId) { return std::uint64_t{0}; }};
  std::vector<std::pair<std::uint64_t, TargetThing>> keyed;
  keyed.reserve(things.size());
  for (const TargetThing thing : things) {
    keyed.emplace_back(std::visit(key_of, thing), thing);
  }
  std::ranges::sort(keyed);
  std::ranges::transform(keyed, things.begin(), [](const auto& each) { return each.second; });
  things.erase(std::unique(things.begin(), things.end()), things.end());
  return things;
}

/// Draws positions in proportion to their weights, without replacement. It is a Fenwick tree, so
/// that a draw takes logarithmic time.
class WeightedDraw {
 public:
  explicit WeightedDraw(const TargetCandidates& candidates)
      : candidates_(candidates), sums_(candidates.all.size() + 1) {
    for (std::size_t at = 0; at < candidates.all.size(); ++at) {
      add(at, candidates.all[at].score);
    }
  }

  /// Some weight must be left.
  std::size_t take(RandomStream& random) {
    auto rest = static_cast<std::int64_t>(random.next() % static_cast<std::uint64_t>(total_));
    std::size_t at = 0;
    for (std::size_t step = std::bit_floor(sums_.size()); step > 0; step /= 2) {
      if (at + step < sums_.size() && sums_[at + step] <= rest) {
        at += step;
        rest -= sums_[at];
      }
    }
    add(at, -candidates_.all[at].score);
    return at;
  }

 private:
  void add(std::size_t at, std::int64_t weight) {
    total_ += weight;
    for (std::size_t node = at + 1; node < sums_.size(); node += node & (0 - node)) {
      sums_[node] += weight;
    }
  }

  const TargetCandidates& candidates_;
  std::vector<std::int64_t> sums_;
  std::int64_t total_ = 0;
};

/// About how many things a count of each of the targets tests, with the counts inside them.
double estimate_tests(const World& world, const std::vector<EventTargetId>& counted) {
  double sum = 0;
  for (const EventTargetId id : counted) {
    const EventTarget& target = world.rules().targets[id];
    double things = target.kind == TargetKind::tile ? world.grid().size() : 0;
    for (const PlayerId player : world.players()) {
      const Player& owner = world.player(player);
      things += static_cast<double>(target.kind == TargetKind::city   ? owner.cities.size()
                                    : target.kind == TargetKind::unit ? owner.units.size()
                                                                      : 1);
    }
    if (target.within) {
      const double side = 2 * static_cast<double>(possible_values(*target.within).max) + 1;
      things = std::min(things, side * side);
    }
    sum += things * (1 + estimate_tests(world, target.counted));
  }
  return sum;
}

bool passes_test_limit(const std::vector<TargetThing>& things, double tests_for_each) {
  return static_cast<double>(things.size()) * tests_for_each > limits::nested_target_tests;
}

void rank(TargetCandidates& found, TargetPick pick) {
  using Candidate = TargetCandidates::Candidate;
  std::size_t possible = found.all.size();
  if (pick == TargetPick::most) {
    std::ranges::stable_sort(found.all, std::greater(), &Candidate::score);
  } else if (pick == TargetPick::least) {
    std::ranges::stable_sort(found.all, std::less(), &Candidate::score);
  } else if (pick == TargetPick::random) {
    for (Candidate& candidate : found.all) {
      candidate.score = std::clamp(candidate.score, from_zero.min, from_zero.max);
      possible -= candidate.score == 0 ? 1 : 0;
    }
  }
  found.count = pick == TargetPick::all ? possible : std::min(found.count, possible);
}

}  // namespace

bool exists(const World& world, TargetThing thing) {
  return std::visit(Overloaded{[](TileId) { return true; }, [&](auto id) { return world.has(id); }},
                    thing);
}

PlayerId owner_of(const World& world, TargetThing thing) {
  return std::visit(Overloaded{[&](CityId id) { return world.city(id).owner; },
                               [&](UnitId id) { return world.unit(id).owner; },
                               [&](TileId id) {
                                 const Tile& tile = world.tile(id);
                                 return tile.city ? world.city(tile.city).owner : tile.owner;
                               },
                               [](PlayerId id) { return id; }},
                    thing);
}

bool has_wanted_owner(const World& world, const EventTarget& target, const Context& context,
                      TargetThing thing) {
  const PlayerId owner = owner_of(world, thing);
  if (target.kind == TargetKind::player) {
    // Only an event can bring in barbarians, since a story about some rival never means them.
    const bool is_searched_for = target.owners >= TargetOwners::foreign;
    if (!world.player(owner).alive || (is_searched_for && world.player(owner).is_barbarian())) {
      return false;
    }
  }
  return is_wanted_owner(target, context, owner);
}

Context candidate_context(const World& world, const Context& context, TargetThing thing) {
  Context own =
      std::visit(Overloaded{[&](TileId id) { return world.context(owner_of(world, id), id, {}); },
                            [&](auto id) { return world.context(id); }},
                 thing);
  own.player = own.player ? own.player : context.player;
  own.other_player =
      context.player && own.player != context.player ? context.player : context.other_player;
  own.other_tile = context.tile;
  own.set_topic(context.topic);
  own.reason = context.reason;
  return own;
}

Context picked_context(const World& world, const EventTarget& target, const Context& context,
                       TargetThing thing) {
  Context picked = context;
  std::visit(Overloaded{[&](CityId id) {
                          picked.city = id;
                          picked.tile = world.city(id).tile;
                        },
                        [&](UnitId id) {
                          picked.unit = id;
                          picked.unit_type = world.unit(id).type;
                          picked.tile = world.unit(id).tile;
                        },
                        [&](TileId id) { picked.tile = id; }, [](PlayerId) {}},
             thing);
  picked.other_tile = target.kind != TargetKind::player ? context.tile : context.other_tile;
  const PlayerId owner = owner_of(world, thing);
  if (!owner || owner == context.player) {
    return picked;
  }
  if (target.keeps_player) {
    picked.other_player = owner;
  } else if (target.kind != TargetKind::tile) {
    picked.other_player = context.player ? context.player : context.other_player;
    picked.player = owner;
  }
  return picked;
}

Result<std::vector<TargetThing>, AmountFault> things_in_reach(const World& world,
                                                              const EventTarget& target,
                                                              const Context& context) {
  std::optional<int> reach;
  if (target.within) {
    if (!context.tile) {
      return std::vector<TargetThing>();
    }
    const AmountResult steps = check_range(value_of(world, *target.within, context), from_zero);
    if (!steps) {
      return steps.error();
    }
    reach = static_cast<int>(*steps);
  }
  return in_order(world, ThingCollector(world, target, context).collect(reach));
}

AmountResult count_candidates(const World& world, const EventTarget& target,
                              const Context& context) {
  const auto things = things_in_reach(world, target, context);
  if (!things) {
    return things.error();
  }
  if (passes_test_limit(*things, estimate_tests(world, target.counted))) {
    return AmountFault::too_many_tests;
  }
  return std::ranges::count_if(*things, [&](TargetThing thing) {
    return holds(world, target.condition, candidate_context(world, context, thing));
  });
}

TargetCandidates find_candidates(const World& world, const EventTarget& target,
                                 const Context& context) {
  const auto faulty = [&](std::string_view fault) {
    return TargetCandidates{.fault = fmt::format("in [{}], {}", target.section, fault)};
  };
  const auto things = things_in_reach(world, target, context);
  if (!things) {
    return faulty(fault_text("within", from_zero, things.error()));
  }
  if (passes_test_limit(*things, estimate_tests(world, target.counted) +
                                     estimate_tests(world, target.counted_by_score))) {
    return faulty(fault_text("count()", {}, AmountFault::too_many_tests));
  }
  RuleNumbers numbers(world, context);
  TargetCandidates found{
      .count = static_cast<std::size_t>(numbers(target.count, "count", from_zero)),
      .chance = numbers(target.chance, "chance", any_sign),
      .chance_sides = numbers(target.chance_sides, "chance", from_one)};
  if (!numbers.fault.empty()) {
    return faulty(numbers.fault);
  }
  for (const TargetThing thing : *things) {
    const Context own = candidate_context(world, context, thing);
    if (holds(world, target.condition, own)) {
      const AmountResult score = target.by ? value_of(world, *target.by, own) : 1;
      if (!score) {
        return faulty(fault_text("\"by\"", {}, score.error()));
      }
      found.all.push_back({thing, *score});
    }
  }
  rank(found, target.pick);
  return found;
}

bool lacks_candidate(const World& world, const Outcome& outcome, const Context& context) {
  return waits_for_candidate(outcome) &&
         find_candidates(world, world.rules().targets[outcome.target], context).count == 0;
}

std::vector<TargetThing> pick_among(const TargetCandidates& candidates, TargetPick pick,
                                    RandomStream& random) {
  std::optional<WeightedDraw> draw;
  if (pick == TargetPick::random) {
    draw.emplace(candidates);
  }
  std::vector<TargetThing> picked;
  for (std::size_t place = 0; place < candidates.count; ++place) {
    const std::size_t at = draw ? draw->take(random) : place;
    if (random.below(candidates.chance_sides) < candidates.chance) {
      picked.push_back(candidates.all[at].thing);
    }
  }
  return picked;
}

}  // namespace civrules
