// The mask cache, and the World's queries that read it. They share a file so that the cache's
// lookups are inlined into the queries.

#include "engine/masks/mask_cache.hpp"

#include <algorithm>
#include <bit>

#include "engine/conditions/effect_totals.hpp"
#include "engine/conditions/evaluate.hpp"
#include "engine/world.hpp"

namespace civrules {
namespace {

using Chunk = RuleIndex::Chunk;

constexpr unsigned bit_of(CacheKey table) {
  return 1U << index_of(table);
}

std::int32_t ground_in(const World& world, const Context& context) {
  return context.tile ? world.tile(context.tile).ground.value() : -1;
}

/// Returns `rules` without those that need a term that does not hold.
RuleMask rules_passing(RuleMask rules, std::span<const RuleIndex::Term> terms, const World& world,
                       const Context& context) {
  for (const RuleIndex::Term& term : terms) {
    if ((rules & term.rules) != 0 && !holds(world, *term.condition, context)) {
      rules &= ~term.rules;
    }
  }
  return rules;
}

/// Calls `visit` with the id of each of the chunk's rules in the mask.
void for_each_rule(const RuleIndex& index, const Chunk& chunk, RuleMask rules, auto visit) {
  for (; rules != 0; rules &= rules - 1) {
    visit(index.rule_at(chunk.word, std::countr_zero(rules)));
  }
}

}  // namespace

MaskCache::MaskCache(const Ruleset& rules) : index_(std::make_shared<RuleIndex>(rules)) {
  const std::size_t words = index_->word_count();
  cities_ = {words, 0};
  combined_ = {words, 0};
  has_combined_ = {words, 0};
  empty_part_masks_.resize(words);
  tables_[index_of(CacheKey::player)] = {words, 0};
  tables_[index_of(CacheKey::city)] = {words, 0};
  tables_[index_of(CacheKey::ground)] = {words, 0};
  tables_[index_of(CacheKey::unit_type)] = {words, rules.unit_types.size()};
  tables_[index_of(CacheKey::building)] = {words, rules.buildings.size()};
  tables_[index_of(CacheKey::output)] = {words, count_of<OutputType>};
  tables_[index_of(CacheKey::specialist)] = {words, rules.specialists.size()};
  tables_[index_of(CacheKey::action)] = {words, rules.actions.size()};
}

void MaskCache::grow_for(PlayerId player) {
  has_combined_.grow_to(player.index() + 1);
  tables_[index_of(CacheKey::player)].grow_to(player.index() + 1);
  tables_[index_of(CacheKey::city)].grow_to(player.index() + 1);
}

void MaskCache::grow_for(CityId city) {
  cities_.grow_to(city.index() + 1);
  cities_.clear_row(city.value());
  combined_.grow_to(city.index() + 1);
  combined_.clear_row(city.value());
}

void MaskCache::grow_for_grounds(std::size_t count) {
  tables_[index_of(CacheKey::ground)].grow_to(count);
}

void MaskCache::invalidate(const World& world, WatchedFact fact, PlayerId player, CityId city) {
  if (!has_answers_) {
    return;
  }
  for (const RuleIndex::DependentRules& dependents : index_->dependents_of(fact)) {
    SubjectTable<CachedMask>& by_player = tables_[index_of(dependents.table)];
    if (dependents.scope == InvalidationScope::everybody) {
      by_player.mark_column_stale(dependents.word, dependents.rules);
      for (const PlayerId each : world.players()) {
        invalidate_cities_of(world, each, dependents);
      }
    } else if (dependents.scope == InvalidationScope::player && player) {
      by_player.at(player.value(), dependents.word).mark_stale(dependents.rules);
      invalidate_cities_of(world, player, dependents);
    } else if (city) {
      invalidate_city(city, dependents);
    }
  }
}

void MaskCache::invalidate_cities_of(const World& world, PlayerId player,
                                     const RuleIndex::DependentRules& dependents) {
  if (std::exchange(has_combined_.at(player.value(), dependents.word), 0) != 0 ||
      dependents.table == CacheKey::city) {
    for (const CityId city : world.player(player).cities) {
      invalidate_city(city, dependents);
    }
  }
}

void MaskCache::invalidate_city(CityId city, const RuleIndex::DependentRules& dependents) {
  combined_.at(city.value(), dependents.word) = 0;
  if (dependents.table == CacheKey::city) {
    cities_.at(city.value(), dependents.word).mark_stale(dependents.rules);
  }
}

void MaskCache::invalidate_players_and_cities() {
  if (!std::exchange(has_answers_, false)) {
    return;
  }
  tables_[index_of(CacheKey::player)].clear_all();
  tables_[index_of(CacheKey::city)].clear_all();
  cities_.clear_all();
  combined_.clear_all();
}

[[gnu::noinline]] RuleMask MaskCache::refresh(CachedMask& cell, CacheKey table, const World& world,
                                              std::uint32_t word, const Context& context) {
  has_answers_ = true;
  const RuleMask allowed = rules_passing(cell.stale, index_->terms(word, table), world, context);
  cell = {cell.allowed | allowed, 0};
  return cell.allowed;
}

[[gnu::always_inline]] inline RuleMask MaskCache::allowed_by(CacheKey table, std::int32_t subject,
                                                             const World& world, std::uint32_t word,
                                                             const Context& context) {
  CachedMask& cell = tables_[index_of(table)].at(subject, word);
  return cell.stale == 0 ? cell.allowed : refresh(cell, table, world, word, context);
}

[[gnu::always_inline]] inline RuleMask MaskCache::allowed_by_city(const World& world,
                                                                  const Chunk& chunk,
                                                                  const Context& context) {
  if (!context.city) {
    return allowed_by(CacheKey::city, context.player.value(), world, chunk.word, context);
  }
  if (world.city(context.city).owner == context.player) {
    CachedMask& cell = cities_.at(context.city.value(), chunk.word);
    return cell.stale == 0 ? cell.allowed
                           : refresh(cell, CacheKey::city, world, chunk.word, context);
  }
  // A city is seldom paired with a player other than its owner, or with none, so that is not
  // cached.
  return rules_passing(chunk.rules, index_->terms(chunk.word, CacheKey::city), world, context);
}

inline RuleMask MaskCache::allowed_by_constants(const World& world, const Chunk& chunk,
                                                const Context& context) {
  RuleMask allowed = ~RuleMask{0};
  const auto narrow = [&](CacheKey table, auto subject) {
    if ((chunk.tables & bit_of(table)) != 0) {
      allowed &= allowed_by(table, subject(), world, chunk.word, context);
    }
  };
  narrow(CacheKey::ground, [&] { return ground_in(world, context); });
  narrow(CacheKey::unit_type, [&] { return unit_type_in(world, context).value(); });
  narrow(CacheKey::building, [&] { return context.building.value(); });
  narrow(CacheKey::output, [&] { return context.output ? static_cast<int>(*context.output) : -1; });
  narrow(CacheKey::specialist, [&] { return context.specialist.value(); });
  narrow(CacheKey::action, [&] { return context.action.value(); });
  return allowed;
}

[[gnu::always_inline]] inline RuleMask MaskCache::passing(const World& world, const Chunk& chunk,
                                                          const Context& context) {
  RuleMask rules = chunk.rules &
                   allowed_by(CacheKey::player, context.player.value(), world, chunk.word, context);
  if ((chunk.tables & bit_of(CacheKey::city)) != 0) {
    rules &= allowed_by_city(world, chunk, context);
  }
  // The constant tables are the ground's and all after it.
  if (chunk.tables >= bit_of(CacheKey::ground)) {
    rules &= allowed_by_constants(world, chunk, context);
  }
  if ((rules & chunk.live) != 0) {
    rules = rules_passing(rules, index_->live_terms(chunk.word), world, context);
  }
  return rules;
}

RuleMask MaskCache::compute_combined(const World& world, CityId city, std::uint32_t word) {
  const Context context = world.context(city);
  has_combined_.at(context.player.value(), word) = 1;
  // The ground is left out of `empty_part_masks_`, since it differs from city to city.
  const Chunk whole{.word = word, .tables = ~bit_of(CacheKey::ground) & 0xFFU};
  if ((empty_part_masks_[word] & valid_bit) == 0) {
    empty_part_masks_[word] = allowed_by_constants(world, whole, context);
  }
  return combined_.at(city.value(), word) =
             allowed_by(CacheKey::player, context.player.value(), world, word, context) &
             allowed_by_city(world, whole, context) & empty_part_masks_[word] &
             allowed_by(CacheKey::ground, ground_in(world, context), world, word, context);
}

int World::effect_by_slow_path(EffectType type, CityId id) const {
  const RuleIndex& index = masks_.index();
  const Chunk& chunk = index.first_chunk(type);
  RuleMask allowed = masks_.combined(id, chunk.word);
  if ((allowed & valid_bit) == 0) {
    allowed = masks_.compute_combined(*this, id, chunk.word);
  }
  // A multiplier or a further chunk takes the general path. Live terms alone do not.
  if ((allowed & chunk.slow_path & (chunk.scaled | valid_bit)) != 0) {
    return effect(type, context(id));
  }
  allowed &= chunk.rules;
  if ((allowed & chunk.live) != 0) {
    allowed = rules_passing(allowed, index.live_terms(chunk.word), *this, context(id));
  }
  return static_cast<int>(index.sum(chunk, allowed));
}

int World::effect(EffectType type, const Context& context) const {
  const RuleIndex& index = masks_.index();
  // Unsigned, so that a total wraps at 32 bits as Freeciv's does.
  std::uint32_t total = 0;
  for (const Chunk& chunk : index.chunks(type)) {
    const RuleMask effects = masks_.passing(*this, chunk, context);
    total += index.sum(chunk, effects & ~chunk.scaled);
    for_each_rule(index, chunk, effects & chunk.scaled, [&](std::int32_t id) {
      total += contribution(*this, rules_->effects[EffectId(id)], context.player);
    });
  }
  return static_cast<int>(total);
}

std::vector<EffectId> World::effects_that_hold(EffectType type, const Context& context) const {
  const RuleIndex& index = masks_.index();
  std::vector<EffectId> found;
  for (const Chunk& chunk : index.chunks(type)) {
    for_each_rule(index, chunk, masks_.passing(*this, chunk, context),
                  [&](std::int32_t id) { found.emplace_back(id); });
  }
  return found;
}

bool World::enables(ActionId action, const Context& actor, const Context& target) const {
  const auto actor_chunks = masks_.index().actor_chunks(action);
  const auto target_chunks = masks_.index().target_chunks(action);
  for (std::size_t i = 0; i < actor_chunks.size(); ++i) {
    const RuleMask enablers =
        masks_.passing(*this, actor_chunks[i], actor) >> actor_chunks[i].first_bit;
    if (enablers != 0 && (enablers & masks_.passing(*this, target_chunks[i], target) >>
                                         target_chunks[i].first_bit) != 0) {
      return holds(*this, rules_->actions[action].amendments, actor);
    }
  }
  return false;
}

void World::find_event_effects(EventId event, const Context& context,
                               std::vector<EventEffectId>& found) const {
  const RuleIndex& index = masks_.index();
  for (const Chunk& chunk : index.chunks(event)) {
    for_each_rule(index, chunk, masks_.passing(*this, chunk, context),
                  [&](std::int32_t id) { found.emplace_back(id); });
  }
}

bool World::has_effects(EventId event) const {
  return !masks_.index().chunks(event).empty();
}

}  // namespace civrules
