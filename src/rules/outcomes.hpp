#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rules/records.hpp"
#include "rules/requirement.hpp"

namespace civrules {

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

struct OutcomeInfo {
  OutcomeKind kind;
  std::string_view name;
  OutcomeValue value;
  /// Without these in the event's context it is impossible.
  Slots needs;
  std::string_view help;
};

std::span<const OutcomeInfo> outcome_kinds();
const OutcomeInfo& info_of(OutcomeKind kind);
std::string_view name_of(OutcomeKind kind);
std::optional<OutcomeKind> find_outcome_kind(std::string_view name);
/// Whether its value is, or may be, a number.
bool takes_amount(OutcomeKind kind);

/// A whole number, given plainly or as a formula.
struct Amount {
  enum class Op : std::uint8_t {
    number,
    // Read from the event.
    size,
    cities,
    turn,
    // Of two operands.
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
  std::vector<Amount> operands;
};

enum class Placeholder : std::uint8_t {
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
inline constexpr auto names_of<Placeholder> = name_list(
    "player", "other_player", "city", "unit", "terrain", "thing", "value", "turn", "year", "var");

/// A message is a run of these: some text, then perhaps a placeholder.
struct MessagePart {
  std::string text;
  std::optional<Placeholder> placeholder;
  VariableId variable;
};

/// One thing that an event effect or a discovery makes happen.
struct Outcome {
  OutcomeKind kind = OutcomeKind::message;
  /// Where it was written.
  std::string section;
  Span span;
  PluginId plugin;

  /// The id of the thing that `value` names, or -1.
  std::int32_t named = -1;
  /// For Give_Imm_Tech without a name, the count; for Add_Variable, what to add.
  Amount amount;
  /// Whether such a count is picked by the ruleset's `free_tech_method`, and not at random.
  bool picks_free_tech = false;
  /// Whose variable: City, Player or World.
  Range range = Range::player;
  /// After how many updates of the cities the variable is cleared. 0 for never.
  int turns = 0;
  std::vector<UnitRecord> units;
  std::vector<CityRecord> cities;

  /// Empty if the author gave none.
  std::vector<MessagePart> message;
  /// What to do instead if this is impossible. Following these never leads in a circle.
  OutcomeId otherwise;

  template <class IdType>
  IdType as() const {
    return IdType(named);
  }
};

}  // namespace civrules
