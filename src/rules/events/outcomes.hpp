#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/conditions/context_slots.hpp"
#include "rules/conditions/requirement.hpp"
#include "rules/definitions/units.hpp"
#include "rules/events/records.hpp"
#include "rules/no_default.hpp"

namespace civrules {

/// Each of these has a row in outcomes.cpp.
enum class OutcomeKind : std::uint8_t {
  gold,
  bulbs,
  give_tech,
  units,
  cities,
  set_variable,
  clear_variable,
  add_variable,
  give_building,
  remove_building,
  add_extra,
  remove_extra,
  change_terrain,
  give_discovery,
  fire_event,
  partisans,
  reveal_map,
  barbarians,
  kill_unit,
  victory,
  message
};

/// What the `value` of an outcome is.
enum class OutcomeValue : std::uint8_t {
  nothing,
  amount,
  tech_or_count,
  units_section,
  cities_section,
  variable,
  building,
  extra,
  terrain,
  discovery,
  event,
  text
};

/// A key that an outcome's section may have, besides `value`, `message` and `otherwise`.
enum class OutcomeKey : std::uint8_t { range, turns, amount, pick };
using OutcomeKeys = BitSet<OutcomeKey>;

/// What applying an outcome changes. `check` looks for endless event loops by this, and the loader
/// decides by it whether a ruleset has huts of its own.
enum class OutcomeChange : std::uint8_t {
  /// Nothing: it only sends a message or fires an event.
  nothing,
  /// Only the variable that it names.
  variable,
  /// Only state that no requirement can test and that fires no event, such as a treasury.
  untestable_state,
  /// Facts that requirements can test. Changing them may fire any of the game's events.
  facts
};

/// A requirement on the thing that an outcome names, which applying the outcome makes hold or fail.
/// `check` assumes that the outcome is useless where that is already so, and that a player can
/// obtain whatever an outcome makes present.
struct OutcomePostcondition {
  /// `none` for an outcome that has no postcondition.
  RequirementKind kind = RequirementKind::none;
  Range range = Range::local;
  bool present = false;
};

/// The largest absolute value that a variable can have.
inline constexpr std::int64_t max_variable = 1'000'000'000'000'000'000;

/// Both ends are included.
struct AmountRange {
  std::int64_t min = 0;
  std::int64_t max = 0;
};

/// What the player is told of an outcome whose author gave no `message`. See for_each_piece() for
/// the placeholders.
struct DefaultMessage {
  /// Empty for no message.
  std::string_view text;
  /// In place of `text`, if the first row of its table changes the event's own unit or city.
  std::string_view text_for_self;
  /// Whether our game sends this as ordinary news whenever the change happens, so that only an
  /// exported script has to send it for the outcome.
  bool is_ordinary_news = false;
};

/// One row of the table of outcome kinds. A kind's behaviour is in switches over `OutcomeKind` that
/// have no default, so the compiler finds a missing case: who applies it, what our game does, and
/// its Lua.
struct OutcomeInfo {
  std::string_view name = no_default;
  OutcomeValue value = no_default;
  OutcomeKeys keys = no_default;
  /// An amount outside this range is a mistake in the rules.
  AmountRange amounts = no_default;
  /// The outcome is impossible unless the event's context has all of these parts.
  ContextSlots needs = no_default;
  OutcomeChange changes = no_default;
  OutcomePostcondition postcondition = no_default;
  DefaultMessage default_message = no_default;
  /// For the reference page.
  std::string_view help = no_default;
};

std::span<const OutcomeInfo> outcome_kinds();
const OutcomeInfo& info_of(OutcomeKind kind);
std::string_view name_of(OutcomeKind kind);
/// Ignores case.
std::optional<OutcomeKind> find_outcome_kind(std::string_view name);
/// Whether the outcome's value is, or may be, a number.
bool takes_amount(OutcomeKind kind);

/// A whole number, written as a constant or as a formula.
struct AmountFormula {
  enum class Op : std::uint8_t {
    number,
    // These three are read from the event's city, its player and the date.
    size,
    cities,
    turn,
    // These take two operands.
    add,
    subtract,
    multiply,
    divide,
    min,
    max,
    /// From 0 to one less than its operand.
    random,
  };

  Op op = Op::number;
  std::int64_t number = 0;
  std::vector<AmountFormula> operands;
};

/// A name in braces in a message, such as `{city}`.
enum class MessagePlaceholder : std::uint8_t {
  player,
  other_player,
  city,
  unit,
  terrain,
  thing,
  value,
  turn,
  year,
  variable
};
template <>
inline constexpr auto names_of<MessagePlaceholder> = name_list(
    "player", "other_player", "city", "unit", "terrain", "thing", "value", "turn", "year", "var");

/// An author's message is a list of these: some text, then perhaps a placeholder.
struct MessageSegment {
  std::string text;
  std::optional<MessagePlaceholder> placeholder;
  /// Only for `{var:NAME}`.
  RuleVariableId variable;
};

/// One thing that an event effect or a discovery makes happen.
struct Outcome {
  OutcomeKind kind = OutcomeKind::message;
  /// The name of the section or discovery in which it is written.
  std::string section;
  Span span;
  PluginId plugin;

  /// The id of the thing that `value` names, or -1.
  std::int32_t named = -1;
  /// For Give_Imm_Tech without a name, the count; for Add_Variable, what to add.
  AmountFormula amount;
  /// Whether the techs of a count are picked by the ruleset's `free_tech_method`, not at random.
  bool picks_free_tech = false;
  /// Who holds the variable: City, Player or World.
  Range range = Range::player;
  /// After how many updates of the cities the variable is cleared. 0 for never.
  int turns = 0;
  std::vector<UnitRecord> units;
  std::vector<CityRecord> cities;

  /// Empty if the author gave none.
  std::vector<MessageSegment> message;
  /// The outcome to apply if this one is impossible. These links never form a cycle.
  OutcomeId otherwise;

  template <class IdType>
  IdType as() const {
    return IdType(named);
  }
};

/// Whether the unit type has the role and the flag by which a row of a Units outcome picks a type,
/// as far as the row names them.
bool has_role_and_flag_of(const UnitRecord& row, const UnitType& type);

/// The text of the default message that suits this outcome. Empty if there is none.
std::string_view default_message(const Outcome& outcome);

// A default message may use any `MessagePlaceholder` but `{var:NAME}`, and these two as well.
/// "gain 5" or "lose 5", according to the amount.
inline constexpr std::string_view gain_placeholder = "gain";
/// The plural of the player's nation, which in Freeciv is not the player's name.
inline constexpr std::string_view nation_placeholder = "nation";

/// Splits a default message. Calls `visit(text, placeholder)` with each run of plain text and the
/// name in the braces after it. Either may be empty.
constexpr void for_each_piece(std::string_view message, const auto& visit) {
  while (!message.empty()) {
    const std::size_t open = message.find('{');
    const std::size_t close = message.find('}', open);
    if (close == std::string_view::npos) {
      visit(message, std::string_view());
      return;
    }
    visit(message.substr(0, open), message.substr(open + 1, close - open - 1));
    message.remove_prefix(close + 1);
  }
}

}  // namespace civrules
