// The compiled path: the cache of masks, and the World's queries that read it.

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

/// Of `rules`, those that need none of the terms that fail.
Mask surviving(Mask rules, std::span<const RuleIndex::Term> terms, const World& world,
               const Context& context) {
  for (const RuleIndex::Term& term : terms) {
    if ((rules & term.rules) != 0 && !holds(world, *term.condition, context)) {
      rules &= ~term.rules;
    }
  }
  return rules;
}

/// Calls `visit` with the id of each of the chunk's rules in the mask.
void for_each_rule(const RuleIndex& index, const Chunk& chunk, Mask rules, auto visit) {
  for (; rules != 0; rules &= rules - 1) {
    visit(index.rule_at(chunk.word, std::countr_zero(rules)));
  }
}

}  // namespace

MaskCache::MaskCache(const Ruleset& rules) : index_(std::make_shared<RuleIndex>(rules)) {
  const std::size_t words = index_->word_count();
  cities_ = {words, 0};
  usual_ = {words, 0};
  has_usual_ = {words, 0};
  bare_.resize(words);
  tables_[index_of(CacheKey::player)] = {words, 0};
  tables_[index_of(CacheKey::city)] = {words, 0};
  tables_[index_of(CacheKey::ground)] = {words, 0};
  tables_[index_of(CacheKey::unit_type)] = {words, rules.unit_types.size()};
  tables_[index_of(CacheKey::building)] = {words, rules.buildings.size()};
  tables_[index_of(CacheKey::output)] = {words, count_of<Output>};
  tables_[index_of(CacheKey::specialist)] = {words, rules.specialists.size()};
  tables_[index_of(CacheKey::action)] = {words, rules.actions.size()};
}

void MaskCache::make_room(PlayerId player) {
  has_usual_.make_room(player.index() + 1);
  tables_[index_of(CacheKey::player)].make_room(player.index() + 1);
  tables_[index_of(CacheKey::city)].make_room(player.index() + 1);
}

void MaskCache::make_room(CityId city) {
  cities_.make_room(city.index() + 1);
  cities_.forget_row(city.value());
  usual_.make_room(city.index() + 1);
  usual_.forget_row(city.value());
}

void MaskCache::make_room_for_grounds(std::size_t count) {
  tables_[index_of(CacheKey::ground)].make_room(count);
}

void MaskCache::forget(const World& world, WatchedFact fact, PlayerId player, CityId city) {
  if (!has_answers_) {
    return;
  }
  for (const RuleIndex::Watcher& watcher : index_->watchers(fact)) {
    Rows<Word>& by_player = tables_[index_of(watcher.table)];
    if (watcher.scope == InvalidationScope::everybody) {
      by_player.doubt_column(watcher.word, watcher.rules);
      for (const PlayerId each : world.players()) {
        forget_cities_of(world, each, watcher);
      }
    } else if (watcher.scope == InvalidationScope::player && player) {
      by_player.at(player.value(), watcher.word).doubt(watcher.rules);
      forget_cities_of(world, player, watcher);
    } else if (city) {
      forget_city(city, watcher);
    }
  }
}

void MaskCache::forget_cities_of(const World& world, PlayerId player,
                                 const RuleIndex::Watcher& watcher) {
  if (std::exchange(has_usual_.at(player.value(), watcher.word), 0) != 0 ||
      watcher.table == CacheKey::city) {
    for (const CityId city : world.player(player).cities) {
      forget_city(city, watcher);
    }
  }
}

void MaskCache::forget_city(CityId city, const RuleIndex::Watcher& watcher) {
  usual_.at(city.value(), watcher.word) = 0;
  if (watcher.table == CacheKey::city) {
    cities_.at(city.value(), watcher.word).doubt(watcher.rules);
  }
}

void MaskCache::forget_holders() {
  if (!std::exchange(has_answers_, false)) {
    return;
  }
  tables_[index_of(CacheKey::player)].forget_all();
  tables_[index_of(CacheKey::city)].forget_all();
  cities_.forget_all();
  usual_.forget_all();
}

