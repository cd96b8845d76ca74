#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <vector>

#include "engine/context.hpp"
#include "engine/masks/rule_index.hpp"

namespace civrules {

class World;

/// Caches, for each city, player, ground, unit type and so on, the mask of the rules that its own
/// facts allow. A word is computed when it is first needed. After a change, only the rules that
/// read the changed fact are evaluated again. RuleIndex explains words, terms and tables.
class MaskCache {
 public:
  explicit MaskCache(const Ruleset& rules);

  const RuleIndex& index() const { return *index_; }
  /// The chunk's rules that certainly hold.
  RuleMask passing(const World& world, const RuleIndex::Chunk& chunk, const Context& context);

  /// The rules of a word that the city, its owner and its ground allow, in a context with no unit,
  /// building, output, specialist or action. The result lacks `valid_bit` if it is not cached: call
  /// compute_combined() then.
  RuleMask combined(CityId city, std::uint32_t word) { return combined_.at(city.value(), word); }
  RuleMask compute_combined(const World& world, CityId city, std::uint32_t word);

  /// Allocates rows for something that has just been added. A city's id may have been used before.
  void grow_for(PlayerId player);
  void grow_for(CityId city);
  void grow_for_grounds(std::size_t count);

  /// Marks the rules that read the fact as stale. `player` and `city` say whose fact it is, and are
  /// empty where they do not apply.
  void invalidate(const World& world, WatchedFact fact, PlayerId player, CityId city);
  /// Call it when the city moves, or when the terrain or extras of its tile change.
  void invalidate_ground(CityId city) { combined_.clear_row(city.value()); }
  /// Drops the masks of every player and city. It is for a change that no `WatchedFact` describes.
  void invalidate_players_and_cities();

 private:
  /// One word of one subject's mask.
  ///
  /// `valid_bit` is treated as a rule without terms that goes stale whenever any rule does. So
  /// refresh() sets it in `allowed`, and an AND of several masks has it only if all are up to date.
  struct CachedMask {
    RuleMask allowed = 0;
    RuleMask stale = ~RuleMask{0};

    void mark_stale(RuleMask rules) {
      stale |= rules | valid_bit;
      allowed &= ~stale;
    }
  };

  /// A matrix with a column for each word and a row for each subject, such as a player or a unit
  /// type. Subject -1, an empty id, has a row too: it serves contexts that lack that part.
  template <class Cell>
  class SubjectTable {
   public:
    SubjectTable() = default;
    SubjectTable(std::size_t words, std::size_t subjects) : words_(words) { grow_to(subjects); }

    Cell& at(std::int32_t subject, std::uint32_t word) {
      return cells_[static_cast<std::size_t>(subject + 1) * words_ + word];
    }
    void grow_to(std::size_t subjects) {
      cells_.resize(std::max(cells_.size(), (subjects + 1) * words_));
    }
    void clear_row(std::int32_t subject) {
      for (std::uint32_t word = 0; word < words_; ++word) {
        at(subject, word) = {};
      }
    }
    void mark_column_stale(std::uint32_t word, RuleMask rules) {
      for (std::size_t cell = word; cell < cells_.size(); cell += words_) {
        cells_[cell].mark_stale(rules);
      }
    }
    void clear_all() { std::ranges::fill(cells_, Cell{}); }

   private:
    std::size_t words_ = 0;
    std::vector<Cell> cells_;
  };

  RuleMask allowed_by(CacheKey table, std::int32_t subject, const World& world, std::uint32_t word,
                      const Context& context);
  RuleMask allowed_by_city(const World& world, const RuleIndex::Chunk& chunk,
                           const Context& context);
  /// ANDs the tables whose masks never go stale: the ground's and those of definitions.
  RuleMask allowed_by_constants(const World& world, const RuleIndex::Chunk& chunk,
                                const Context& context);
  /// Evaluates the terms of the cell's stale rules, and returns its new mask.
  RuleMask refresh(CachedMask& cell, CacheKey table, const World& world, std::uint32_t word,
                   const Context& context);
  void invalidate_cities_of(const World& world, PlayerId player,
                            const RuleIndex::DependentRules& dependents);
  void invalidate_city(CityId city, const RuleIndex::DependentRules& dependents);

  std::shared_ptr<const RuleIndex> index_;
  /// Indexed by `CacheKey`. The city table here has a row for each player, for contexts without a
  /// city.
  std::array<SubjectTable<CachedMask>, cache_key_count> tables_;
  /// The rest of the city table: a row for each city, for contexts whose player is its owner.
  SubjectTable<CachedMask> cities_;
  /// For each city, the AND of all the tables in the context that World::context() gives for it.
  SubjectTable<RuleMask> combined_;
  /// For each player and word, 1 if `combined_` may be valid for one of its cities. This avoids
  /// quadratic time when each city in turn changes a fact of its owner's.
  SubjectTable<std::uint8_t> has_combined_;
  /// False if no mask has been computed since invalidate_players_and_cities().
  bool has_answers_ = false;
  /// For each word, the rules allowed in a context with no unit type, building, output, specialist
  /// or action.
  std::vector<RuleMask> empty_part_masks_;
};

}  // namespace civrules
