// The compiled path: the cache of masks, and the World's queries that read it.

#include "engine/mask_cache.hpp"

#include <algorithm>
#include <bit>

#include "engine/evaluate.hpp"
#include "engine/world.hpp"

namespace civrules {
namespace {

using Chunk = RuleIndex::Chunk;

constexpr unsigned bit_of(Table table) {
  return 1U << index_of(table);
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

void MaskCache::Rows::make_room(std::size_t subjects) {
  masks_.resize(std::max(masks_.size(), (subjects + 1) * words_));
}

void MaskCache::Rows::forget_row(std::int32_t subject) {
  for (std::uint32_t word = 0; word < words_; ++word) {
    at(subject, word) = 0;
  }
}

void MaskCache::Rows::forget_word(std::uint32_t word) {
  for (std::size_t at = word; at < masks_.size(); at += words_) {
    masks_[at] = 0;
  }
}

void MaskCache::Rows::forget_all() {
  std::ranges::fill(masks_, 0);
}

MaskCache::MaskCache(const Ruleset& rules) : index_(std::make_shared<RuleIndex>(rules)) {
  const std::size_t words = index_->word_count();
  cities_ = Rows(words, 0);
  tables_[index_of(Table::holder)] = Rows(words, 0);
  tables_[index_of(Table::ground)] = Rows(words, 0);
  tables_[index_of(Table::unit_type)] = Rows(words, rules.unit_types.size());
  tables_[index_of(Table::building)] = Rows(words, rules.buildings.size());
  tables_[index_of(Table::output)] = Rows(words, count_of<Output>);
  tables_[index_of(Table::specialist)] = Rows(words, rules.specialists.size());
  tables_[index_of(Table::action)] = Rows(words, rules.actions.size());
}

void MaskCache::make_room(PlayerId player) {
  tables_[index_of(Table::holder)].make_room(player.index() + 1);
}

void MaskCache::make_room(CityId city) {
  cities_.make_room(city.index() + 1);
  cities_.forget_row(city.value());
}

void MaskCache::make_room_for_grounds(std::size_t count) {
  tables_[index_of(Table::ground)].make_room(count);
}

void MaskCache::forget(const World& world, Fact fact, PlayerId player, CityId city) {
  Rows& players = tables_[index_of(Table::holder)];
  for (const auto [word, reach] : index_->watchers(fact)) {
    std::span<const CityId> affected(&city, city ? 1 : 0);
    if (reach == Reach::everybody) {
      players.forget_word(word);
      affected = world.cities();
    } else if (reach == Reach::player && player) {
      players.at(player.value(), word) = 0;
      affected = world.player(player).cities;
    }
    for (const CityId each : affected) {
      cities_.at(each.value(), word) = 0;
    }
  }
}

void MaskCache::forget_holders() {
  tables_[index_of(Table::holder)].forget_all();
  cities_.forget_all();
}

inline Mask MaskCache::refreshed(Mask& mask, const World& world, std::uint32_t word, Table table,
                                 const Context& context) const {
  if ((mask & fresh) == 0) [[unlikely]] {
    mask = surviving(~Mask{0}, index_->terms(word, table), world, context);
  }
  return mask;
}

inline Mask MaskCache::holder_mask(const World& world, const Chunk& chunk, const Context& context) {
  if (!context.city) {
    Mask& mask = tables_[index_of(Table::holder)].at(context.player.value(), chunk.word);
    return refreshed(mask, world, chunk.word, Table::holder, context);
  }
  if (world.city(context.city).owner == context.player) {
    Mask& mask = cities_.at(context.city.value(), chunk.word);
    return refreshed(mask, world, chunk.word, Table::holder, context);
  }
  // A city with somebody else, or with nobody, is too rare a pair to keep.
  return surviving(chunk.rules, index_->terms(chunk.word, Table::holder), world, context);
}

Mask MaskCache::constant_masks(const World& world, const Chunk& chunk, const Context& context) {
  Mask allowed = ~Mask{0};
  const auto narrow = [&](Table table, auto subject) {
    if ((chunk.tables & bit_of(table)) != 0) {
      Mask& mask = tables_[index_of(table)].at(subject(), chunk.word);
      allowed &= refreshed(mask, world, chunk.word, table, context);
    }
  };
  narrow(Table::ground,
         [&] { return context.tile ? world.tile(context.tile).ground.value() : -1; });
  narrow(Table::unit_type, [&] { return unit_type_in(world, context).value(); });
  narrow(Table::building, [&] { return context.building.value(); });
  narrow(Table::output, [&] { return context.output ? static_cast<int>(*context.output) : -1; });
  narrow(Table::specialist, [&] { return context.specialist.value(); });
  narrow(Table::action, [&] { return context.action.value(); });
  return allowed;
}

inline Mask MaskCache::passing(const World& world, const Chunk& chunk, const Context& context) {
  Mask rules = chunk.rules & holder_mask(world, chunk, context);
  if (chunk.tables > bit_of(Table::holder)) {
    rules &= constant_masks(world, chunk, context);
  }
  if ((rules & chunk.live) != 0) {
    rules = surviving(rules, index_->live_terms(chunk.word), world, context);
  }
  return rules;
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