[[gnu::noinline]] Mask MaskCache::work_out(Word& cell, CacheKey table, const World& world,
                                           std::uint32_t word, const Context& context) {
  has_answers_ = true;
  const Mask allowed = surviving(cell.doubted, index_->terms(word, table), world, context);
  cell = {cell.allowed | allowed, 0};
  return cell.allowed;
}

[[gnu::always_inline]] inline Mask MaskCache::allowed_by(CacheKey table, std::int32_t subject,
                                                         const World& world, std::uint32_t word,
                                                         const Context& context) {
  Word& cell = tables_[index_of(table)].at(subject, word);
  return cell.doubted == 0 ? cell.allowed : work_out(cell, table, world, word, context);
}

[[gnu::always_inline]] inline Mask MaskCache::allowed_by_city(const World& world,
                                                              const Chunk& chunk,
                                                              const Context& context) {
  if (!context.city) {
    return allowed_by(CacheKey::city, context.player.value(), world, chunk.word, context);
  }
  if (world.city(context.city).owner == context.player) {
    Word& cell = cities_.at(context.city.value(), chunk.word);
    return cell.doubted == 0 ? cell.allowed
                             : work_out(cell, CacheKey::city, world, chunk.word, context);
  }
  // A city with somebody else, or with nobody, is too rare a pair to keep.
  return surviving(chunk.rules, index_->terms(chunk.word, CacheKey::city), world, context);
}

inline Mask MaskCache::allowed_by_constants(const World& world, const Chunk& chunk,
                                            const Context& context) {
  Mask allowed = ~Mask{0};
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

[[gnu::always_inline]] inline Mask MaskCache::passing(const World& world, const Chunk& chunk,
                                                      const Context& context) {
  Mask rules = chunk.rules &
               allowed_by(CacheKey::player, context.player.value(), world, chunk.word, context);
  if ((chunk.tables & bit_of(CacheKey::city)) != 0) {
    rules &= allowed_by_city(world, chunk, context);
  }
  // The constant tables are the ground's and all after it.
  if (chunk.tables >= bit_of(CacheKey::ground)) {
    rules &= allowed_by_constants(world, chunk, context);
  }
  if ((rules & chunk.live) != 0) {
    rules = surviving(rules, index_->live_terms(chunk.word), world, context);
  }
  return rules;
}

Mask MaskCache::prepare_usual(const World& world, CityId city, std::uint32_t word) {
  const Context context = world.context(city);
  has_usual_.at(context.player.value(), word) = 1;
  // The ground is left out of `bare_`, since it differs from city to city.
  const Chunk whole{.word = word, .tables = ~bit_of(CacheKey::ground) & 0xFFU};
  if ((bare_[word] & fresh) == 0) {
    bare_[word] = allowed_by_constants(world, whole, context);
  }
  return usual_.at(city.value(), word) =
             allowed_by(CacheKey::player, context.player.value(), world, word, context) &
             allowed_by_city(world, whole, context) & bare_[word] &
             allowed_by(CacheKey::ground, ground_in(world, context), world, word, context);
}

int World::unusual_effect(EffectType type, CityId id) const {
  const RuleIndex& index = masks_.index();
  const Chunk& chunk = index.first_chunk(type);
  Mask allowed = masks_.usual(id, chunk.word);
  if ((allowed & fresh) == 0) {
    allowed = masks_.prepare_usual(*this, id, chunk.word);
  }
  // A multiplier or a further chunk takes the general path. Live terms alone do not.
  if ((allowed & chunk.unusual & (chunk.scaled | fresh)) != 0) {
    return effect(type, context(id));
  }
  allowed &= chunk.rules;
  if ((allowed & chunk.live) != 0) {
    allowed = surviving(allowed, index.live_terms(chunk.word), *this, context(id));
  }
  return static_cast<int>(index.sum(chunk, allowed));
}

int World::effect(EffectType type, const Context& context) const {
  const RuleIndex& index = masks_.index();
  // Unsigned, so that a total wraps at 32 bits as Freeciv's does.
  std::uint32_t total = 0;
  for (const Chunk& chunk : index.chunks(type)) {
    const Mask effects = masks_.passing(*this, chunk, context);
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
    const Mask enablers =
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
