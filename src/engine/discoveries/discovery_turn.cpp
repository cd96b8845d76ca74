#include "engine/discoveries/discovery_turn.hpp"

#include <algorithm>
#include <limits>

#include "engine/conditions/evaluate.hpp"
#include "engine/discoveries/cells.hpp"
#include "engine/discoveries/knowledge.hpp"
#include "engine/events/event_queue.hpp"

namespace civrules {
namespace {

std::int64_t days_later(std::int64_t day, std::int64_t days) {
  return day + std::min(days, std::numeric_limits<std::int64_t>::max() - day);
}

/// The days until the city makes the discovery, given a random draw in [0, 1).
std::int64_t days_to_wait(const World& world, CityId city, const Discovery& discovery,
                          double draw) {
  double span = draw * static_cast<double>(discovery.days);
  for (const DiscoveryFactor& factor : discovery.factors) {
    span *= factor_value(world, factor, cell_of(world, city));
  }
  // A draw below 1 keeps the product below 2^63.
  return std::min(static_cast<std::int64_t>(span), discovery.days - 1) + 1;
}

/// The changes to one city in one update. Additions take effect at once, while removals and changes
/// of limit wait for finish(), so that the order of discoveries does not matter.
class CityDiscoveryUpdate {
 public:
  CityDiscoveryUpdate(const World& world, CityId id)
      : city(id), group(world.city(id).group), rules_(&world.rules()) {}

  /// Does nothing if the city has it already, or has one that keeps it out.
  void gain(DiscoveryId id) {
    if (group.discoveries[id].held || kept_out_by(*rules_, group, id)) {
      return;
    }
    for (const DiscoveryId rival : rules_->discoveries[id].drives_out) {
      if (group.discoveries[rival].held) {
        drive_out(rival);
      }
    }
    group.discoveries[id].held = true;
    group.discoveries[id].due = 0;
    apply_effects(rules_->discoveries[id].gain_effects);
  }

  void lose(DiscoveryId id) {
    group.discoveries[id].held = false;
    apply_effects(rules_->discoveries[id].loss_effects);
  }

  /// Takes in the knowledges and skills of migrants from `source`, who make up `share_pct` of the
  /// people afterwards. Limits, modifiers and properties do not travel: the gain effects of the
  /// migrants' discoveries rebuild them.
  void merge(const CityDiscoveryState& source, int share_pct) {
    for (const CityKnowledgeId id : source.knowledges.ids()) {
      if (source.knowledges[id] && !group.knowledges[id]) {
        group.knowledges[id] = {0, rules_->knowledges[id].base_limit};
      }
      if (source.knowledges[id]) {
        int& value = group.knowledges[id]->value;
        value += static_cast<int>((std::int64_t{source.value_of(id)} - value) * share_pct / 100);
      }
    }
    for (const CityTraitId trait : source.traits) {
      if (rules_->traits[trait].kind != CityTrait::Kind::property) {
        group.set(trait, true);
      }
    }
  }

  void finish() {
    for (const DiscoveryEffect* effect : std::exchange(deferred_, {})) {
      if (effect->kind == DiscoveryEffect::Kind::remove_trait) {
        group.set(effect->trait, false);
      } else if (effect->kind == DiscoveryEffect::Kind::remove_knowledge) {
        group.knowledges[effect->knowledge].reset();
      } else if (auto& level = group.knowledges[effect->knowledge]) {
        level->limit = std::clamp(level->limit + effect->amount, knowledge_unit, max_knowledge);
      }
    }
  }

  CityId city;
  CityDiscoveryState group;

 private:
  /// Its loss takes effect at once, so that it cannot undo what its rival then gives.
  void drive_out(DiscoveryId id) {
    std::vector<const DiscoveryEffect*> others = std::exchange(deferred_, {});
    lose(id);
    finish();
    deferred_ = std::move(others);
  }

  void apply_effects(const std::vector<DiscoveryEffect>& effects) {
    for (const DiscoveryEffect& effect : effects) {
      switch (effect.kind) {
        case DiscoveryEffect::Kind::add_knowledge: add_knowledge(effect); break;
        case DiscoveryEffect::Kind::add_trait: group.set(effect.trait, true); break;
        case DiscoveryEffect::Kind::modify: modify(effect); break;
        case DiscoveryEffect::Kind::remove_knowledge:
        case DiscoveryEffect::Kind::remove_trait:
        case DiscoveryEffect::Kind::modify_limit: deferred_.push_back(&effect); break;
        // Outcomes are queued only for net changes: see queue_events_for().
        case DiscoveryEffect::Kind::apply: break;
      }
    }
  }

