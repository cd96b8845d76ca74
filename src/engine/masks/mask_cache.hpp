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

/// For each city, player, ground, unit type and so on, the mask of the rules that its own facts
/// allow. A word is worked out when first needed, and after a change only for the rules in doubt.
class MaskCache {
 public:
  explicit MaskCache(const Ruleset& rules);

  const RuleIndex& index() const { return *index_; }
  /// The chunk's rules that certainly hold.
  Mask passing(const World& world, const RuleIndex::Chunk& chunk, const Context& context);

  /// The rules of a word that a city, its owner and its ground allow, when they are asked about
  /// with no unit, building, output, specialist or action. It lacks `fresh` until it is prepared.
  Mask usual(CityId city, std::uint32_t word) { return usual_.at(city.value(), word); }
  Mask prepare_usual(const World& world, CityId city, std::uint32_t word);

  /// For a thing that has just been added. A city's id may be one used before.
  void make_room(PlayerId player);
  void make_room(CityId city);
  void make_room_for_grounds(std::size_t count);

  /// Puts in doubt the rules that read the fact. `city` is where it changed, if it is a city's;
  /// `player` is whose it is, if anybody's.
  void forget(const World& world, WatchedFact fact, PlayerId player, CityId city);
  /// The city stands on other ground now.
  void forget_ground(CityId city) { usual_.forget_row(city.value()); }
  /// Puts all in doubt for every player and city: for a change that no `WatchedFact` describes.
  void forget_holders();

 private:
  /// `fresh` is doubted along with any rule, and no term needs it. So it passes into `allowed`
  /// when the doubts are settled, and an AND of such masks has it only if all are up to date.
  struct Word {
    Mask allowed = 0;
    Mask doubted = ~Mask{0};

    void doubt(Mask rules) {
      doubted |= rules | fresh;
      allowed &= ~doubted;
    }
  };

  /// A row of cells for each subject. Row 0 is for a context without one.
  template <class Cell>
  class Rows {
   public:
    Rows() = default;
    Rows(std::size_t words, std::size_t subjects) : words_(words) { make_room(subjects); }

    Cell& at(std::int32_t subject, std::uint32_t word) {
      return cells_[static_cast<std::size_t>(subject + 1) * words_ + word];
    }
    void make_room(std::size_t subjects) {
      cells_.resize(std::max(cells_.size(), (subjects + 1) * words_));
    }
    void forget_row(std::int32_t subject) {
      for (std::uint32_t word = 0; word < words_; ++word) {
        at(subject, word) = {};
      }
    }
    void doubt_column(std::uint32_t word, Mask rules) {
      for (std::size_t cell = word; cell < cells_.size(); cell += words_) {
        cells_[cell].doubt(rules);
      }
    }
    void forget_all() { std::ranges::fill(cells_, Cell{}); }

   private:
    std::size_t words_ = 0;
    std::vector<Cell> cells_;
  };

  Mask allowed_by(CacheKey table, std::int32_t subject, const World& world, std::uint32_t word,
                  const Context& context);
  Mask allowed_by_city(const World& world, const RuleIndex::Chunk& chunk, const Context& context);
  Mask allowed_by_constants(const World& world, const RuleIndex::Chunk& chunk,
                            const Context& context);
  /// Tests the terms of the rules in doubt.
  Mask work_out(Word& cell, CacheKey table, const World& world, std::uint32_t word,
                const Context& context);
  void forget_cities_of(const World& world, PlayerId player, const RuleIndex::Watcher& watcher);
  void forget_city(CityId city, const RuleIndex::Watcher& watcher);

  std::shared_ptr<const RuleIndex> index_;
  /// The city table has a row here for each player, for contexts without a city.
  std::array<Rows<Word>, cache_key_count> tables_;
  /// The city table's rows for cities, each with its owner.
  Rows<Word> cities_;
  /// For each city, all the tables ANDed for its usual context.
  Rows<Mask> usual_;
  /// For each player, 1 if the word of `usual_` may be prepared for some city of its own. Without
  /// it, a change that each city makes in turn to a fact of its owner's would visit all the others.
  Rows<std::uint8_t> has_usual_;
  /// False if nothing has been worked out since forget_holders().
  bool has_answers_ = false;
  /// For each word, what all the constant tables but the ground's allow when their parts are empty.
  std::vector<Mask> bare_;
};

}  // namespace civrules
