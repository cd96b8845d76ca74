#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <variant>

#include "rules/amount_range.hpp"
#include "rules/conditions/context_slots.hpp"
#include "rules/conditions/requirement.hpp"
#include "rules/dialect.hpp"
#include "rules/no_default.hpp"

// The columns of the table of requirement types. The rows are in requirement_table.cpp.

namespace civrules {

struct Ruleset;

/// How an author writes a requirement of the type.
enum class RequirementNotation : std::uint8_t {
  /// A row of a list such as `reqs`.
  row,
  /// A function of its own in a discovery's condition.
  function,
  /// Only the loader makes it.
  nothing,
};

/// Ranges of a type that only some of the type's dialects accept.
struct DialectSpecificRanges {
  Ranges ranges;
  Dialects dialects;
};

/// Compares a quantity, such as a city's size, with a number.
struct NumberTest {
  /// How the quantity must compare with the number in the name column. Nothing if the requirement
  /// brings its own comparison and threshold, as in "visits >= 3".
  std::optional<Comparison> comparison;
  /// What the loader accepts in the name column.
  AmountRange accepted;
  /// The values that the quantity can have in a game.
  AmountRange quantity;

  constexpr NumberTest of_quantity(AmountRange limits) const {
    return {comparison, accepted, limits};
  }
};

/// Whether a definition, such as a unit type or a terrain, is one that the requirement asks for.
/// These functions are in definition_tests.hpp.
template <class DefinitionId>
using DefinitionTest = bool (*)(const Ruleset&, const Requirement&, DefinitionId);

/// A test that needs neither a number nor a definition.
enum class NameTest : std::uint8_t {
  /// Any number of the type's names may hold together.
  independent,
  /// At most one name holds at a time, as with governments.
  exclusive,
  /// Exclusive at the range Local, and independent at the others.
  exclusive_at_local,
};

/// What a requirement asks of each thing in its range. `check` finds the rows that clash by this.
struct RangeMemberTest {
  // NOLINTBEGIN(google-explicit-constructor): a row names the test alone.
  constexpr RangeMemberTest(NameTest test) : form(test) {}
  constexpr RangeMemberTest(NumberTest test) : form(test) {}
  template <class DefinitionId>
  constexpr RangeMemberTest(DefinitionTest<DefinitionId> test) : form(test) {}
  // NOLINTEND(google-explicit-constructor)

  /// Null if the test is of another form.
  constexpr const NumberTest* of_number() const { return std::get_if<NumberTest>(&form); }
  /// Null unless it tests definitions of this kind.
  template <class DefinitionId>
  constexpr DefinitionTest<DefinitionId> of_definition() const {
    const auto* function = std::get_if<DefinitionTest<DefinitionId>>(&form);
    return function != nullptr ? *function : nullptr;
  }
  /// Whether it tests a terrain or an extra.
  constexpr bool is_of_ground() const {
    return std::holds_alternative<DefinitionTest<TerrainId>>(form) ||
           std::holds_alternative<DefinitionTest<ExtraId>>(form);
  }

  std::variant<NameTest, NumberTest, DefinitionTest<UnitTypeId>, DefinitionTest<TerrainId>,
               DefinitionTest<ExtraId>, DefinitionTest<BuildingId>, DefinitionTest<TechId>,
               DefinitionTest<NationId>>
      form;
};

/// The things that a range stands for. The requirement holds if any one of them passes, so a wider
/// range finds all that a narrower one does.
enum class RangeMembers : std::uint8_t {
  /// There is no such search: each range is a test of its own.
  nothing,
  /// The players in range. At City and Traderoute, the cities.
  players,
  /// As `players`, but at World the dead are left out and the context must have a player.
  living_players,
  /// The cities in range. From Player up, those of the players in range.
  cities,
  /// The tiles in range. At City and Traderoute, those within the cities' radius.
  tiles,
  /// The tiles within a distance that the requirement gives.
  nearby_tiles,
};

/// Which parts of a context a type reads. See slots_read.hpp.
struct ContextSlotUse {
  ContextSlots at_local;
  /// If empty, the type reads the slot that its range implies: the tile, the city or the player.
  std::optional<ContextSlots> at_other_ranges;
  /// One of the slots above that is enough by itself if it is filled, and may otherwise be empty.
  ContextSlots alternative;
  /// Whether an empty slot makes the answer no. Otherwise it is maybe.
  bool is_no_if_empty = false;