  void add_knowledge(const DiscoveryEffect& effect) {
    std::optional<CityDiscoveryState::KnowledgeLevel>& level = group.knowledges[effect.knowledge];
    if (!level) {
      level = {knowledge_unit, effect.amount};
    }
    level->limit = std::max(level->limit, effect.amount);
  }

  void modify(const DiscoveryEffect& effect) {
    int& total = group.modifiers[effect.modifier];
    // Every total from 1 up has the same effect, so this bound changes no result.
    total = static_cast<int>(
        std::clamp(std::int64_t{total} + effect.amount, -max_modifier, max_modifier));
    if (effect.modifier == DiscoveryModifier::navigation_range) {
      total = std::max(total, 0);
    }
  }

  const Ruleset* rules_;
  std::vector<const DiscoveryEffect*> deferred_;
};

/// The discoveries that `source` has and the city lacks, and whose spread conditions the city
/// meets.
std::vector<DiscoveryId> open_to(const World& world, CityId city, CityId source) {
  std::vector<DiscoveryId> open;
  for (const DiscoveryId id : world.rules().discoveries.ids()) {
    if (world.city(source).group.discoveries[id].held &&
        !world.city(city).group.discoveries[id].held &&
        holds(world, world.rules().discoveries[id].spread, world.context(city))) {
      open.push_back(id);
    }
  }
  return open;
}

/// One advance of the discovery clock. Each random draw is seeded by its purpose, so that adding a
/// discovery or a city does not change the draws of any other.
class DiscoveryAdvance {
 public:
  DiscoveryAdvance(World& world, const DiscoveryClock& clock, std::int64_t days)
      : world_(world),
        rules_(world.rules()),
        clock_(clock),
        days_(days),
        is_rival_(rules_.discoveries.size()) {
    for (const DiscoveryId id : rules_.discoveries.ids()) {
      const Discovery& discovery = rules_.discoveries[id];
      for (const auto* rivals : {&discovery.drives_out, &discovery.kept_out_by}) {
        std::ranges::for_each(*rivals,
                              [&](DiscoveryId rival) { is_rival_[id] = is_rival_[rival] = 1; });
      }
      if (discovery.spread_pct > 0) {
        spreading_.push_back(id);
      }
    }
  }

  /// Computes the city's gains from the world as it was before the advance.
  CityDiscoveryUpdate gains(CityId city) const {
    CityDiscoveryUpdate update(world_, city);
    std::vector<DiscoveryId> made;
    for (const DiscoveryId id : rules_.discoveries.ids()) {
      if (comes_due(city, id, update.group.discoveries[id])) {
        made.push_back(id);
      }
    }
    for (const CityKnowledgeId id : rules_.knowledges.ids()) {
      if (auto& level = update.group.knowledges[id]) {
        RandomStream random = random_for(city, "knowledge", rules_.knowledges[id].name);
        level->value = drifted_value(world_, city, id, days_, random);
      }
    }
    std::vector<DiscoveryId> arrivals = passed_on_to(city);
    if (const CityId source = contacted_neighbour(city)) {
      update.merge(world_.city(source).group, rules_.discovery.contact_share_pct);
      std::ranges::copy_if(open_to(world_, city, source), std::back_inserter(arrivals),
                           [&](DiscoveryId id) { return !rules_.discoveries[id].spread_pct; });
    }
    arrivals.insert(arrivals.end(), made.begin(), made.end());
    // Of two rivals that arrive together, neither is to win by its place in the files.
    if (arrivals.size() > 1) {
      std::ranges::stable_sort(arrivals, {}, [&](DiscoveryId id) {
        return is_rival_[id] != 0 ? random_for(city, "rivals", rules_.discoveries[id].name).next()
                                  : 0;
      });
    }
    for (const DiscoveryId id : arrivals) {
      update.gain(id);
    }
    return update;
  }

  /// Tests the hold conditions against the city's new state, while every other city still has its
  /// old one.
  void apply_losses(CityDiscoveryUpdate& update) {
    CityDiscoveryState before = world_.city(update.city).group;
    world_.set_group(update.city, update.group);
    for (const DiscoveryId id : rules_.discoveries.ids()) {
      if (update.group.discoveries[id].held &&
          !holds(world_, rules_.discoveries[id].hold, world_.context(update.city))) {
        update.lose(id);
      }
    }
    world_.set_group(update.city, std::move(before));
    update.finish();
  }

