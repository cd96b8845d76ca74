#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "engine/context.hpp"
#include "engine/rule_index.hpp"

namespace civrules {

class World;

/// For each city, player, ground, unit type and so on, the mask of the rules that its own facts
/// allow. A word is worked out when first needed. Forgetting it is storing 0, which lacks `fresh`.
class MaskCache {
 public:
  explicit MaskCache(const Ruleset& rules);

  const RuleIndex& index() const { return *index_; }
  /// The chunk's rules that certainly hold.
  Mask passing(const World& world, const RuleIndex::Chunk& chunk, const Context& context);

  /// The rules of a word that a city and its owner allow, when they are asked about with no unit,
  /// building, output, specialist or action. It lacks `fresh` until prepare() has been called.
  Mask usual(PlayerId owner, CityId city, std::uint32_t word) {
    return tables_[index_of(Table::player)].at(owner.value(), word) &
           cities_.at(city.value(), word) & bare_[word];
  }
  void prepare(const World& world, std::uint32_t word, const Context& usual_context);

  void make_room(PlayerId player);
  void make_room(CityId city);
  void make_room_for_grounds(std::size_t count);

  /// `city` is where the fact changed, if it is a city's; `player` is whose it is, if anybody's.
  void forget(const World& world, Fact fact, PlayerId player, CityId city);
  void forget_holders();

 private:
  /// A row of words for each subject. Row 0 is for a context without one.
  class Rows {
   public:
    Rows() = default;
    Rows(std::size_t words, std::size_t subjects) : words_(words) { make_room(subjects); }

    Mask& at(std::int32_t subject, std::uint32_t word) {
      return masks_[static_cast<std::size_t>(subject + 1) * words_ + word];
    }
    void make_room(std::size_t subjects);
    void forget_row(std::int32_t subject);
    void forget_word(std::uint32_t word);
    void forget_all();

   private:
    std::size_t words_ = 0;
    std::vector<Mask> masks_;
  };

  Mask allowed_by(Table table, std::int32_t subject, const World& world, std::uint32_t word,
                  const Context& context);
  Mask allowed_by_city(const World& world, const RuleIndex::Chunk& chunk, const Context& context);
  Mask allowed_by_constants(const World& world, const RuleIndex::Chunk& chunk,
                            const Context& context);
  Mask work_out(Table table, const World& world, std::uint32_t word, const Context& context) const;

  std::shared_ptr<const RuleIndex> index_;
  /// The city table has a row here for each player, for contexts without a city.
  std::array<Rows, table_count> tables_;
  /// The city table's rows for cities, each with its owner.
  Rows cities_;
  /// For each word, what all the constant tables but the ground's allow when their parts are empty.
  std::vector<Mask> bare_;
};

}  // namespace civrules