  constexpr ContextSlotUse or_else(ContextSlot slot) const {
    return {at_local | ContextSlots{slot},
            at_other_ranges ? std::optional(*at_other_ranges | ContextSlots{slot}) : std::nullopt,
            {slot},
            is_no_if_empty};
  }
  constexpr ContextSlotUse elsewhere(ContextSlots slots) const {
    return {at_local, slots, alternative, is_no_if_empty};
  }
  constexpr ContextSlotUse no_if_empty() const {
    return {at_local, at_other_ranges, alternative, true};
  }
};

/// The other rules that are evaluated in the course of testing a requirement. The loader refuses
/// rules that depend on themselves in this way.
enum class NestedRules : std::uint8_t {
  nothing,
  /// The `obsolete_by` of the building that it names.
  obsolescence,
  /// The `obsolete_by` of each building with the flag, unless the range is Local.
  obsolescence_of_flagged,
  /// The effects Performance and, from Player up, National_Performance.
  culture_effects,
  /// The effect Have_Embassies, if the relation is an embassy.
  embassy_effect,
  /// The effect Capital_City, for HasCapital.
  capital_effect,
  /// The `reqs` of goods that a city can provide for itself.
  goods_requirements,
  /// The effects of the type that it names.
  named_effect,
};

/// The part of a context for which the engine caches answers. Facts about the whole world are
/// cached with the player, and those about both a city and its player with the city. Only the
/// answers for players and cities ever go out of date.
enum class CacheKey : std::uint8_t {
  player,
  city,
  /// A terrain with a set of extras.
  ground,
  unit_type,
  building,
  output,
  specialist,
  action
};
inline constexpr std::size_t cache_key_count = index_of(CacheKey::action) + 1;

/// A fact whose setter in `World` invalidates the cached answers that read it. Rarer changes, such
/// as an alliance or a death, clear the cache for all players and cities.
enum class WatchedFactKind : std::uint8_t {
  tech,
  tech_ever_known,
  any_tech,
  building,
  government,
  achievement,
  city_size,
  date,
  variable,
  /// A city's discoveries, knowledges and traits.
  group
};
inline constexpr std::size_t fact_kind_count = index_of(WatchedFactKind::group) + 1;

/// Whether the engine may remember a type's answers, and for how long.
struct RequirementCaching {
  enum class Lifetime : std::uint8_t {
    /// Nothing is cached for a player or a city.
    none,
    /// At City, and from Player up, until `fact` changes.
    until_fact_changes,
    /// Until the whole cache is cleared, as when a setting changes.
    until_cleared,
    /// As `until_cleared`, and nothing that a player does can change the answer.
    whole_game,
  };

  Lifetime lifetime = Lifetime::none;
  /// Only for `until_fact_changes`.
  std::optional<WatchedFactKind> fact;
  /// The definition that alone decides the answer at Local, or for `ground` at Tile.
  std::optional<CacheKey> definition;

  constexpr RequirementCaching and_per(CacheKey key) const { return {lifetime, fact, key}; }
};

/// Which players can tell whether a requirement holds. Odds, paths and refusals must not reveal the
/// answer to any other player.
enum class RequirementVisibility : std::uint8_t {
  everybody,
  /// Those with an embassy with each player in range. What `survives` is known to everybody.
  embassies,
  /// Those who see the unit, tile or city. At wider ranges, the owner.
  those_who_see,
  /// The owner of the unit or of each city in range, or the player itself.
  owner,
  nobody,

  // Each of these has a rule of its own in known_conditions.cpp.
  tech_count_rule,
  age_rule,
  player_flag_rule,
  player_state_rule,
  variable_rule,
  relation_rule,
  tile_owner_relation_rule,
  unit_owner_relation_rule,
  building_rule,
  building_flag_rule,
  ground_rule,
  city_tile_rule,
  city_nearby_rule,
  unit_count_rule,
  unit_type_rule,
  unit_state_rule,
};

/// The facts that a host must supply, by their names in the C API, with spaces between them. Those
/// that follow from the range or from the thing named are added in host/facts/required_facts.cpp.
struct HostFactNames {
  std::string_view at_local;
  /// From Tile to Continent.
  std::string_view at_place;
  /// From Player up.
  std::string_view at_player;
};

/// A requirement in a player's words, where `{}` stands for the name column: as it is written, or
/// as words/term_words.cpp puts it. A test of a unit goes after "units that".
struct HelpPhrases {
  std::string_view present;
  std::string_view absent;
};

/// One row of the table of requirement types. A type's behaviour is in switches over
/// `RequirementKind` that have no default, so the compiler finds a missing case: its meaning, the
/// value that `explain` reports, and its Lua.
struct RequirementInfo {
  RequirementKind kind = no_default;
  std::string_view name = no_default;
  /// The dialects that use this name, which `export` relies on. See also `RequirementAlias`.
  Dialects dialects = no_default;
  RequirementNotation written_as = no_default;

  RequirementValueKind value = no_default;
  RangeMemberTest test = no_default;
  /// How many rows of the type Freeciv 3.0 lets one list require. 0 for any number.
  int most_rows = no_default;

  /// Every range at which the engine evaluates the type.
  Ranges ranges = no_default;
  Range default_range = no_default;
  DialectSpecificRanges dated_ranges = no_default;
  /// The ranges at which a row may say `survives`.
  Ranges survives = no_default;

  RangeMembers searches = no_default;
  ContextSlotUse reads = no_default;
  NestedRules evaluates = no_default;

  RequirementCaching cache = no_default;
  RequirementVisibility known_to = no_default;
  HostFactNames host_facts = no_default;

  /// What `explain` calls the value that it found, as in "the size is 3". Empty if it gives none.
  std::string_view noun = no_default;
  HelpPhrases phrases = no_default;
  /// For the reference page.
  std::string_view help = no_default;
};

/// Another dialect's name for a type.
struct RequirementAlias {
  RequirementKind kind;
  std::string_view name;
  Dialects dialects;
};

/// In the order of `RequirementKind`.
extern const std::array<RequirementInfo, requirement_kind_count> requirement_table;

inline std::span<const RequirementInfo> requirement_kinds() {
  return requirement_table;
}
inline const RequirementInfo& info_of(RequirementKind kind) {
  return requirement_table[index_of(kind)];
}
inline std::string_view name_of(RequirementKind kind) {
  return info_of(kind).name;
}
inline bool is_written_as_row(RequirementKind kind) {
  return info_of(kind).written_as == RequirementNotation::row;
}

std::span<const RequirementAlias> requirement_aliases();
/// Finds a type by its name or by an alias in any dialect, ignoring case.
std::optional<RequirementKind> find_requirement_kind(std::string_view name);

}  // namespace civrules