 private:
  RandomStream random_for(CityId city, std::string_view purpose, std::string_view name) const {
    const std::uint64_t purpose_key = mix(mix(clock_.seed, purpose), name);
    return RandomStream(mix(mix(purpose_key, city_key(world_, city)), clock_.today));
  }

  /// Schedules the discovery if it can be, and says whether it is made in this advance.
  bool comes_due(CityId city, DiscoveryId id,
                 CityDiscoveryState::DiscoveryProgress& progress) const {
    const std::int64_t last_day = days_later(clock_.today, days_);
    if (progress.held || progress.due > last_day) {
      return false;
    }
    const Discovery& discovery = rules_.discoveries[id];
    if (!holds(world_, discovery.gain, world_.context(city)) ||
        (is_rival_[id] != 0 && kept_out_by(rules_, world_.city(city).group, id))) {
      progress.due = 0;
      return false;
    }
    if (progress.due == 0) {
      const double draw = random_for(city, "wait", discovery.name).fraction();
      progress.due = days_later(clock_.today, days_to_wait(world_, city, discovery, draw));
    }
    return progress.due <= last_day;
  }

  /// The discoveries that neighbours pass on to the city in this advance, by their own chances.
  std::vector<DiscoveryId> passed_on_to(CityId city) const {
    const std::vector<CityId> near =
        spreading_.empty() ? std::vector<CityId>() : neighbour_groups(world_, city);
    std::vector<DiscoveryId> passed;
    for (const DiscoveryId id : spreading_) {
      const Discovery& discovery = rules_.discoveries[id];
      RandomStream random = random_for(city, "spread", discovery.name);
      const auto passes_it_on = [&](CityId other) {
        return world_.city(other).group.discoveries[id].held &&
               random.chance(*discovery.spread_pct);
      };
      if (!world_.city(city).group.discoveries[id].held &&
          std::ranges::any_of(near, passes_it_on) &&
          holds(world_, discovery.spread, world_.context(city))) {
        passed.push_back(id);
      }
    }
    return passed;
  }

  /// The neighbour whose migrants reach the city in this advance, or nothing.
  CityId contacted_neighbour(CityId city) const {
    RandomStream random = random_for(city, "contact", "");
    if (!random.chance(rules_.discovery.contact_pct)) {
      return {};
    }
    const std::vector<CityId> near = neighbour_groups(world_, city);
    return near.empty() ? CityId() : random.pick(near);
  }

