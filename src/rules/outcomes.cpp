#include "rules/outcomes.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace civrules {
namespace {

using Change = OutcomeChange;
using Key = OutcomeKey;
using Kind = OutcomeKind;
using Test = RequirementKind;
using Value = OutcomeValue;
using enum Slot;

constexpr OutcomeKeys no_keys;

constexpr AmountRange from_zero{0, std::numeric_limits<std::int32_t>::max()};
constexpr AmountRange any_sign{std::numeric_limits<std::int32_t>::min(), from_zero.max};
constexpr AmountRange variable_step{-2 * max_variable, 2 * max_variable};

constexpr std::optional<Postcondition> no_postcondition;
constexpr Postcondition gives(Test kind, Range range) {
  return {kind, range, true};
}
constexpr Postcondition takes(Test kind, Range range) {
  return {kind, range, false};
}

constexpr DefaultMessage silent;
constexpr DefaultMessage says(std::string_view text, std::string_view text_for_self = {}) {
  return {text, text_for_self};
}
constexpr DefaultMessage ordinary_news(std::string_view text) {
  return {.text = text, .is_ordinary_news = true};
}

/// The table is written as a switch, so that the compiler asks for the row of each enumerator and
/// no row can be out of place. Returns nothing for a number past the last enumerator.
constexpr std::optional<OutcomeInfo> row_of(Kind kind) {
  switch (kind) {
    case Kind::gold:
      return OutcomeInfo("Gold", Value::amount, no_keys, any_sign, Slots{player},
                         Change::untestable_state, no_postcondition, says("You {gain} gold."),
                         "Adds to the treasury, which stops at 0.");
    case Kind::bulbs:
      return OutcomeInfo("Bulbs", Value::amount, no_keys, any_sign, Slots{player}, Change::facts,
                         no_postcondition, says("You {gain} bulbs."),
                         "Adds to the research, which stops at 0.");
    case Kind::give_tech:
      return OutcomeInfo(
          "Give_Imm_Tech", Value::tech_or_count, OutcomeKeys{Key::pick}, from_zero, Slots{player},
          Change::facts, gives(Test::tech, Range::player),
          ordinary_news("You have learnt {value}."),
          "Gives the named tech, or so many random ones that the player could research next.");
    case Kind::units:
      return OutcomeInfo("Units", Value::units_section, no_keys, from_zero, Slots{player},
                         Change::facts, no_postcondition,
                         says("You are joined by {value}.", "Your {value} has changed."),
                         "Makes or changes the units of a table.");
    case Kind::cities:
      return OutcomeInfo("Cities", Value::cities_section, no_keys, from_zero, Slots{player},
                         Change::facts, no_postcondition, says("", "{value} has changed."),
                         "Founds or changes the cities of a table.");
    case Kind::set_variable:
      return OutcomeInfo("Variable", Value::variable, OutcomeKeys{Key::range, Key::turns},
                         from_zero, Slots{}, Change::variable, no_postcondition, silent,
                         "Sets the variable to 1.");
    case Kind::clear_variable:
      return OutcomeInfo("Clear_Variable", Value::variable, OutcomeKeys{Key::range}, from_zero,
                         Slots{}, Change::variable, no_postcondition, silent,
                         "Sets the variable to 0.");
    case Kind::add_variable:
      return OutcomeInfo("Add_Variable", Value::variable,
                         OutcomeKeys{Key::range, Key::turns, Key::amount}, variable_step, Slots{},
                         Change::variable, no_postcondition, silent,
                         "Adds `amount`, or 1, to the variable.");
    case Kind::give_building:
      return OutcomeInfo("Give_Building", Value::building, no_keys, from_zero, Slots{city},
                         Change::facts, gives(Test::building, Range::city),
                         says("{city} gains {value}."), "Puts the building in the city.");
    case Kind::remove_building:
      return OutcomeInfo("Remove_Building", Value::building, no_keys, from_zero, Slots{city},
                         Change::facts, takes(Test::building, Range::city),
                         says("{city} loses its {value}."), "Takes the building from the city.");
    case Kind::add_extra:
      return OutcomeInfo("Add_Extra", Value::extra, no_keys, from_zero, Slots{tile}, Change::facts,
                         gives(Test::extra, Range::tile), says("The land gains {value}."),
                         "Puts the extra on the tile.");
    case Kind::remove_extra:
      return OutcomeInfo("Remove_Extra", Value::extra, no_keys, from_zero, Slots{tile},
                         Change::facts, takes(Test::extra, Range::tile),
                         says("The land loses its {value}."), "Takes the extra from the tile.");
    case Kind::change_terrain:
      return OutcomeInfo("Change_Terrain", Value::terrain, no_keys, from_zero, Slots{tile},
                         Change::facts, gives(Test::terrain, Range::tile),
                         says("The land turns into {value}."), "Changes the tile's terrain.");
    case Kind::give_discovery:
      return OutcomeInfo("Give_Discovery", Value::discovery, no_keys, from_zero, Slots{city},
                         Change::facts, gives(Test::discovery, Range::city), silent,
                         "Gives the city the discovery, with its gain effects.");
    case Kind::fire_event:
      return OutcomeInfo("Fire_Event", Value::event, no_keys, from_zero, Slots{}, Change::nothing,
                         no_postcondition, silent,
                         "Fires an event, with this one's parts, once this one is done.");
    case Kind::partisans:
      return OutcomeInfo("Partisans", Value::amount, no_keys, from_zero, Slots{player, tile},
                         Change::facts, no_postcondition, says("Partisans rise in your cause."),
                         "Raises so many partisans around the tile, for the player.");
    case Kind::reveal_map:
      return OutcomeInfo("Reveal_Map", Value::amount, no_keys, from_zero, Slots{player, tile},
                         Change::untestable_state, no_postcondition,
                         says("You learn the lie of the land."),
                         "Shows the player the map within this squared radius of the tile.");
    case Kind::barbarians:
      return OutcomeInfo("Barbarians", Value::nothing, no_keys, from_zero, Slots{tile},
                         Change::facts, no_postcondition, says("Barbarians are unleashed!"),
                         "Unleashes barbarians at the tile.");
    case Kind::kill_unit:
      return OutcomeInfo("Kill_Unit", Value::nothing, no_keys, from_zero, Slots{unit},
                         Change::facts, no_postcondition, says("Your {unit} is lost."),
                         "The unit is lost.");
    case Kind::victory:
      return OutcomeInfo("Victory", Value::nothing, no_keys, from_zero, Slots{player},
                         Change::facts, no_postcondition,
                         ordinary_news("The game is over: the {nation} have won."),
                         "The player wins the game.");
    case Kind::message:
      return OutcomeInfo("Message", Value::text, no_keys, from_zero, Slots{player}, Change::nothing,
                         no_postcondition, silent, "Tells the player something.");
  }
  return std::nullopt;
}

constexpr std::size_t row_count = [] {
  std::size_t count = 0;
  while (row_of(static_cast<Kind>(count))) {
    ++count;
  }
  return count;
}();

constexpr auto table = []<std::size_t... Kinds>(std::index_sequence<Kinds...>) {
  return std::array{*row_of(static_cast<Kind>(Kinds))...};
}(std::make_index_sequence<row_count>());

constexpr bool has_only_known_placeholders(std::string_view message) {
  bool are_known = true;
  for_each_piece(message, [&](std::string_view /*text*/, std::string_view name) {
    const bool is_authors = std::ranges::count(names_of<Placeholder>, name) > 0 &&
                            name != name_of(Placeholder::variable);
    are_known &=
        name.empty() || is_authors || name == gain_placeholder || name == nation_placeholder;
  });
  return are_known;
}
static_assert(std::ranges::all_of(table, [](const OutcomeInfo& row) {
  return has_only_known_placeholders(row.default_message.text) &&
         has_only_known_placeholders(row.default_message.text_for_self);
}));

}  // namespace

std::span<const OutcomeInfo> outcome_kinds() {
  return table;
}

const OutcomeInfo& info_of(OutcomeKind kind) {
  return table[index_of(kind)];
}

std::string_view name_of(OutcomeKind kind) {
  return info_of(kind).name;
}

bool takes_amount(OutcomeKind kind) {
  const OutcomeValue value = info_of(kind).value;
  return value == OutcomeValue::amount || value == OutcomeValue::tech_or_count;
}

std::optional<OutcomeKind> find_outcome_kind(std::string_view name) {
  for (std::size_t row = 0; row < table.size(); ++row) {
    if (same_name(table[row].name, name)) {
      return static_cast<OutcomeKind>(row);
    }
  }
  return std::nullopt;
}

std::string_view default_message(const Outcome& outcome) {
  const auto starts_with_self = [](const auto& rows) {
    return !rows.empty() && rows.front().target == RowTarget::self;
  };
  const DefaultMessage& message = info_of(outcome.kind).default_message;
  return starts_with_self(outcome.units) || starts_with_self(outcome.cities) ? message.text_for_self
                                                                             : message.text;
}

}  // namespace civrules
