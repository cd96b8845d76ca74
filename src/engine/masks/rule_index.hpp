#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/masks/term_inputs.hpp"
#include "rules/ruleset.hpp"

namespace civrules {

/// A bit for each of 63 rules. The top bit is kept for the cache, to mark a mask as up to date.
using Mask = std::uint64_t;
inline constexpr int rules_per_word = 63;
inline constexpr Mask fresh = Mask{1} << rules_per_word;

/// A ruleset's conditions, compiled. Constant, and shared by the copies of a world.
///
/// Each effect, event effect and side of an enabler is a *rule*, with one bit in a long mask. Its
/// condition is cut into *terms* that must all hold. A term that reads just one part of a context
/// goes in that part's table, once however many rules share it; the cache can then work out, for
/// each city, ground, unit type and so on, the mask of the rules that it allows. A query ANDs a
/// word from each table, and tests the remaining *live* terms of the survivors only.
class RuleIndex {
 public:
  /// A condition, and the rules of one word that need it.
  struct Term {
    const Condition* condition = nullptr;
    Mask rules = 0;
  };

  /// The rules of one effect type, event or action that lie in one word.
  struct Chunk {
    Mask rules = 0;
    /// Those with live terms, and those whose value depends on a multiplier.
    Mask live = 0;
    Mask scaled = 0;
    /// In a first chunk, those for which a city's usual mask is not the whole answer: the above.
    /// If the type has further chunks, or may wrap, it is `fresh` instead, which every prepared
    /// mask has.
    Mask unusual = 0;
    std::uint32_t word = 0;
    /// For effects: where the sums of each subset of each eight rules begin.
    std::uint32_t sums = 0;
    std::uint8_t first_bit = 0;
    /// A bit for each table with a term of these rules.
    std::uint8_t tables = 0;
  };

  /// The rules in a word of a holder's table that a fact can change, and for whom.
  struct Watcher {
    Mask rules = 0;
    std::uint32_t word = 0;
    CacheKey table = CacheKey::player;
    InvalidationScope scope = InvalidationScope::city;
  };

  explicit RuleIndex(const Ruleset& rules);

  std::span<const Chunk> chunks(EffectType type) const { return chunks_of(index_of(type)); }
  const Chunk& first_chunk(EffectType type) const { return first_chunks_[index_of(type)]; }
  std::span<const Chunk> chunks(EventId event) const {
    return chunks_of(first_event_ + event.index());
  }
  /// An action's two lists match chunk for chunk, and rule for rule from each chunk's first bit.
  std::span<const Chunk> actor_chunks(ActionId action) const {
    return chunks_of(first_action_ + 2 * action.index());
  }
  std::span<const Chunk> target_chunks(ActionId action) const {
    return chunks_of(first_action_ + 2 * action.index() + 1);
  }

  std::size_t word_count() const { return words_.size(); }
  std::span<const Term> terms(std::uint32_t word, CacheKey table) const {
    return words_[word].terms[index_of(table)];
  }
  std::span<const Term> live_terms(std::uint32_t word) const { return words_[word].live_terms; }
  /// The id of the effect, event effect or enabler.
  std::int32_t rule_at(std::uint32_t word, int bit) const { return words_[word].rules[bit]; }
  std::span<const Watcher> watchers(WatchedFact fact) const;

  /// Whether the type's values are so large that a total could pass 32 bits.
  bool may_wrap(EffectType type) const { return may_wrap_[index_of(type)]; }

  /// The total value of some of a chunk's effects, none of them scaled.
  std::uint32_t sum(const Chunk& chunk, Mask effects) const {
    const std::uint32_t* sums = &sums_[chunk.sums];
    effects >>= chunk.first_bit;
    std::uint32_t total = sums[effects & 0xFFU];
    while ((effects >>= 8U) != 0) {
      sums += 256;
      total += sums[effects & 0xFFU];
    }
    return total;
  }

 private:
  struct Rule {
    std::int32_t id = 0;
    const Condition* condition = nullptr;
  };
  struct Word {
    std::vector<std::int32_t> rules;
    std::array<std::vector<Term>, cache_key_count> terms;
    std::vector<Term> live_terms;
  };

  std::span<const Chunk> chunks_of(std::size_t group) const {
    return {chunks_.data() + group_starts_[group], chunks_.data() + group_starts_[group + 1]};
  }
  void add_group(const Ruleset& ruleset, std::span<const Rule> rules);
  void add_rule(const Ruleset& ruleset, const Rule& rule, Chunk& chunk);
  void add_values(const Ruleset& ruleset, Chunk& chunk);
  void watch(WatchedFact fact, Watcher watcher);

  /// Empty for a type without effects.
  std::array<Chunk, effect_type_count> first_chunks_;
  std::array<bool, effect_type_count> may_wrap_{};
  std::vector<Word> words_{1};
  std::vector<Chunk> chunks_;
  std::vector<std::uint32_t> group_starts_{0};
  std::size_t first_event_ = 0;
  std::size_t first_action_ = 0;
  /// The first is the sum of an empty chunk.
  std::vector<std::uint32_t> sums_{0};
  /// By the fact's kind, then its id.
  std::array<std::vector<std::vector<Watcher>>, fact_kind_count> watchers_;
};

}  // namespace civrules