  World& world_;
  const Ruleset& rules_;
  const DiscoveryClock& clock_;
  std::int64_t days_;
  /// Marks the discoveries that drive out or keep out others, or that others do.
  IdVector<DiscoveryId, std::uint8_t> is_rival_;
  /// Those with a chance of their own to spread.
  std::vector<DiscoveryId> spreading_;
};

/// The discoveries that have been gained or lost since the last call.
std::vector<DiscoveryId> take_unannounced(CityDiscoveryState& group) {
  std::vector<DiscoveryId> changed;
  for (const DiscoveryId id : group.discoveries.ids()) {
    CityDiscoveryState::DiscoveryProgress& progress = group.discoveries[id];
    if (std::exchange(progress.announced, progress.held) != progress.held) {
      changed.push_back(id);
    }
  }
  return changed;
}

/// Queues the outcomes and the event of a discovery that has been gained or lost.
void queue_events_for(const World& world, EventQueue& events, CityId city, DiscoveryId id,
                      const EventRoundSnapshot& round) {
  const bool held = world.city(city).group.discoveries[id].held;
  Context context = world.context(city);
  context.topic = EventTopic::of(RequirementKind::discovery, id);
  const Discovery& discovery = world.rules().discoveries[id];
  for (const DiscoveryEffect& effect : held ? discovery.gain_effects : discovery.loss_effects) {
    if (effect.kind == DiscoveryEffect::Kind::apply) {
      events.post(effect.outcome, context, round);
    }
  }
  events.fire(world, held ? Event::discovery_gained : Event::discovery_lost, context, round);
}

void edit_group(World& world, CityId city, auto edit) {
  CityDiscoveryUpdate update(world, city);
  edit(update);
  update.finish();
  world.set_group(city, std::move(update.group));
}

}  // namespace

void advance_discoveries(World& world, EventQueue& events, DiscoveryClock& clock,
                         std::int64_t days) {
  DiscoveryAdvance advance(world, clock, days);
  std::vector<CityId> cities(world.cities().begin(), world.cities().end());
  std::ranges::sort(cities, {}, [&](CityId city) { return city_key(world, city); });
  std::vector<CityDiscoveryUpdate> updates;
  updates.reserve(cities.size());
  for (const CityId city : cities) {
    advance.apply_losses(updates.emplace_back(advance.gains(city)));
  }
  std::vector<std::pair<CityId, DiscoveryId>> changes;
  for (CityDiscoveryUpdate& update : updates) {
    for (const DiscoveryId id : take_unannounced(update.group)) {
      changes.emplace_back(update.city, id);
    }
    world.set_group(update.city, std::move(update.group));
  }
  if (!changes.empty()) {
    const EventRoundSnapshot gains = events.begin_round(world, Event::discovery_gained);
    const EventRoundSnapshot round =
        gains ? gains : events.begin_round(world, Event::discovery_lost);
    for (const auto& [city, id] : changes) {
      queue_events_for(world, events, city, id, round);
    }
  }
  clock.today = days_later(clock.today, days);
}

void inherit_from_nearest_city(World& world, CityId city) {
  const TileId centre = world.city(city).tile;
  CityId nearest;
  int nearest_distance = std::numeric_limits<int>::max();
  // Oldest first, as that one wins a tie. Without a map, all are at no distance.
  const std::vector<CityId>& cities = world.player(world.city(city).owner).cities;
  for (auto other = cities.rbegin(); other != cities.rend() && nearest_distance > 0; ++other) {
    const TileId tile = world.city(*other).tile;
    const int distance = centre && tile ? world.grid().squared_distance(centre, tile) : 0;
    if (*other != city && (!nearest || distance < nearest_distance)) {
      nearest = *other;
      nearest_distance = distance;
    }
  }
  if (nearest) {
    edit_group(world, city, [&](CityDiscoveryUpdate& update) {
      update.merge(world.city(nearest).group, 100);
      for (const DiscoveryId id : open_to(world, city, nearest)) {
        if (world.rules().discoveries[id].spread_pct != 0) {
          update.gain(id);
        }
      }
    });
  }
}

bool give_discovery(World& world, CityId city, DiscoveryId discovery) {
  const CityDiscoveryState& group = world.city(city).group;
  if (group.discoveries[discovery].held || kept_out_by(world.rules(), group, discovery)) {
    return false;
  }
  edit_group(world, city, [&](CityDiscoveryUpdate& update) { update.gain(discovery); });
  return true;
}

bool remove_discovery(World& world, CityId city, DiscoveryId discovery) {
  if (!world.city(city).group.discoveries[discovery].held) {
    return false;
  }
  edit_group(world, city, [&](CityDiscoveryUpdate& update) { update.lose(discovery); });
  return true;
}

DiscoveryId kept_out_by(const Ruleset& rules, const CityDiscoveryState& group, DiscoveryId id) {
  const auto lists = [](const std::vector<DiscoveryId>& rivals, DiscoveryId rival) {
    return std::ranges::count(rivals, rival) > 0;
  };
  const Discovery& newcomer = rules.discoveries[id];
  for (const DiscoveryId held : rules.discoveries.ids()) {
    if (group.discoveries[held].held &&
        (lists(newcomer.kept_out_by, held) ||
         (lists(rules.discoveries[held].drives_out, id) && !lists(newcomer.drives_out, held)))) {
      return held;
    }
  }
  return {};
}

void set_discovery(World& world, CityId city, DiscoveryId discovery, bool held) {
  edit_group(world, city, [&](CityDiscoveryUpdate& update) {
    update.group.discoveries[discovery] = {.held = held, .announced = held};
  });
}

void set_knowledge(World& world, CityId city, CityKnowledgeId knowledge, bool present) {
  constexpr CityDiscoveryState::KnowledgeLevel beginner{knowledge_unit, 10 * knowledge_unit};
  edit_group(world, city, [&](CityDiscoveryUpdate& update) {
    update.group.knowledges[knowledge] = present ? std::optional(beginner) : std::nullopt;
  });
}

void set_trait(World& world, CityId city, CityTraitId trait, bool present) {
  edit_group(world, city, [&](CityDiscoveryUpdate& update) { update.group.set(trait, present); });
}

std::int64_t longest_wait(const World& world, CityId city, DiscoveryId discovery) {
  // Far enough below 1 to outweigh the rounding of the factors.
  constexpr double highest_draw = 1 - 0x1p-48;
  return days_to_wait(world, city, world.rules().discoveries[discovery], highest_draw);
}

}  // namespace civrules
