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
#include "rules/events/formula.hpp"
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
  message,
  add_citizens,
  add_food,
  add_shields,
  add_hit_points,
  add_veteran,
  add_moves,
  add_fuel,
  move_unit,
  label_tile,
  set_relation,
  remove_discovery,
  choice,
  nothing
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
  relation,
  choice_section,
  text,
  label
};

/// A key that an outcome's section may have, besides those that all may.
enum class OutcomeKey : std::uint8_t { range, turns, amount, pick };
using OutcomeKeys = BitSet<OutcomeKey>;

/// What applying an outcome changes. `check` looks for endless event loops by this, and the loader
/// decides by it whether a ruleset has huts of its own.
enum class OutcomeChange : std::uint8_t {
  /// Nothing: it only sends a message or fires an event.
  nothing,
  /// Only the variable that it names.
  variable,
  /// Only state that fires no event, and that no requirement but Formula can test, such as gold.
  stocks,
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
  /// What an option says that it would do, with the placeholders of a default message. Empty to say
  /// nothing.
  std::string_view preview = no_default;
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

/// The part of a context that the placeholder stands for, if any.
ContextSlots slots_to_fill(MessagePlaceholder placeholder);

/// An author's message is a list of these: some text, then perhaps a placeholder.
struct MessageSegment {
  std::string text;
  std::optional<MessagePlaceholder> placeholder;
  /// Only for `{var:NAME}`.
  RuleVariableId variable;
};

using MessageTemplate = std::vector<MessageSegment>;

/// Who gets an outcome's message.
enum class Audience : std::uint8_t { player, other, team, embassies, everybody, nobody };
template <>
inline constexpr auto names_of<Audience> =
    name_list("Player", "Other", "Team", "Embassies", "Everybody", "Nobody");

/// One thing that an event effect, an option or a discovery makes happen.
struct Outcome {
  OutcomeKind kind = OutcomeKind::message;
  /// The name of the section or discovery in which it is written.
  std::string section;
  Span span;
  PluginId plugin;

  /// The id of the thing that `value` names, or -1.
  std::int32_t named = -1;
  /// For Give_Imm_Tech without a name, the count; for Add_Variable, what to add.
  Formula amount;
  /// Whether the techs of a count are picked by the ruleset's `free_tech_method`, not at random.
  bool picks_free_tech = false;
  /// Who holds the variable: City, Player or World.
  Range range = Range::player;
  /// After how many updates of the cities the variable is cleared.
  std::optional<Formula> turns;
  MessageTemplate label;
  std::vector<UnitRecord> units;
  std::vector<CityRecord> cities;

  /// Empty if the author gave none.
  MessageTemplate message;
  BitSet<Audience> audience{Audience::player};

  /// How many turns end before it happens.
  std::optional<Formula> delay;
  /// Picks the things that it happens to, once any delay is over.
  EventTargetId target;
  /// The outcomes that follow if this one is possible, and the one that is applied if not. A cycle
  /// of these links always has a delay in it.
  std::vector<OutcomeId> then;
  OutcomeId otherwise;

  template <class IdType>
  IdType as() const {
    return IdType(named);
  }
};

/// The parts of a context without which the outcome is impossible, whatever its table says.
ContextSlots slots_needed(const Outcome& outcome);

/// Calls `visit(formula, noun)` for each of the outcome's formulas, where `noun` says what it is
/// for.
void for_each_formula(const Outcome& outcome, auto&& visit) {
  const auto visit_rows = [&](const auto& rows) {
    for (const auto& row : rows) {
      for (const auto& cell : row.computed) {
        visit(cell.formula, cell.column);
      }
    }
  };
  visit(outcome.amount, "amount");
  if (outcome.turns) {
    visit(*outcome.turns, "turns");
  }
  visit_rows(outcome.units);
  visit_rows(outcome.cities);
}

/// Whether the unit type has the role and the flag by which a row of a Units outcome picks a type,
/// as far as the row names them.
bool has_role_and_flag_of(const UnitRecord& row, const UnitType& type);

/// The text of the default message that suits this outcome. Empty if there is none.
std::string_view default_message(const Outcome& outcome);

// A default message may use any `MessagePlaceholder` but `{var:NAME}`, and these as well.
/// "gain 5" or "lose 5", according to the amount.
inline constexpr std::string_view gain_placeholder = "gain";
/// "gains 5" or "loses 5".
inline constexpr std::string_view gains_placeholder = "gains";
/// "+5" or "-5".
inline constexpr std::string_view change_placeholder = "change";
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
