#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/masks/term_inputs.hpp"
#include "rules/ruleset.hpp"

namespace civrules {

/// A set of up to 63 rules, one bit each. The top bit is `valid_bit`.
using RuleMask = std::uint64_t;
inline constexpr int rules_per_word = 63;
/// Set in a cached mask that is up to date.
inline constexpr RuleMask valid_bit = RuleMask{1} << rules_per_word;

/// A ruleset's conditions, compiled into bit masks. It is constant, and shared by the copies of a
/// World.
///
/// Each effect, event effect and side of an enabler is a *rule*, and has one bit in a sequence of
/// 64-bit *words*. Its condition is split into *terms* that must all hold. A term that reads just
/// one part of a context goes in that part's *table*, once however many rules share it. MaskCache
/// can then compute, for each city, ground, unit type and so on, the mask of the rules that it
/// allows. Any other term is *live*: it cannot be cached. A query ANDs one word from each table,
/// and evaluates the live terms of only the rules that remain.
class RuleIndex {
 public:
  /// A condition, and the rules of one word that need it.
  struct Term {
    const Condition* condition = nullptr;
    RuleMask rules = 0;
  };

  /// The rules of one effect type, event or action that lie in one word.
  struct Chunk {
    RuleMask rules = 0;
    /// The rules that have live terms.
    RuleMask live = 0;
    /// The effects whose value depends on a multiplier.
    RuleMask scaled = 0;
    /// Set only in first_chunk(). World::cached_effect() gives up if a city's combined mask has any
    /// of these bits. It is `live | scaled`; or, if the type has further chunks or may wrap,
    /// `valid_bit`, so that the fast path always gives up.
    RuleMask slow_path = 0;
    std::uint32_t word = 0;
    /// For effects: the chunk's offset in `sums_`.
    std::uint32_t sums = 0;
    /// The position of the chunk's first rule in the word.
    std::uint8_t first_bit = 0;
    /// A bit for each `CacheKey` whose table has a term of these rules.
    std::uint8_t tables = 0;
  };

  /// The rules, in one word of the player table or the city table, that read a fact. `scope` says
  /// whose cached masks go stale when the fact changes.
  struct DependentRules {
    RuleMask rules = 0;
    std::uint32_t word = 0;
    CacheKey table = CacheKey::player;
    InvalidationScope scope = InvalidationScope::city;
  };

  explicit RuleIndex(const Ruleset& rules);

  std::span<const Chunk> chunks(EffectType type) const { return chunks_of(index_of(type)); }
  /// An empty chunk if the type has no effects.
  const Chunk& first_chunk(EffectType type) const { return first_chunks_[index_of(type)]; }
  std::span<const Chunk> chunks(EventId event) const {
    return chunks_of(first_event_ + event.index());
  }
  /// The two sides of an action's enablers. The lists are parallel: an enabler has the same chunk
  /// index in both, and the same offset from that chunk's `first_bit`.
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
  /// The id of the effect, event effect or enabler that has this bit.
  std::int32_t rule_at(std::uint32_t word, int bit) const { return words_[word].rules[bit]; }
  std::span<const DependentRules> dependents_of(WatchedFact fact) const;

  /// Whether the type's values are so large that a total could pass 32 bits.
  bool may_wrap(EffectType type) const { return may_wrap_[index_of(type)]; }

  /// The total value of some of a chunk's effects, none of them scaled.
  std::uint32_t sum(const Chunk& chunk, RuleMask effects) const {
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
  /// An effect, an event effect or one side of an enabler, before it is given a bit.
  struct RuleSource {
    std::int32_t id = 0;
    const Condition* condition = nullptr;
  };
  /// The ids, by bit, and the terms of the rules that share one word.
  struct WordRules {
    std::vector<std::int32_t> rules;
    std::array<std::vector<Term>, cache_key_count> terms;
    std::vector<Term> live_terms;
  };

  /// A group is the rules of one effect type, one event or one side of an action.
  std::span<const Chunk> chunks_of(std::size_t group) const {
    return {chunks_.data() + group_starts_[group], chunks_.data() + group_starts_[group + 1]};
  }
  void add_group(const Ruleset& ruleset, std::span<const RuleSource> rules);
  void add_rule(const Ruleset& ruleset, const RuleSource& rule, Chunk& chunk);
  void add_values(const Ruleset& ruleset, Chunk& chunk);
  void add_dependents(WatchedFact fact, DependentRules dependents);

  /// Empty for a type without effects.
  std::array<Chunk, effect_type_count> first_chunks_;
  std::array<bool, effect_type_count> may_wrap_{};
  std::vector<WordRules> words_{1};
  std::vector<Chunk> chunks_;
  /// For each group, the index of its first chunk. A last entry marks the end.
  std::vector<std::uint32_t> group_starts_{0};
  std::size_t first_event_ = 0;
  std::size_t first_action_ = 0;
  /// Lookup tables: for each run of eight effects in a chunk, the total value of every subset.
  /// Entry 0 serves empty chunks.
  std::vector<std::uint32_t> sums_{0};
  /// Indexed by the fact's kind, then by its id.
  std::array<std::vector<std::vector<DependentRules>>, fact_kind_count> dependents_;
};

}  // namespace civrules
